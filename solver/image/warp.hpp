// The innermost steps of resampling: where a small block of pixels falls, and what lies there.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <opencv2/core/types.hpp>

#include "image/block.hpp"
#include "image/luma.hpp"

namespace mazesolve {

/// The most pixels along a side of a block that is resampled at once.
inline constexpr int kBlockSide = 32;

/// Interpolates a block's luma. Beyond the frame its edge repeats.
void warp_block(const LumaSource& source, const Footing& footing, std::uint8_t* out,
                std::ptrdiff_t out_stride);

/// The nearest frame pixel to each pixel of one row of a block.
struct RowOfPixels {
  std::array<std::int32_t, kBlockSide> x, y;
};
void locate_row(const Block& block, int row, cv::Size frame, RowOfPixels& pixels);

}  // namespace mazesolve
