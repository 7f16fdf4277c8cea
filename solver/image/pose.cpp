#include "image/pose.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

namespace mazesolve {

cv::Point2f project(const cv::Matx33d& homography, cv::Point2f point) {
  const cv::Vec3d image = homography * cv::Vec3d(point.x, point.y, 1);
  return {static_cast<float>(image[0] / image[2]), static_cast<float>(image[1] / image[2])};
}

cv::Point2f Pose::bend_at(cv::Point2f map_point) const {
  if (bend.empty()) return {};
  const float x = std::clamp(map_point.x / bend_spacing, 0.F, static_cast<float>(bend.cols - 1));
  const float y = std::clamp(map_point.y / bend_spacing, 0.F, static_cast<float>(bend.rows - 1));
  const int column = std::clamp(static_cast<int>(x), 0, bend.cols - 2);
  const int row = std::clamp(static_cast<int>(y), 0, bend.rows - 2);
  const float right = x - static_cast<float>(column);
  const float down = y - static_cast<float>(row);
  const cv::Vec2f* above = &bend(row, column);
  const cv::Vec2f* below = &bend(row + 1, column);
  return (above[0] * (1 - right) + above[1] * right) * (1 - down) +
         (below[0] * (1 - right) + below[1] * right) * down;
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
