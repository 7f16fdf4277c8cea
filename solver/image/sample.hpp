// Reads brightness and colour out of a frame of any layout, touching only the pixels asked for.
//
// Luma is full range. Chroma is full-range U and V, where 128 is grey. An output that already has
// the right size is written in place.
#pragma once

#include <array>
#include <cstdint>
#include <opencv2/core/mat.hpp>

#include "image/block.hpp"
#include "image/luma.hpp"
#include "image/pose.hpp"
#include "mazesolve/image.hpp"

namespace mazesolve {

/// The frame's luma, each pixel the mean of a block of `factor` x `factor`: a power of two, up to
/// `kMaxShrink`. Blocks that the frame's edge cuts are left out.
void shrink_luma(const Image& frame, int factor, cv::Mat1b& luma);

/// The luma of `area` of the map. Where a map pixel covers several frame pixels it is their mean,
/// so that hairlines survive. Beyond the frame its edge repeats.
/// Areas on multiples of `kBlockSide` are the quickest.
void sample_luma(const Image& frame, const Pose& pose, cv::Rect area, cv::Mat1b& luma);

/// A `size` of pixels that `to_plane` takes into `plane`. Unlike OpenCV's warps it starts no
/// threads.
cv::Mat1b warped(const cv::Mat1b& plane, const cv::Matx33d& to_plane, cv::Size size);

/// The chroma of `area` of the map, at every `step`th pixel from its top left one.
void sample_chroma(const Image& frame, const Pose& pose, cv::Rect area, int step,
                   cv::Mat2b& chroma);

using BlockLuma = std::array<std::uint8_t, std::size_t{kBlockSide} * kBlockSide>;

/// Both of the above for the block at `corner`, a multiple of `kBlockSide`, so that their waits for
/// memory overlap. `chroma` has room for every `step`th pixel, row after row.
void sample_block(const LumaSource& source, const Pose& pose, cv::Point corner, BlockLuma& luma,
                  int step, cv::Vec2b* chroma);

}  // namespace mazesolve
