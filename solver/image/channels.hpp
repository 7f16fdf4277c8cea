// Single samples of a frame of any layout.
#pragma once

#include <cstddef>
#include <cstdint>

#include "mazesolve/image.hpp"

namespace mazesolve {

/// Of `Image::channels`, how many are in use.
constexpr int channel_count(const Image& frame) {
  return frame.model == ColorModel::kGray ? 1 : 3;
}

/// Of the sample that pixel (x, y) has.
inline std::uint8_t* address_of(const Channel& channel, int x, int y) {
  return channel.data + (y >> channel.shift_y) * channel.row_stride +
         static_cast<std::ptrdiff_t>(x >> channel.shift_x) * channel.pixel_stride;
}

/// How much a pixel with this alpha hides of what is behind it, in 256ths.
constexpr int cover_of(int alpha) {
  return alpha + (alpha >> 7);
}

}  // namespace mazesolve
