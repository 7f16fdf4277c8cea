#include "network/convolution.hpp"

#include <algorithm>
#include <cstring>

#define MAZESOLVE_WIDE_VECTORS
#include "image/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "network/convolution.cpp"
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

/// One row of the outputs from `first`. It keeps `kPixels` x `kVectors` sums in registers.
template <int kPixels, int kVectors>
void convolve_row(const Convolution& layer, const Tensor& input, int y, int first, Tensor& output) {
  const int reach = layer.kernel / 2;
  const int run = layer.kernel * layer.inputs;  // values that lie together in one row of the input
  const std::ptrdiff_t step = layer.stride * layer.inputs;
  const Sums least = hn::Set(kSums, layer.rectified ? 0 : hwy::LimitsMin<std::int32_t>());
  const Sums half = hn::Set(kSums, 1 << (kWeightBits - 1));
  const int width = output.size().width;
  for (int x = 0; x < width; x += kPixels) {
    Sums sums[kPixels][kVectors];
    Sums more[kPixels][kVectors];  // some processors keep half of the products apart
    for (int i = 0; i < kPixels * kVectors; ++i) {
      sums[i / kVectors][i % kVectors] = more[i / kVectors][i % kVectors] = hn::Zero(kSums);
    }
    const std::int16_t* weights = layer.weights + 2 * first;
    for (int row = -reach; row <= reach; ++row) {
      const std::int16_t* values = input.at(x * layer.stride - reach, y * layer.stride + row);
      for (int i = 0; i < run; i += 2, weights += 2 * layer.outputs) {
#pragma GCC unroll 8
        for (int pixel = 0; pixel < kPixels; ++pixel) {
          std::int32_t pair = 0;
          std::memcpy(&pair, values + pixel * step + i, sizeof pair);
          for (int v = 0; v < kVectors; ++v) {
            sums[pixel][v] = hn::ReorderWidenMulAccumulate(
                kSums, hn::BitCast(kPairs, hn::Set(kSums, pair)),
                hn::LoadU(kPairs, weights + 2 * v * kLanes), sums[pixel][v], more[pixel][v]);
          }
        }
      }
    }
#pragma GCC unroll 8
    for (int pixel = 0; pixel < kPixels; ++pixel) {
      for (int v = 0; v < kVectors && x + pixel < width; ++v) {
        const int channel = first + v * kLanes;
        const Sums sum = hn::Add(hn::RearrangeToOddPlusEven(sums[pixel][v], more[pixel][v]),
                                 hn::Add(hn::LoadU(kSums, layer.biases + channel), half));
        hn::StoreU(hn::DemoteTo(kResults, hn::Max(hn::ShiftRight<kWeightBits>(sum), least)),
                   kResults, output.at(x + pixel, y) + channel);
      }
    }
  }
}

}  // namespace

void convolve_rows(const Convolution& layer, const Tensor& input, cv::Range rows, Tensor& output) {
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

void convolve(const Convolution& convolution, const Tensor& input, cv::Range rows, Tensor& output) {
  HWY_DYNAMIC_DISPATCH(convolve_rows)(convolution, input, rows, output);
}

}  // namespace mazesolve
#endif
