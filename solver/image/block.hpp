// Where a small grid of samples of the map falls in a frame.
#pragma once

#include <opencv2/core/matx.hpp>
#include <opencv2/core/types.hpp>

#include "image/luma.hpp"
#include "image/pose.hpp"

namespace mazesolve {

/// Sample (x, y) falls at `origin + x * across + y * down + x * y * twist`, in homogeneous frame
/// pixels. That is exact for a homography after a bilinear bend.
struct Block {
  cv::Size size;
  cv::Vec3f origin, across, down, twist;

  /// Every `step`th map pixel from `first`, with the bend taken at the corners of `cell`.
  static Block of(const Pose& pose, cv::Rect2f cell, cv::Point2f first, cv::Size size, float step);

  [[nodiscard]] cv::Point2f at(float x, float y) const {
    const cv::Vec3f point = origin + across * x + (down + twist * x) * y;
    return {point[0] / point[2], point[1] / point[2]};
  }
  [[nodiscard]] Block part(cv::Rect area) const;
  /// The pixels of the frame shrunk by `factor` that interpolating the samples needs.
  [[nodiscard]] cv::Rect window(const LumaSource& source, int factor) const;
  /// The same block in the pixels of a window, at `corner` of the frame shrunk by `factor`.
  [[nodiscard]] Block relative_to(int factor, cv::Point corner) const;
};

}  // namespace mazesolve
