#include "image/pose.hpp"

#include <cmath>
#include <opencv2/core.hpp>

namespace mazesolve {

void Pose::move_to_frame(std::span<cv::Point2f> points) const {
  for (cv::Point2f& point : points) point += bend_at(point);
  for (cv::Point2f& point : points) point = project(homography, point);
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
