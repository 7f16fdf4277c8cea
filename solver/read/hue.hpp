// Tells walls from lines of another colour, where the network has mixed them up. All in map pixels.
#pragma once

#include "read/sheet_labels.hpp"
#include "read/walls.hpp"

namespace mazesolve {

/// A long line of another hue than the walls, which the network does not take for wall all along,
/// is a crayon's or a stain. It is then none anywhere, and ink of the walls' hue beside it is
/// wall, as is a solid area of their hue and shade. `residual` is from `colour_residual`.
void sort_strokes_by_hue(const cv::Mat1b& residual, const SheetLabels& labels, const MapLayout& map,
                         float pitch, WallEvidence& walls);

}  // namespace mazesolve
