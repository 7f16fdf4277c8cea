// A tile in a few numbers: enough to say cheaply that nothing has happened to it.
#pragma once

#include <array>
#include <cstdint>
#include <opencv2/core/mat.hpp>

#include "image/luma.hpp"
#include "map/sight.hpp"
#include "model/reading.hpp"

namespace mazesolve {

struct Glimpse {
  static constexpr int kNodes = kTileSide / kPatchSide + 1;  ///< along a side
  static constexpr int kTintStep = 8;                        ///< map pixels between samples
  static constexpr int kTints = kTileSide / kTintStep;       ///< along a side

  /// Luma summed under overlapping tents, which a small misalignment hardly changes.
  std::array<std::uint16_t, kNodes * kNodes> shades{};
  std::array<cv::Vec2b, kTints * kTints> tints{};
};

/// Of the whole tile whose top left pixel is `corner`.
Glimpse glimpse_of(const LumaSource& frame, const Pose& pose, cv::Point corner);
Glimpse glimpse_of(const SheetPicture& picture, cv::Point corner);

/// Above 1 when more has changed than the light, on a sheet whose walls have this much ink.
float mismatch(const Glimpse& now, const Glimpse& before, float wall_ink);

}  // namespace mazesolve
