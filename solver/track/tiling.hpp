// Places that are spread evenly over a maze. All in map pixels.
#pragma once

#include <opencv2/core/types.hpp>
#include <vector>

#include "model/reading.hpp"

namespace mazesolve {

/// About `count` equal and nearly square cells over a reading's bounds, each at least `least_side`
/// across.
struct Tiling {
  Tiling(const Reading& reading, int count, float least_side);

  std::vector<cv::Point2f> centres;  ///< those that are within the outline, and were seen
  cv::Size2f cell;
};

}  // namespace mazesolve
