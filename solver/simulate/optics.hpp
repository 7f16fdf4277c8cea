// What light, lens and sensor do to a BGRx picture, in place.
#pragma once

#include <opencv2/core/mat.hpp>

#include "simulate/shot.hpp"

namespace mazesolve::sim {

/// What varies slowly over a frame is worked out every so many pixels, and interpolated.
inline constexpr int kMeshStep = 8;

/// Exposure, vignette, shadow, flicker and glare.
void light(const Shot& shot, cv::Mat4b& frame);
/// Motion and focus.
void blur(const Shot& shot, cv::Mat4b& frame, cv::Mat4b& scratch);
void add_noise(const Shot& shot, cv::Mat4b& frame);

}  // namespace mazesolve::sim
