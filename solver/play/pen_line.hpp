// Puts the ink of somebody's attempt in order. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "model/floor.hpp"

namespace mazesolve {

/// A chain of pixels along the mask `ink`, from `start` to `goal` if the ink leads there, and
/// otherwise to the furthest pixel of the mask `tips`. It passes over short gaps, and over a wall
/// only to ink that cannot be reached otherwise. Empty if it reaches neither.
std::vector<cv::Point> pen_line(const Floor& floor, const cv::Mat1b& ink, const cv::Mat1b& tips,
                                cv::Point start, cv::Point goal);

}  // namespace mazesolve
