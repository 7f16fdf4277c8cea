// Pictures beside a maze. Read as more of it, they close its openings and make others; but they are
// mostly paler than its walls.
#pragma once

#include "read/attempt.hpp"

namespace mazesolve {

/// Whether more than a stretch of `floor`'s walls is too pale to show at the `firm` level.
bool has_pale_strokes(const Floor& floor, const SheetInk& ink, InkLevel firm);

/// The mask that leaves out the pictures beside the `firm` walls. It is empty if there are none, or
/// if they make no difference to `attempt`.
cv::Mat1b without_pale_surroundings(const Attempt& attempt, const Walls& firm);

}  // namespace mazesolve
