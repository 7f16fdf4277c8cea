#include "network/convolution.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#define MAZESOLVE_WIDE_VECTORS
#include "image/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "network/convolution.cpp"
#include <hwy/aligned_allocator.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazesolve::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::int32_t> kSums;
constexpr hn::Repartition<std::int16_t, decltype(kSums)> kPairs;
constexpr hn::Rebind<std::int16_t, decltype(kSums)> kResults;
using Sums = hn::Vec<decltype(kSums)>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kSums));

/// The sums of products for `kPixels` x `kVectors` vectors of outputs, which stay in registers.
template <int kPixels, int kVectors>
class Accumulator {
 public:
  HWY_INLINE Accumulator() {
    for (int i = 0; i < kPixels * kVectors; ++i)
      sums_[i / kVectors][i % kVectors] = more_[i / kVectors][i % kVectors] = hn::Zero(kSums);
  }

  /// Each pixel has `count` values, and its first is `step` after the last pixel's.
  HWY_INLINE void add(const std::int16_t* values, std::ptrdiff_t step, int count,
                      const std::int16_t* weights, int outputs) {
    for (int i = 0; i < count; i += 2, weights += 2 * outputs) {
#pragma GCC unroll 8
      for (int pixel = 0; pixel < kPixels; ++pixel) {
        std::int32_t pair = 0;
        std::memcpy(&pair, values + pixel * step + i, sizeof pair);
        for (int v = 0; v < kVectors; ++v) {
          sums_[pixel][v] = hn::ReorderWidenMulAccumulate(
              kSums, hn::BitCast(kPairs, hn::Set(kSums, pair)),
              hn::LoadU(kPairs, weights + 2 * v * kLanes), sums_[pixel][v], more_[pixel][v]);
        }
      }
    }
  }

  [[nodiscard]] HWY_INLINE Sums total(int pixel, int vector) const {
    return hn::RearrangeToOddPlusEven(sums_[pixel][vector], more_[pixel][vector]);
  }

 private:
  Sums sums_[kPixels][kVectors];
  Sums more_[kPixels][kVectors];  ///< some processors keep half of the products apart
};

/// Adds the bias, rounds and rectifies.
HWY_INLINE void store_result(Sums sum, const Convolution& layer, int channel, std::int16_t* pixel) {
  const Sums least = hn::Set(kSums, layer.rectified ? 0 : hwy::LimitsMin<std::int32_t>());
  const Sums half = hn::Set(kSums, 1 << (kWeightBits - 1));
  sum = hn::Add(sum, hn::Add(hn::LoadU(kSums, layer.biases + channel), half));
  hn::StoreU(hn::DemoteTo(kResults, hn::Max(hn::ShiftRight<kWeightBits>(sum), least)), kResults,
             pixel + channel);
}

/// One row of the outputs from `first`.
template <int kPixels, int kVectors>
void convolve_row(const Convolution& layer, const Tensor& input, int y, int first, Tensor& output) {
  const int reach = layer.kernel / 2;
  const int run = layer.kernel * layer.inputs;  // values that lie together in one row of the input
  const int width = output.size().width;
  for (int x = 0; x < width; x += kPixels) {
    Accumulator<kPixels, kVectors> sums;
    for (int row = 0; row < layer.kernel; ++row) {
      sums.add(input.at(x * layer.stride - reach, y * layer.stride + row - reach),
               layer.stride * layer.inputs, run,
               layer.weights + row * run * layer.outputs + 2 * first, layer.outputs);
    }
#pragma GCC unroll 8
    for (int pixel = 0; pixel < kPixels; ++pixel) {
      for (int v = 0; v < kVectors && x + pixel < width; ++v)
        store_result(sums.total(pixel, v), layer, first + v * kLanes, output.at(x + pixel, y));
    }
  }
}

// Winograd's minimal filtering, F(2x2, 3x3): a tile of 2x2 results takes 16 products for each input
// and output, in place of 36. Tiles go in batches, whose terms lie by position, tile and channel.
constexpr int kBatch = 8;

/// The terms of the tile at `corner`: the transform of the 4x4 pixels round it.
void transform_tile(const Tensor& input, cv::Point corner, std::int16_t* terms) {
  constexpr hn::CappedTag<std::int16_t, kChannelGroup> kValues;
  using Values = hn::Vec<decltype(kValues)>;
  const int channels = input.channels();
  const std::int16_t* rows[4];
  for (int y = 0; y < 4; ++y)
    rows[y] = input.at(corner.x - 1, std::min(corner.y + y - 1, input.size().height));
  for (int c = 0; c < channels; c += static_cast<int>(hn::Lanes(kValues))) {
    Values across[4][4];
    for (int y = 0; y < 4; ++y) {
      Values d[4];
      for (int x = 0; x < 4; ++x) d[x] = hn::LoadU(kValues, rows[y] + x * channels + c);
      across[0][y] = hn::SaturatedSub(d[0], d[2]);
      across[1][y] = hn::SaturatedAdd(d[1], d[2]);
      across[2][y] = hn::SaturatedSub(d[2], d[1]);
      across[3][y] = hn::SaturatedSub(d[1], d[3]);
    }
    for (int x = 0; x < 4; ++x) {
      const Values* d = across[x];
      std::int16_t* term = terms + x * kBatch * channels + c;
      const int down = 4 * kBatch * channels;
      hn::StoreU(hn::SaturatedSub(d[0], d[2]), kValues, term);
      hn::StoreU(hn::SaturatedAdd(d[1], d[2]), kValues, term + down);
      hn::StoreU(hn::SaturatedSub(d[2], d[1]), kValues, term + 2 * down);
      hn::StoreU(hn::SaturatedSub(d[1], d[3]), kValues, term + 3 * down);
    }
  }
}

/// For one position of a batch, and the outputs that `weights` and `sums` begin with.
template <int kTiles, int kVectors>
HWY_INLINE void weigh_terms(const Convolution& layer, const std::int16_t* terms,
                            const std::int16_t* weights, std::int32_t* sums) {
  for (int tile = 0; tile < kBatch; tile += kTiles) {
    Accumulator<kTiles, kVectors> products;
    products.add(terms + tile * layer.inputs, layer.inputs, layer.inputs, weights, layer.outputs);
#pragma GCC unroll 8
    for (int i = 0; i < kTiles * kVectors; ++i) {
      hn::StoreU(products.total(i / kVectors, i % kVectors), kSums,
                 sums + (tile + i / kVectors) * layer.outputs + i % kVectors * kLanes);
    }
  }
}

void store_tile(const Convolution& layer, const std::int32_t* sums, cv::Point corner,
                Tensor& output) {
  const cv::Size size = output.size();
  for (int channel = 0; channel < layer.outputs; channel += kLanes) {
    Sums across[2][4];
    for (int y = 0; y < 4; ++y) {
      Sums m[4];
      for (int x = 0; x < 4; ++x)
        m[x] = hn::LoadU(kSums, sums + (4 * y + x) * kBatch * layer.outputs + channel);
      across[0][y] = hn::Add(hn::Add(m[0], m[1]), m[2]);
      across[1][y] = hn::Sub(hn::Sub(m[1], m[2]), m[3]);
    }
    for (int x = 0; x < 2 && corner.x + x < size.width; ++x) {
      const Sums* m = across[x];
      // The transformed weights are four times as large, so as to be whole.
      store_result(hn::ShiftRight<2>(hn::Add(hn::Add(m[0], m[1]), m[2])), layer, channel,
                   output.at(corner.x + x, corner.y));
      if (corner.y + 1 == size.height) continue;
      store_result(hn::ShiftRight<2>(hn::Sub(hn::Sub(m[1], m[2]), m[3])), layer, channel,
                   output.at(corner.x + x, corner.y + 1));
    }
  }
}

void convolve_tiles(const Convolution& layer, const Tensor& input, cv::Range rows, Tensor& output) {
  const auto terms = hwy::AllocateAligned<std::int16_t>(kPositions * kBatch * layer.inputs);
  const auto sums = hwy::AllocateAligned<std::int32_t>(kPositions * kBatch * layer.outputs);
  const int columns = (output.size().width + 1) / 2;
  const int count = columns * ((rows.size() + 1) / 2);
  for (int first = 0; first < count; first += kBatch) {
    cv::Point corners[kBatch];
    for (int i = 0; i < kBatch; ++i) {
      const int tile = std::min(first + i, count - 1);
      corners[i] = {2 * (tile % columns), rows.start + 2 * (tile / columns)};
      transform_tile(input, corners[i], &terms[i * layer.inputs]);
    }
    for (int position = 0; position < kPositions; ++position) {
      const std::int16_t* values = &terms[position * kBatch * layer.inputs];
      const std::int16_t* weights = layer.weights + position * layer.inputs * layer.outputs;
      std::int32_t* results = &sums[position * kBatch * layer.outputs];
      int channel = 0;
      for (; channel + 2 * kLanes <= layer.outputs; channel += 2 * kLanes)
        weigh_terms<4, 2>(layer, values, weights + 2 * channel, results + channel);
      if (channel < layer.outputs)
        weigh_terms<8, 1>(layer, values, weights + 2 * channel, results + channel);
    }
    for (int i = 0; i < kBatch; ++i)
      store_tile(layer, &sums[i * layer.outputs], corners[i], output);
  }
}

}  // namespace

void convolve_rows(const Convolution& layer, const Tensor& input, cv::Range rows, Tensor& output) {
  if (layer.transformed) return convolve_tiles(layer, input, rows, output);
  for (int y = rows.start; y < rows.end; ++y) {
    int first = 0;
    for (; first + 2 * kLanes <= layer.outputs; first += 2 * kLanes) {
      convolve_row<4, 2>(layer, input, y, first, output);
    }
    if (first < layer.outputs) convolve_row<8, 1>(layer, input, y, first, output);
  }
}

}  // namespace mazesolve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazesolve {

HWY_EXPORT(convolve_rows);

Tensor::Tensor(cv::Size size, int channels) : size_(size), channels_(channels) {
  constexpr int kOverrun = 16;  // pixels that the last group of a row may read beyond it
  const std::ptrdiff_t last_row = row_stride() + kOverrun * channels;
  values_ =
      std::make_unique_for_overwrite<std::int16_t[]>((size.height + 1) * row_stride() + last_row);
  std::fill_n(at(-1, -1), row_stride(), 0);
  std::fill_n(at(-1, size.height), last_row, 0);
  for (int y = 0; y < size.height; ++y) {
    std::fill_n(at(-1, y), channels, 0);
    std::fill_n(at(size.width, y), channels, 0);
  }
}

std::optional<std::vector<std::int16_t>> transform_weights(const Convolution& layer) {
  if (layer.kernel != 3 || layer.stride != 1 || layer.inputs % kChannelGroup != 0)
    return std::nullopt;
  const auto spread = [](int a, int b, int c) {
    return std::array{2 * a, a + b + c, a - b + c, 2 * c};
  };
  const int count = layer.inputs * layer.outputs;
  std::vector<std::int16_t> weights(kPositions * count);
  bool fit = true;
  for (int i = 0; i < count; ++i) {
    const auto row = [&](int y) {
      const std::int16_t* taps = layer.weights + 3 * y * count + i;
      return spread(taps[0], taps[count], taps[2 * count]);
    };
    const std::array rows{row(0), row(1), row(2)};
    for (int x = 0; x < 4; ++x) {
      const std::array column = spread(rows[0][x], rows[1][x], rows[2][x]);
      for (int y = 0; y < 4; ++y) {
        fit &= std::in_range<std::int16_t>(column[y]);
        weights[(4 * y + x) * count + i] = static_cast<std::int16_t>(column[y]);
      }
    }
  }
  return fit ? std::optional(std::move(weights)) : std::nullopt;
}

void convolve(const Convolution& convolution, const Tensor& input, cv::Range rows, Tensor& output) {
  HWY_DYNAMIC_DISPATCH(convolve_rows)(convolution, input, rows, output);
}

}  // namespace mazesolve
#endif
