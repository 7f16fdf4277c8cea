// Colours, and the samples that stand for them in a frame.
#pragma once

#include <array>
#include <cstdint>

#include "mazesolve/image.hpp"

namespace mazesolve {

using Argb = std::uint32_t;

inline constexpr Argb kWhite = 0xffffffff;
inline constexpr Argb kBlack = 0xff000000;

/// From 0 to 1.
constexpr float opacity(Argb color) {
  return static_cast<float>(color >> 24) / 255;
}

/// A value for each of an image's channels, and then for its alpha.
using Samples = std::array<std::uint8_t, 4>;

/// `color`, made opaque, in the model and colorimetry of `frame`.
Samples to_samples(Argb color, const Image& frame);

}  // namespace mazesolve
