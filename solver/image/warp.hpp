// The innermost steps of resampling: where a small block of pixels falls, and what lies there.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <opencv2/core/matx.hpp>
#include <opencv2/core/types.hpp>

#include "image/luma.hpp"

namespace mazesolve {

/// The most pixels along a side of a block.
inline constexpr int kBlockSide = 32;

/// Pixel (x, y) of a block falls at `origin + x * across + y * down + x * y * twist`, in
/// homogeneous frame pixels. That is exact for a homography after a bilinear bend.
struct Block {
  cv::Size size;
  cv::Vec3f origin, across, down, twist;

  [[nodiscard]] cv::Point2f at(float x, float y) const {
    const cv::Vec3f point = origin + across * x + (down + twist * x) * y;
    return {point[0] / point[2], point[1] / point[2]};
  }
};

/// Interpolates the block's luma in the frame shrunk by `factor`. Beyond the frame its edge
/// repeats.
void warp_block(const LumaSource& source, int factor, const Block& block, std::uint8_t* out,
                std::ptrdiff_t out_stride);

/// The nearest frame pixel to each pixel of one row of a block.
struct RowOfPixels {
  std::array<std::int32_t, kBlockSide> x, y;
};
void locate_row(const Block& block, int row, cv::Size frame, RowOfPixels& pixels);

}  // namespace mazesolve
