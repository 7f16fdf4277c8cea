// Where a small grid of samples of the map falls in a frame.
#pragma once

#include <opencv2/core/matx.hpp>
#include <opencv2/core/types.hpp>

#include "image/luma.hpp"
#include "image/pose.hpp"

namespace mazesolve {

/// The most samples along a side of a block that is resampled at once.
inline constexpr int kBlockSide = 32;

/// Sample (x, y) falls at `origin + x * across + y * down + x * y * twist`, in homogeneous frame
/// pixels. That is exact for a homography after a bilinear bend.
struct Block {
  cv::Size size;
  cv::Vec3f origin, across, down, twist;

  /// Every `step`th map pixel from `first`, with the bend taken at the corners of `cell`. So is
  /// the distortion of `lens`, if there is one: the block is in real pixels.
  static Block of(const Pose& pose, const Lens* lens, cv::Rect2f cell, cv::Point2f first,
                  cv::Size size, float step);

  [[nodiscard]] cv::Point2f at(float x, float y) const {
    const cv::Vec3f point = origin + across * x + (down + twist * x) * y;
    return {point[0] / point[2], point[1] / point[2]};
  }
  [[nodiscard]] Block part(cv::Rect area) const;
  /// Every `step`th sample from the first; `step` divides the size.
  [[nodiscard]] Block thinned(int step) const {
    return {size / step, origin, across * step, down * step, twist * (step * step)};
  }
};

/// Real pixels of `frame` for each map pixel at `map_point`.
float real_scale(const Image& frame, const Pose& pose, cv::Point2f map_point);

/// The pixels that interpolating a block needs.
struct SourceRegion {
  SourceRegion(const LumaSource& source, int shrink_by, const Block& samples);

  int factor;     ///< by which the frame is shrunk
  cv::Rect area;  ///< of the shrunk frame
  Block block;    ///< in the pixels of that area
};

}  // namespace mazesolve
