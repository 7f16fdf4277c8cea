// Reads rectangles of full-range luma out of a frame of any layout.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <opencv2/core/types.hpp>

#include "image/channels.hpp"

namespace mazesolve {

inline constexpr int kMaxShrink = 32;

/// BT.601's shares of red, green and blue in luma, in 256ths.
inline constexpr std::array<int, 3> kLumaWeights{77, 150, 29};

/// A frame's layout, worked out once for many reads. It borrows the frame.
struct LumaSource {
  /// Memory is what limits a large frame's speed, so shrinking skips as many rows as it can without
  /// missing a line that is `line_width` pixels wide.
  explicit LumaSource(const Image& image, float line_width = 0);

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

  /// Between the rows that are read. A shrunk pixel has at least two.
  [[nodiscard]] int row_step(int factor) const {
    return std::clamp(factor / 2, 1, longest_row_step);
  }
  [[nodiscard]] int white() const { return limited ? 235 : 255; }

  const Image& frame;
  Channel pixels;  ///< starts at the first byte of a pixel that matters
  /// The columns that vectors may read; none unless all that matters lies within a pixel's bytes.
  int vector_width = 0;
  std::array<int, 4> weights{};  ///< of those bytes, in 256ths
  int alpha_byte = -1;           ///< which of them is alpha, if any
  bool limited = false;          ///< black is 16 and white 235
  int longest_row_step;
};

}  // namespace mazesolve
