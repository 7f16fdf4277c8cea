// The goal of a maze that has one opening and no marks. All in map pixels.
#pragma once

#include <optional>

#include "model/reading.hpp"

namespace mazesolve {

/// The chamber by the middle of the maze, or the end of the spiral from `door`. `outline` has the
/// moments of `floor.inside`.
std::optional<End> find_centre(const Floor& floor, cv::Point door, const cv::Moments& outline);

}  // namespace mazesolve
