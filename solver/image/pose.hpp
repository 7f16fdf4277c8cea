// Where the sheet lies in a frame.
//
// The solver keeps the maze as a *map*: a picture of the sheet from straight above, with square
// pixels whose centres are whole numbers.
#pragma once

#include <opencv2/core/mat.hpp>
#include <opencv2/core/matx.hpp>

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
  [[nodiscard]] cv::Point2f to_frame(cv::Point2f map_point) const;
  [[nodiscard]] cv::Point2f to_map(cv::Point2f frame_point) const;
  /// Frame pixels per map pixel, as the root of the ratio of areas.
  [[nodiscard]] float scale_at(cv::Point2f map_point) const;
};

}  // namespace mazesolve
