// Measures lines in the plane.
#pragma once

#include <numbers>
#include <opencv2/core/types.hpp>
#include <span>
#include <vector>

#include "image/geometry.hpp"

namespace mazesolve::sim {

using Line = std::vector<cv::Point2f>;

inline constexpr double kTurn = 2 * std::numbers::pi;

constexpr double radians(double degrees) {
  return degrees * kTurn / 360;
}

/// The unit vector at `angle` radians, clockwise from the x axis where y runs down.
cv::Point2d heading(double angle);

/// `along`, turned a quarter clockwise.
inline cv::Point2f across(cv::Point2f along) {
  return {-along.y, along.x};
}

/// `box` with `by` more on every side.
inline cv::Rect2f padded(const cv::Rect2f& box, float by) {
  return box - cv::Point2f(by, by) + cv::Size2f(2 * by, 2 * by);
}

using mazesolve::distance;
using mazesolve::length;

/// Between the segments ab and cd; 0 where they cross.
float distance(cv::Point2f a, cv::Point2f b, cv::Point2f c, cv::Point2f d);

/// The smallest rectangle that holds `points`, of which there is at least one.
cv::Rect2f extent(std::span<const cv::Point2f> points);

/// One round of Chaikin's corner cutting. The ends stay.
Line rounded(const Line& line);

}  // namespace mazesolve::sim
