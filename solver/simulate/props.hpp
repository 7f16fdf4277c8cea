// What is in the picture besides the sheet.
#pragma once

#include <opencv2/core/mat.hpp>

#include "simulate/shot.hpp"

namespace mazesolve::sim {

/// The side of `wood`'s tile: a power of two.
inline constexpr int kWoodSide = 512;

/// A BGRx tile that repeats without a seam. Its grain runs along x.
cv::Mat4b wood(const cv::Vec3b& color);

/// Paints `hand` and its shadow over a frame.
void paint_hand(const Hand& hand, const Sheet& sheet, const Projection& projection,
                cv::Mat4b& frame);
/// The same in frame pixels. `along` points to the elbow, and is as long as the palm is wide.
void paint_hand(cv::Point2f palm, cv::Point2f along, const cv::Vec3b& skin, cv::Mat4b& frame);

}  // namespace mazesolve::sim
