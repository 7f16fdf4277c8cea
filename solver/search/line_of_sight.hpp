// Which pixels a straight line touches.
#pragma once

#include <algorithm>
#include <cmath>
#include <opencv2/core/mat.hpp>
#include <utility>

namespace mazesolve {

/// Half a pixel, and a little more for errors of rounding.
inline constexpr float kHalfPixel = 0.52F;

/// The pixels that a coordinate touches: the same one, unless it lies between two.
inline int first_pixel(float at) {
  return static_cast<int>(at + 1 - kHalfPixel);
}
inline int last_pixel(float at) {
  return static_cast<int>(at + kHalfPixel);
}

/// Whether `accept(x, y)` holds for every pixel that the line touches, even at a corner.
/// No coordinate may be negative.
template <typename Accept>
bool all_pixels_on(cv::Point2f from, cv::Point2f to, Accept accept) {
  const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  if (steep) {
    std::swap(from.x, from.y);
    std::swap(to.x, to.y);
  }
  if (from.x > to.x) std::swap(from, to);
  const float slope = to.x > from.x ? (to.y - from.y) / (to.x - from.x) : 0;
  const auto height_at = [&](float x) {
    return from.y + slope * (std::clamp(x, from.x, to.x) - from.x);
  };
  for (int x = first_pixel(from.x); x <= last_pixel(to.x); ++x) {
    const float left = height_at(static_cast<float>(x) - kHalfPixel);
    const float right = height_at(static_cast<float>(x) + kHalfPixel);
    const int last = last_pixel(std::max(left, right));
    for (int y = first_pixel(std::min(left, right)); y <= last; ++y) {
      if (!(steep ? accept(y, x) : accept(x, y))) return false;
    }
  }
  return true;
}

/// Whether the line between two points of the picture touches only `open` pixels.
inline bool in_sight(const cv::Mat1b& open, cv::Point2f from, cv::Point2f to) {
  // Most lines are short or nearly level, and the box around those is quicker to test.
  constexpr int kThinBox = 4;  // pixels
  const int left = first_pixel(std::min(from.x, to.x));
  const int right = last_pixel(std::max(from.x, to.x));
  const int top = first_pixel(std::min(from.y, to.y));
  const int bottom = last_pixel(std::max(from.y, to.y));
  if (std::min(right - left, bottom - top) < kThinBox) {
    uchar all = 255;
    for (int y = top; y <= bottom; ++y) {
      for (int x = left; x <= right; ++x) all &= open(y, x);
    }
    if (all != 0) return true;
  }
  return all_pixels_on(from, to, [&](int x, int y) { return open(y, x) != 0; });
}

}  // namespace mazesolve
