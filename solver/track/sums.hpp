// The tracker's hot loops: sums of products over small pictures.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace mazesolve {

inline constexpr int kPatchSamples = 16;  ///< samples
inline constexpr int kPatchArea = kPatchSamples * kPatchSamples;
/// Values of at most `kPatchPeak`, so that no sum overflows.
using Patch = std::array<std::int16_t, kPatchArea>;
inline constexpr int kPatchPeak = 2047;

/// What `band_pass` takes off each edge, in samples.
inline constexpr int kBandMargin = 3;
inline constexpr int kMaxWindowSide = 80;  ///< samples
/// A square picture, row after row, with room after it for whole vectors to overrun.
template <class Sample>
using Window = std::array<Sample, (kMaxWindowSide + 1) * kMaxWindowSide>;

/// Keeps what is between about 4 and 12 samples across, which drops both noise and shading. `out`
/// has the same stride, `side`, and starts at the sample within the margin. Its unit is an eighth
/// of a grey level, and it is cut off at `limit` either way.
void band_pass(const Window<std::uint8_t>& luma, int side, int limit, Window<std::int16_t>& out);

/// The normalised correlation of `patch` with each of the `count` x `count` places at the top left
/// of `window`, row after row.
void correlate(const Patch& patch, const Window<std::int16_t>& window, int stride, int count,
               float* scores);

/// What an anchor multiplies the frame's luma by. Each is zero along the patch's edge.
struct Filters {
  Patch look;                  ///< the sheet's picture
  std::array<Patch, 2> slope;  ///< its slope along x and along y
};

struct FilterSums {
  float luma, squares, look;
  std::array<float, 2> slope;
  std::array<std::array<float, 2>, 2> slope_by_difference;  ///< [filter][the luma's axis]

  /// In proportion to the correlation of the luma with the `look`.
  [[nodiscard]] float look_per_contrast() const {
    return look / std::sqrt(std::max(0.F, squares - luma * luma / kPatchArea) + kPatchArea);
  }
};

/// Differences are between the samples on either side. `luma` is a patch.
FilterSums apply_filters(const Filters& filters, const std::uint8_t* luma);

/// Columns for `multiply_columns` are padded with zeros to a multiple of this length.
inline constexpr int kColumnMultiple = 8;

/// The dot products of all pairs of `count` columns that lie end to end, as a square matrix.
void multiply_columns(const float* columns, int length, int count, double* products);

}  // namespace mazesolve
