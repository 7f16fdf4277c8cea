// The ends of a maze that is read pixel for pixel: those given, else its marks, else its openings.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <optional>

#include "model/floor.hpp"

namespace mazesolve {

/// The start and the goal.
using PixelEnds = std::array<std::optional<cv::Point>, 2>;

/// Each mask is of the whole picture, or empty.
struct BitmapEnds {
  PixelEnds at;
  cv::Mat1b marks;    ///< those that stand for an end, with their fringes
  cv::Mat1b outside;  ///< what is beyond the maze, if the path must keep out of it
};

/// Whether marks could matter: an end is missing, or is given on what may be one.
bool needs_colour(const Floor& floor, const PixelEnds& given);

/// Also rubs the marks out of `floor.walls`. With an empty `rgb` there are none.
BitmapEnds find_bitmap_ends(Floor& floor, const cv::Mat3b& rgb, const PixelEnds& given);

}  // namespace mazesolve
