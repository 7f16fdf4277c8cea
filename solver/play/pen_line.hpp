// Puts the ink of somebody's attempt in order. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "model/floor.hpp"

namespace mazesolve {

/// A chain of pixels along the mask `ink`, from `start` to `goal` if the ink leads there, and
/// otherwise to the furthest pixel of the mask `tips`. It passes over short gaps, and over a wall
/// only to ink that cannot be reached otherwise. Empty if it reaches neither.
std::vector<cv::Point> pen_line(const Floor& floor, const cv::Mat1b& ink, const cv::Mat1b& tips,
                                cv::Point start, cv::Point goal);

/// Whether such a chain runs into a wall, or through the gap that its ink has made in one. A piece
/// of the line itself that was read as a wall does not count.
bool meets_wall(const Floor& floor, std::span<const cv::Point> pixels);

}  // namespace mazesolve
