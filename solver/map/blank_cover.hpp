// Blank paper over the walls looks much as if they had been rubbed out. All in map pixels.
#pragma once

#include "map/comparison.hpp"

namespace mazesolve {

/// Whether more than a wall or so is `lost`, a mask of the comparison's area, under something that
/// has an edge of its own or that the network takes for a cover.
bool may_be_blank_cover(const BackgroundModel& background, const PosedFrame& posed,
                        const Comparison& comparison, const cv::Mat1b& lost);

}  // namespace mazesolve
