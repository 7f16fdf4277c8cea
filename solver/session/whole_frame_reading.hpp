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

struct ColorMark {
  cv::Mat1b mask;  ///< of the whole picture
  cv::Point middle;
};

/// The picture's mark of that colour. Nothing if the colour is absent, or too widespread for a
/// mark.
std::optional<ColorMark> find_color_mark(const cv::Mat3b& rgb, MarkColor color);

/// The nearest pixel to `pixel` that is not wall; `pixel` itself if there is none.
cv::Point off_the_walls(const cv::Mat1b& walls, cv::Point pixel);

}  // namespace mazesolve
