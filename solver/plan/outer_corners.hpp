// Measures a four-sided maze to a fraction of a pixel, for positions in millimetres.
#pragma once

#include <array>
#include <optional>

#include "model/reading.hpp"

namespace mazesolve {

/// Where the outer edges of the four outer walls meet on the map, clockwise from the top left.
/// Nothing unless a straight wall runs along each side of the bounds.
std::optional<std::array<cv::Point2f, 4>> outer_corners(const Reading& reading);

}  // namespace mazesolve
