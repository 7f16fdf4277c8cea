// Pictures in the layouts that cameras deliver.
#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "mazesolve/image.hpp"

namespace mazesolve::sim {

enum class Format { kNv12, kI420, kYuy2, kBgrx };

/// Limited-range BT.601, as webcams give.
inline constexpr Colorimetry kCameraColors{.kr = 0.299, .kb = 0.114, .full_range = false};

/// Writes a BGRx `picture` into a `target` of the same size, in the target's colorimetry. Alpha
/// is left as it is.
void write(const cv::Mat4b& picture, const Image& target);

/// A frame that owns its pixels, laid out with GStreamer's default strides.
class Frame {
 public:
  /// `picture` is BGR or BGRx.
  Frame(const cv::Mat& picture, Format format, Colorimetry colorimetry = kCameraColors);

  /// A view of the pixels, valid while this frame lives.
  [[nodiscard]] Image image();
  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }

 private:
  cv::Size size_;
  Format format_;
  Colorimetry colorimetry_;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace mazesolve::sim
