// The innermost steps of resampling: where a small block of pixels falls, and what lies there.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <opencv2/core/types.hpp>

#include "image/block.hpp"
#include "image/luma.hpp"

namespace mazesolve {

/// Interpolates a block's luma. Beyond the frame its edge repeats.
void warp_block(const LumaSource& source, const SourceRegion& region, std::uint8_t* out,
                std::ptrdiff_t out_stride);

/// The nearest pixel to each sample of a block, by row and column, in a picture of `size`.
struct NearestPixels {
  NearestPixels(const Block& block, cv::Size size);
  std::array<std::array<std::int32_t, kBlockSide>, kBlockSide> x, y;
};

}  // namespace mazesolve
