// Turns a chain of pixels into a line fit to show or to drive along. All in map pixels.
#pragma once

#include <opencv2/core/types.hpp>
#include <span>
#include <vector>

#include "find/floor.hpp"

namespace mazesolve {

/// `pixels`, a connected chain over `floor.open`, as a smooth line along the corridors' middles,
/// thinned to a tenth of a corridor.
std::vector<cv::Point2f> centred(const Floor& floor, std::span<const cv::Point> pixels);

/// The few points of `path` that a robot needs: straight lines between them stay on `floor.open`,
/// and well clear of the walls.
std::vector<cv::Point2f> waypoints(const Floor& floor, std::span<const cv::Point2f> path);

}  // namespace mazesolve
