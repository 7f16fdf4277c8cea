// A low-pass thumbnail of a tile, which says cheaply that it has not changed.
#pragma once

#include <array>
#include <cstdint>
#include <opencv2/core/mat.hpp>

#include "image/luma.hpp"
#include "map/posed_frame.hpp"
#include "model/reading.hpp"

namespace mazesolve {

struct TileSignature {
  static constexpr int kNodes = kTileSide / kPatchSide + 1;  ///< along a side
  static constexpr int kTintStep = 8;                        ///< map pixels between samples
  static constexpr int kTints = kTileSide / kTintStep;       ///< along a side

  /// Luma summed under overlapping tents, which a small misalignment hardly changes.
  std::array<std::uint16_t, kNodes * kNodes> shades{};
  std::array<cv::Vec2b, kTints * kTints> tints{};
};

/// Of the whole tile whose top left pixel is `corner`.
TileSignature signature_of(const LumaSource& frame, const Pose& pose, cv::Point corner);
TileSignature signature_of(const SheetPicture& picture, cv::Point corner);

/// Above 1 when more has changed than the light, on a sheet whose walls have this much ink.
float mismatch(const TileSignature& now, const TileSignature& before, float wall_ink);

}  // namespace mazesolve
