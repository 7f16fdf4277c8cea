// Chooses the map: how the sheet is seen from straight above, and in how much detail.
#pragma once

#include <opencv2/core/types.hpp>

#include "find/candidate.hpp"
#include "image/pose.hpp"
#include "mazesolve/image.hpp"

namespace mazesolve {

struct MapLayout {
  Pose pose;
  cv::Size size;
  float scale = 1;  ///< map pixels per frame pixel, over the whole drawing
};

/// Undoes the perspective of a four-sided or round drawing; any other is taken as it is seen.
/// `pitch` is the one wanted, in map pixels, which the frame's own detail may limit.
MapLayout lay_out_map(const Image& frame, const Candidate& candidate, float pitch);

}  // namespace mazesolve
