// Turns a chain of pixels into a line fit to show or to drive along. All in map pixels.
#pragma once

#include <opencv2/core/types.hpp>
#include <span>
#include <vector>

#include "model/floor.hpp"
#include "search/centring.hpp"

namespace mazesolve {

/// The smooth line along `pixels` from one knot to a later one, both included and unmoved. Each
/// must be in sight of its own pixel, and the chain must be near the middles already.
std::vector<Knot> centred_between(const Floor& floor, std::span<const cv::Point> pixels, Knot first,
                                  Knot last);

/// `pixels`, a connected chain over `floor.open` and through its tunnels, as a smooth line along
/// the corridors' middles, thinned to well within a corridor.
std::vector<cv::Point2f> centred(const Floor& floor, std::span<const cv::Point> pixels);

/// The few points of `path` that a robot needs: straight lines between them stay on `floor.open`,
/// and well clear of the walls, or lead through a tunnel.
std::vector<cv::Point2f> waypoints(const Floor& floor, std::span<const cv::Point2f> path);

}  // namespace mazesolve
