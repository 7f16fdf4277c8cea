// Smooths a line, and moves it to the corridors' middles. All in map pixels.
#pragma once

#include <opencv2/core/types.hpp>
#include <span>

#include "model/floor.hpp"

namespace mazesolve {

/// A point of a smooth line, and the index of the pixel that it was moved from.
struct Knot {
  cv::Point2f at;
  int source = 0;
};

/// Moves all `knots` but the first and the last, and keeps each on open floor. In each round a knot
/// is drawn toward its neighbours, then pushed sideways away from the walls. The map is at least
/// 2x2.
void centre(const Floor& floor, int rounds, std::span<Knot> knots);

}  // namespace mazesolve
