// Seeded random numbers. The standard distributions differ between libraries; OpenCV's do not.
#pragma once

#include <cstdint>
#include <opencv2/core.hpp>

namespace mazesolve::sim {

/// Spreads each bit of `value` over the whole result.
constexpr std::uint64_t scramble(std::uint64_t value) {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  for (int round = 0; round < 3; ++round) {
    value = (value + 1) * kGoldenRatio;
    value ^= value >> 32U;
  }
  return value;
}

/// Neighbouring seeds give unrelated sequences.
inline cv::RNG seeded(unsigned seed) {
  return {scramble(seed)};
}

}  // namespace mazesolve::sim
