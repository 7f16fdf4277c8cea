// A perfect maze's walls are two pieces, and its solution is the corridor between them.
#pragma once

#include "model/floor.hpp"
#include "search/classic/searches.hpp"

namespace mazesolve {

/// The chain runs from the upper opening to the other; it is empty if the maze is not perfect.
/// `floor.clearance` is not needed. In the trace, dilation reaches pixels, and what erosion leaves
/// is then taken away.
Finding dilate_and_erode(const Floor& floor, bool record);

}  // namespace mazesolve
