#include "image/pose.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/core.hpp>

namespace mazesolve {

cv::Point2f Pose::bend_at(cv::Point2f map_point) const {
  if (bend.empty()) return {};
  // Written so that a value that is not a number comes out as 0.
  const auto within = [&](float value, int nodes) {
    return std::min(static_cast<float>(nodes - 1), std::max(0.F, value / bend_spacing));
  };
  const float x = within(map_point.x, bend.cols);
  const float y = within(map_point.y, bend.rows);
  const int column = std::min(static_cast<int>(x), bend.cols - 2);
  const int row = std::min(static_cast<int>(y), bend.rows - 2);
  const auto* above = bend.ptr<float>(row, column);
  const auto* below = bend.ptr<float>(row + 1, column);
  std::array<float, 4> sides{};  // the left one's x and y, then the right one's
  for (int i = 0; i < 4; ++i)
    sides[i] = above[i] + (below[i] - above[i]) * (y - static_cast<float>(row));
  const float right = x - static_cast<float>(column);
  return {sides[0] + (sides[2] - sides[0]) * right, sides[1] + (sides[3] - sides[1]) * right};
}

cv::Point2f Pose::to_frame(cv::Point2f map_point) const {
  return project(homography, map_point + bend_at(map_point));
}

cv::Point2f Pose::to_map(cv::Point2f frame_point) const {
  constexpr int kIterations = 5;  // the bend's slope is far below 1, so each gains about a digit
  const cv::Point2f bent = project(homography.inv(), frame_point);
  cv::Point2f map_point = bent;
  for (int i = 0; i < kIterations; ++i) map_point = bent - bend_at(map_point);
  return map_point;
}

float Pose::scale_at(cv::Point2f map_point) const {
  const double depth = (homography * cv::Vec3d(map_point.x, map_point.y, 1))[2];
  return static_cast<float>(
      std::sqrt(std::abs(cv::determinant(homography) / (depth * depth * depth))));
}

}  // namespace mazesolve
