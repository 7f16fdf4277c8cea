// Reads a frame's walls, pixel for pixel.
#pragma once

#include <opencv2/core/mat.hpp>

#include "model/floor.hpp"

namespace mazesolve {

/// A floor with only `walls`, `pitch` and `wall_width`. The darker of the picture's two levels is
/// wall.
Floor read_bitmap(const cv::Mat1b& luma);

/// The nearest pixel to `pixel` that is not wall; `pixel` itself if there is none.
cv::Point off_the_walls(const cv::Mat1b& walls, cv::Point pixel);

}  // namespace mazesolve
