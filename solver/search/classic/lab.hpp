// Colours as the eye tells them apart: CIE L*a*b*, for sRGB under daylight.
#pragma once

#include <algorithm>
#include <cmath>
#include <opencv2/core/mat.hpp>
#include <span>

namespace mazesolve {

/// Between black and white.
inline constexpr float kGreatestDifference = 100;

void to_lab(std::span<const cv::Vec3b> rgb, std::span<cv::Vec3f> lab);

/// CIE 1976, on which about 2.3 can just be seen.
inline float color_difference(const cv::Vec3f& first, const cv::Vec3f& second) {
  const cv::Vec3f change = first - second;
  return std::min(std::sqrt(change.dot(change)), kGreatestDifference);
}

}  // namespace mazesolve
