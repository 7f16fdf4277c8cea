// Growing and shrinking masks and grey pictures, at a cost that hardly depends on the radius.
#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <span>

namespace mazesolve {

/// The greatest distance that `squared_distance` can record, in pixels.
inline constexpr int kMaxReach = 127;

/// From each pixel to the nearest non-zero one of `mask`: exact up to `reach`, and `reach` beyond.
cv::Mat1s squared_distance(const cv::Mat1b& mask, int reach);

/// The brightest or darkest value in the square that reaches `radius` pixels from each pixel.
cv::Mat1b local_max(const cv::Mat1b& picture, int radius);
cv::Mat1b local_min(const cv::Mat1b& picture, int radius);

/// How much of `mask` is set within `distance` of `point`, from 0 to 1.
float share_near(const cv::Mat1b& mask, cv::Point point, float distance);

/// Sends a wave from `origin` over the non-zero pixels of `mask`, without diagonal steps, and shows
/// `visit` each front until it returns false.
void spread(const cv::Mat1b& mask, cv::Point origin,
            const std::function<bool(std::span<const cv::Point>)>& visit);

/// `area` with `by` more pixels on every side, within a picture of size `limit`.
cv::Rect grown(cv::Rect area, int by, cv::Size limit);

/// Whether `area` touches no edge of a picture of size `limit`.
bool clear_of_edge(cv::Rect area, cv::Size limit);

}  // namespace mazesolve
