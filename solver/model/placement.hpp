// Which floor a given end is on. All in map pixels.
#pragma once

#include <opencv2/core/types.hpp>
#include <optional>

#include "model/floor.hpp"

namespace mazesolve {

/// `Floor::snap`, but never from floor on one side of a wall to floor on the other. `point` is on
/// the map.
std::optional<cv::Point> snap_on_its_side(const Floor& floor, cv::Point2f point, float distance);

}  // namespace mazesolve
