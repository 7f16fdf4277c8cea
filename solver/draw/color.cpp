#include "draw/color.hpp"

#include <opencv2/core/mat.hpp>

namespace mazesolve {

Samples to_samples(Argb color, const Image& frame) {
  const auto red = static_cast<std::uint8_t>(color >> 16);
  const auto green = static_cast<std::uint8_t>(color >> 8);
  const auto blue = static_cast<std::uint8_t>(color);
  if (frame.model == ColorModel::kRgb) return {red, green, blue, 255};

  const auto [kr, kb, full_range] = frame.colorimetry;
  const double luma = kr * red + (1 - kr - kb) * green + kb * blue;
  const double chroma_gain = full_range ? 0.5 : 0.5 * 224 / 255;
  return {cv::saturate_cast<uchar>(full_range ? luma : 16 + luma * 219 / 255),
          cv::saturate_cast<uchar>(128 + chroma_gain * (blue - luma) / (1 - kb)),
          cv::saturate_cast<uchar>(128 + chroma_gain * (red - luma) / (1 - kr)), 255};
}

}  // namespace mazesolve
