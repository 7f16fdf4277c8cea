// First guesses at how two readings of one maze lie on each other. All in map pixels.
#pragma once

#include <opencv2/core/matx.hpp>
#include <vector>

#include "model/reading.hpp"

namespace mazesolve {

/// The maze's place on its map, in terms that do not depend on how it is turned.
struct Footprint {
  explicit Footprint(const Reading& reading);
  cv::Rect2f bounds;
  cv::Point2d centre;
  double area;
};

/// The ways in which one map could lie on the other, if both are of the same maze.
std::vector<cv::Matx33d> overlays(const Footprint& ours, const Footprint& theirs);

}  // namespace mazesolve
