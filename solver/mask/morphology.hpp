// Growing and shrinking masks and grey pictures, at a cost that hardly depends on the radius.
#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <span>

#include "mask/link.hpp"
#include "mask/runs.hpp"

namespace mazesolve {

/// The greatest distance that `Distances` can record, in pixels.
inline constexpr int kMaxReach = 127;

/// A distance in pixels for each pixel, in half the memory of floats.
struct Distances {
  static constexpr int kStepsPerPixel = 256;
  cv::Mat1s steps;

  float operator()(cv::Point pixel) const { return (*this)(pixel.y, pixel.x); }
  float operator()(int y, int x) const { return steps(y, x) * (1.F / kStepsPerPixel); }
  /// A mask of the pixels in `area` that are further than `distance`.
  [[nodiscard]] cv::Mat1b beyond(float distance, cv::Rect area) const;
};

/// To the nearest non-zero pixel of `mask`: Euclidean up to `reach`, and `reach` beyond.
Distances distances_to(const cv::Mat1b& mask, int reach);

/// A mask of the pixels of `area` that are over `radius` (at most `kMaxReach`) from all the `runs`,
/// which lie within it.
cv::Mat1b further_than(std::span<const Run> runs, int radius, cv::Rect area);

/// The brightest or darkest value in the square that reaches `radius` pixels from each pixel.
cv::Mat1b local_max(const cv::Mat1b& picture, int radius);
cv::Mat1b local_min(const cv::Mat1b& picture, int radius);

/// The union of two masks, either of which may be empty.
cv::Mat1b either(const cv::Mat1b& first, const cv::Mat1b& second);

/// Whether any pixel, or every pixel, of `mask` is 255 in the square that reaches `distance` from
/// `point`.
bool any_near(const cv::Mat1b& mask, cv::Point point, float distance);
bool all_near(const cv::Mat1b& mask, cv::Point point, float distance);

/// Sends a wave from `origin` over the non-zero pixels of `mask`, without diagonal steps, and shows
/// `visit` each front until it returns false. A link is one step.
void spread(const cv::Mat1b& mask, cv::Point origin,
            const std::function<bool(std::span<const cv::Point>)>& visit,
            std::span<const Link> links = {});

}  // namespace mazesolve
