// Reads a frame as a maze, pixel for pixel.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "find/floor.hpp"

namespace mazesolve {

/// A floor with only `walls`, `pitch` and `wall_width`. The darker of the picture's two levels is
/// wall.
Floor read_bitmap(const cv::Mat1b& luma);

enum class MarkColor { kGreen, kRed };

/// The middle of the picture's mark of that colour, which is then taken out of `walls`. Nothing if
/// the colour is absent, or too widespread to be a mark.
std::optional<cv::Point> lift_mark(const cv::Mat3b& rgb, MarkColor color, cv::Mat1b& walls);

/// The nearest pixel to `pixel` that is not wall; `pixel` itself if there is none.
cv::Point off_the_walls(const cv::Mat1b& walls, cv::Point pixel);

}  // namespace mazesolve
