// Where the sheet lies in a frame.
//
// The solver keeps the maze as a *map*: a picture of the sheet from straight above, with square
// pixels whose centres are whole numbers.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/core.hpp>
#include <opencv2/core/matx.hpp>
#include <span>

namespace mazesolve {

inline cv::Point2f project(const cv::Matx33d& homography, cv::Point2f point) {
  const cv::Vec3d image = homography * cv::Vec3d(point.x, point.y, 1);
  return {static_cast<float>(image[0] / image[2]), static_cast<float>(image[1] / image[2])};
}

/// frame = homography(map + bend(map)). Copies share `bend`: replace it, never write into it.
struct Pose {
  cv::Matx33d homography = cv::Matx33d::eye();
  /// What curled paper and lenses add, in map pixels, at the nodes of a square mesh whose node
  /// (0, 0) is the map's origin. Empty for a flat sheet; otherwise at least 2x2.
  cv::Mat2f bend;
  float bend_spacing = 1;  ///< map pixels between nodes

  [[nodiscard]] cv::Point2f bend_at(cv::Point2f map_point) const;
  [[nodiscard]] cv::Point2f to_frame(cv::Point2f map_point) const {
    return project(homography, map_point + bend_at(map_point));
  }
  /// The same for many points, in place and in half the time.
  void move_to_frame(std::span<cv::Point2f> points) const;
  [[nodiscard]] cv::Point2f to_map(cv::Point2f frame_point) const;
  /// Frame pixels per map pixel, as the root of the ratio of areas.
  [[nodiscard]] float scale_at(cv::Point2f map_point) const;
};

inline cv::Point2f Pose::bend_at(cv::Point2f map_point) const {
  if (bend.data == nullptr) return {};
  // Written so that a value that is not a number comes out as 0.
  const auto within = [density = 1 / bend_spacing](float value, int nodes) {
    return std::min(static_cast<float>(nodes - 1), std::max(0.F, value * density));
  };
  const float x = within(map_point.x, bend.cols);
  const float y = within(map_point.y, bend.rows);
  const int column = std::min(static_cast<int>(x), bend.cols - 2);
  const int row = std::min(static_cast<int>(y), bend.rows - 2);
  const auto* above = bend.ptr<float>(row) + std::ptrdiff_t{2} * column;
  const auto* below = bend.ptr<float>(row + 1) + std::ptrdiff_t{2} * column;
  const float down = y - static_cast<float>(row);
  std::array<float, 4> sides{};  // the left one's x and y, then the right one's
  for (int i = 0; i < 4; ++i) sides[i] = above[i] + (below[i] - above[i]) * down;
  const float right = x - static_cast<float>(column);
  return {sides[0] + (sides[2] - sides[0]) * right, sides[1] + (sides[3] - sides[1]) * right};
}

/// A pose over a picture of `size` that follows `exact`, which is close to `homography`.
template <class Mapping>
Pose approximate(const cv::Matx33d& homography, cv::Size size, Mapping exact) {
  constexpr int kCells = 32;  // along the longer side: finer than the bend that it follows
  const int spacing = std::max(size.width, size.height) / kCells + 1;
  Pose pose{homography, cv::Mat2f(size.height / spacing + 2, size.width / spacing + 2),
            static_cast<float>(spacing)};
  const cv::Matx33d inverse = homography.inv();
  for (int row = 0; row < pose.bend.rows; ++row) {
    for (int column = 0; column < pose.bend.cols; ++column) {
      const cv::Point2f node = cv::Point(column, row) * spacing;
      const cv::Point2f bend = project(inverse, exact(node)) - node;
      pose.bend(row, column) = std::isfinite(bend.x + bend.y) ? bend : cv::Point2f();
    }
  }
  return pose;
}

}  // namespace mazesolve
