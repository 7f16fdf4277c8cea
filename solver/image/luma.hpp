// Reads rectangles of full-range luma out of a frame of any layout.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <opencv2/core/types.hpp>

#include "mazesolve/image.hpp"

namespace mazesolve {

inline constexpr int kMaxShrink = 32;

/// BT.601's shares of red, green and blue in luma, in 256ths.
inline constexpr std::array<int, 3> kLumaWeights{77, 150, 29};

inline const std::uint8_t* address_of(const Channel& channel, int x, int y) {
  return channel.data + (y >> channel.shift_y) * channel.row_stride +
         static_cast<std::ptrdiff_t>(x >> channel.shift_x) * channel.pixel_stride;
}

/// A frame's layout, worked out once for many reads. It borrows the frame.
struct LumaSource {
  explicit LumaSource(const Image& image);

  /// Writes `area` of the frame shrunk by `factor`, a power of two up to `kMaxShrink`. The area is
  /// in shrunk pixels and lies within `size(factor)`.
  void read(int factor, cv::Rect area, std::uint8_t* out, std::ptrdiff_t out_stride) const;
  /// Starts fetching from memory what `read` would need.
  void prefetch(int factor, cv::Rect area) const;
  [[nodiscard]] cv::Size size(int factor) const {
    const int level = std::countr_zero(static_cast<unsigned>(factor));
    return {frame.width >> level, frame.height >> level};
  }
  /// The factor to shrink by before taking samples that are `spacing` frame pixels apart.
  [[nodiscard]] int factor_for(float spacing) const;

  /// Between the rows that are read.
  [[nodiscard]] int row_step(int factor) const { return skims && factor >= 4 ? 2 : 1; }

  /// Shrinking by 4 or more reads only the even rows, which is twice as quick but may miss a line
  /// that is one pixel thin.
  bool skims = false;
  const Image& frame;
  Channel pixels;                ///< starts at the first byte of a pixel that matters
  bool packed = true;            ///< all that matters lies within `pixels.pixel_stride` bytes
  std::array<int, 4> weights{};  ///< of those bytes, in 256ths
  int alpha_byte = -1;           ///< which of them is alpha, if any
  bool limited = false;          ///< black is 16 and white 235
};

}  // namespace mazesolve
