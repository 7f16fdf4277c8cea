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

/// Calls `visit(channel, index)` for each one in use. Alpha's index is 3.
template <class Visit>
void for_each_channel(const Image& frame, Visit visit) {
  for (int i = 0; i < channel_count(frame); ++i) visit(frame.channels.at(i), i);
  if (frame.alpha.data != nullptr) visit(frame.alpha, static_cast<int>(frame.channels.size()));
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
