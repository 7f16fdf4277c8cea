// Chooses how a sheet is seen from straight above, and in how much detail.
//
// The perspective of a four-sided or round maze is undone; any other is taken as it is seen.
#pragma once

#include <opencv2/core/matx.hpp>
#include <opencv2/core/types.hpp>

#include "mazesolve/image.hpp"
#include "model/candidate.hpp"

namespace mazesolve {

struct MapLayout {
  cv::Matx33d to_frame;
  cv::Size size;
  float scale = 1;  ///< map pixels per frame pixel, over the whole maze
};

inline constexpr int kViews = 5;

/// At a pitch and in a size that the network takes. Each further `view` is at another pitch, and
/// turned by another quarter.
MapLayout lay_out_for_labelling(const Image& frame, const Candidate& candidate, int view = 0);

/// The map on which the maze is kept.
MapLayout lay_out_map(const Image& frame, const Candidate& candidate);

}  // namespace mazesolve
