// Tells a picture that is shown again from the next frame of a camera.
#pragma once

#include <cstdint>

#include "image/channels.hpp"
#include "mazesolve/image.hpp"

namespace mazesolve {

/// The same for equal frames, and almost surely not for two from a camera. It reads few pixels, so
/// it may be the same for two drawn frames that differ in a detail.
inline std::uint64_t fingerprint(const Image& frame) {
  constexpr int kRows = 48;                        // sampled, and as many pixels of each
  constexpr std::uint64_t kPrime = 0x100000001b3;  // as in the FNV hash
  std::uint64_t hash = 0;
  for (int i = 0; i < kRows * kRows; ++i) {
    // Each row is shifted a little, so that no upright line falls between the samples.
    const int x = ((i % kRows) * kRows + i / kRows) * frame.width / (kRows * kRows);
    const int y = (2 * (i / kRows) + 1) * frame.height / (2 * kRows);
    hash = (hash ^ *address_of(frame.channels[0], x, y)) * kPrime + 1;
  }
  return hash;
}

}  // namespace mazesolve
