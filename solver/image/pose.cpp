#include "image/pose.hpp"

#include <cmath>
#include <opencv2/core.hpp>

namespace mazesolve {

void Pose::move_to_frame(std::span<cv::Point2f> points) const {
  for (cv::Point2f& point : points) point += bend_at(point);
  for (cv::Point2f& point : points) point = project(homography, point);
}

cv::Point2f Pose::to_map(cv::Point2f frame_point) const {
  constexpr int kIterations = 5;  // paper's slope is far below 1, so each gains about a digit
  const cv::Point2f bent = project(homography.inv(), frame_point);
  cv::Point2f map_point = bent;
  for (int i = 0; i < kIterations; ++i) map_point = bent - bend_at(map_point);
  // A fisheye's is not, and takes Newton's method.
  constexpr int kMostSteps = 12;
  constexpr float kExactEnough = 0.01F;  // map pixels
  const auto miss = [&](cv::Point2f point) { return point + bend_at(point) - bent; };
  for (int i = 0; i < kMostSteps; ++i) {
    const cv::Point2f error = miss(map_point);
    if (!(error.dot(error) > kExactEnough * kExactEnough)) break;
    const cv::Point2f across = miss(map_point + cv::Point2f(1, 0)) - error;
    const cv::Point2f down = miss(map_point + cv::Point2f(0, 1)) - error;
    if (!(across.cross(down) > 0)) break;
    map_point -=
        cv::Point2f(cv::Point2d(error.cross(down), across.cross(error)) / across.cross(down));
  }
  return map_point;
}

float Pose::scale_at(cv::Point2f map_point) const {
  const double depth = (homography * cv::Vec3d(map_point.x, map_point.y, 1))[2];
  return static_cast<float>(
      std::sqrt(std::abs(cv::determinant(homography) / (depth * depth * depth))));
}

}  // namespace mazesolve
