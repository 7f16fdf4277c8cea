// The goal of a maze that has one opening and no marks. All in map pixels.
#pragma once

#include <optional>

#include "find/reading.hpp"

namespace mazesolve {

/// The chamber by the `middle` of a maze `side` across, or the end of the spiral from `door`.
std::optional<End> find_centre(const Floor& floor, cv::Point door, cv::Point middle, float side);

}  // namespace mazesolve
