#include "track/sums.hpp"

#include <cmath>
#include <cstddef>

#include "image/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "track/sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazesolve::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using std::int16_t;
using std::ptrdiff_t;
using std::uint8_t;

constexpr hn::ScalableTag<int16_t> kShorts;
constexpr hn::ScalableTag<std::int32_t> kInts;
constexpr hn::ScalableTag<float> kFloats;
using Shorts = hn::Vec<decltype(kShorts)>;
constexpr ptrdiff_t kStep = hn::MaxLanes(kShorts);

HWY_INLINE Shorts load(const int16_t* values) {
  return hn::LoadU(kShorts, values);
}

HWY_INLINE Shorts load(const uint8_t* values) {
  return hn::PromoteTo(kShorts, hn::LoadU(hn::Rebind<uint8_t, decltype(kShorts)>(), values));
}

class DotProduct {
 public:
  HWY_INLINE DotProduct() : low_(hn::Zero(kInts)), high_(hn::Zero(kInts)) {}
  HWY_INLINE void add(Shorts first, Shorts second) {
    low_ = hn::ReorderWidenMulAccumulate(kInts, first, second, low_, high_);
  }
  [[nodiscard]] HWY_INLINE float total() const {
    return static_cast<float>(hn::GetLane(hn::SumOfLanes(kInts, hn::Add(low_, high_))));
  }

 private:
  hn::Vec<decltype(kInts)> low_, high_;
};

/// Of the three samples `stride` apart around the middle one of seven, weighted 1, 2, 1.
template <class Sample>
HWY_INLINE Shorts narrow_sum(const Sample* first, ptrdiff_t stride) {
  const Sample* middle = first + kBandMargin * stride;
  return hn::Add(hn::Add(load(middle - stride), load(middle + stride)),
                 hn::ShiftLeft<1>(load(middle)));
}

template <class Sample>
HWY_INLINE Shorts wide_sum(const Sample* first, ptrdiff_t stride) {
  Shorts sum = load(first);
  for (int i = 1; i <= 2 * kBandMargin; ++i) sum = hn::Add(sum, load(first + i * stride));
  return sum;
}

}  // namespace

void band_pass_window(const Window<uint8_t>& luma, int side, int limit, Window<int16_t>& out) {
  Window<int16_t> narrow;
  Window<int16_t> wide;
  const ptrdiff_t count = ptrdiff_t{side} * (side - 2 * kBandMargin);
  ptrdiff_t done = 0;
  for (; done < count; done += kStep) {
    hn::StoreU(narrow_sum(&luma[done], side), kShorts, &narrow[done]);
    hn::StoreU(wide_sum(&luma[done], side), kShorts, &wide[done]);
  }
  for (ptrdiff_t i = done; i < done + kPatchSamples; i += kStep) {
    hn::StoreU(hn::Zero(kShorts), kShorts, &narrow[i]);
    hn::StoreU(hn::Zero(kShorts), kShorts, &wide[i]);
  }
  const Shorts most = hn::Set(kShorts, static_cast<int16_t>(limit));
  const Shorts to_eighths = hn::Set(kShorts, 8 * 32768 / 49);
  for (ptrdiff_t i = 0; i < count; i += kStep) {
    const Shorts mean = hn::MulFixedPoint15(wide_sum(&wide[i], 1), to_eighths);
    const Shorts band = hn::Sub(hn::ShiftRight<1>(narrow_sum(&narrow[i], 1)), mean);
    hn::StoreU(hn::Clamp(band, hn::Neg(most), most), kShorts, &out[i]);
  }
}

void correlate_window(const Patch& patch, const Window<int16_t>& window, int stride, int count,
                      float* scores) {
  constexpr float kFaintest = 16 * kPatchArea;  // the energy of half a grey level; blank scores 0
  DotProduct own;
  for (ptrdiff_t i = 0; i < kPatchArea; i += kStep) own.add(load(&patch[i]), load(&patch[i]));
  const float patch_energy = own.total() + kFaintest;
  Window<float> energies;

  for (int x = 0; x < count; ++x) {
    DotProduct energy;
    const auto add_row = [&](ptrdiff_t row, bool leaving) HWY_ATTR {
      for (ptrdiff_t i = 0; i < kPatchSamples; i += kStep) {
        const Shorts values = load(&window[row * stride + x + i]);
        energy.add(values, leaving ? hn::Neg(values) : values);
      }
    };
    for (int row = 0; row < kPatchSamples - 1; ++row) add_row(row, false);
    for (ptrdiff_t y = 0; y < count; ++y) {
      add_row(y + kPatchSamples - 1, false);
      DotProduct product;
      for (ptrdiff_t row = 0; row < kPatchSamples; ++row) {
        for (ptrdiff_t i = 0; i < kPatchSamples; i += kStep) {
          product.add(load(&patch[row * kPatchSamples + i]),
                      load(&window[(y + row) * stride + x + i]));
        }
      }
      scores[y * count + x] = product.total();
      energies[y * count + x] = energy.total();
      add_row(y, true);
    }
  }
  for (int i = 0; i < count * count; ++i) {
    scores[i] /= std::sqrt(patch_energy * (energies[i] + kFaintest));
  }
}

FilterSums filter_patch(const Filters& filters, const uint8_t* luma) {
  DotProduct sum;
  DotProduct squares;
  DotProduct look;
  for (ptrdiff_t i = 0; i < kPatchArea; i += kStep) {
    const Shorts values = load(luma + i);
    sum.add(values, hn::Set(kShorts, 1));
    squares.add(values, values);
    look.add(values, load(&filters.look[i]));
  }
  FilterSums sums{sum.total(), squares.total(), look.total(), {}, {}};
  for (int axis = 0; axis < 2; ++axis) {
    DotProduct plain;
    DotProduct across;
    DotProduct down;
    for (ptrdiff_t i = kPatchSamples; i < kPatchArea - kPatchSamples; i += kStep) {
      const Shorts slope = load(&filters.slope[axis][i]);
      plain.add(slope, load(luma + i));
      across.add(slope, hn::Sub(load(luma + i + 1), load(luma + i - 1)));
      down.add(slope, hn::Sub(load(luma + i + kPatchSamples), load(luma + i - kPatchSamples)));
    }
    sums.slope[axis] = plain.total();
    sums.slope_by_difference[axis] = {across.total(), down.total()};
  }
  return sums;
}

void multiply_all_columns(const float* columns, int length, int count, double* products) {
  // Two columns by four at a time: few loads, and independent sums that hide each other's latency.
  constexpr int kOurs = 2;
  constexpr int kTheirs = 4;
  const auto index = [&](int column) -> ptrdiff_t { return HWY_MIN(column, count - 1); };
  for (int first = 0; first < count; first += kOurs) {
    for (int second = 0; second < first + kOurs; second += kTheirs) {
      hn::Vec<decltype(kFloats)> sums[kOurs][kTheirs];
      const float* ours[kOurs];
      const float* theirs[kTheirs];
      for (int i = 0; i < kOurs; ++i) ours[i] = columns + index(first + i) * length;
      for (int j = 0; j < kTheirs; ++j) {
        theirs[j] = columns + index(second + j) * length;
        for (auto& of_ours : sums) of_ours[j] = hn::Zero(kFloats);
      }
      for (ptrdiff_t row = 0; row < length; row += hn::MaxLanes(kFloats)) {
        for (int j = 0; j < kTheirs; ++j) {
          for (int i = 0; i < kOurs; ++i) {
            sums[i][j] = hn::MulAdd(hn::LoadU(kFloats, ours[i] + row),
                                    hn::LoadU(kFloats, theirs[j] + row), sums[i][j]);
          }
        }
      }
      for (int i = 0; i < kOurs; ++i) {
        for (int j = 0; j < kTheirs; ++j) {
          products[index(first + i) * count + index(second + j)] =
              products[index(second + j) * count + index(first + i)] =
                  hn::GetLane(hn::SumOfLanes(kFloats, sums[i][j]));
        }
      }
    }
  }
}

}  // namespace mazesolve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazesolve {

HWY_EXPORT(band_pass_window);
HWY_EXPORT(correlate_window);
HWY_EXPORT(filter_patch);
HWY_EXPORT(multiply_all_columns);

void band_pass(const Window<std::uint8_t>& luma, int side, int limit, Window<std::int16_t>& out) {
  HWY_DYNAMIC_DISPATCH(band_pass_window)(luma, side, limit, out);
}

void correlate(const Patch& patch, const Window<std::int16_t>& window, int stride, int count,
               float* scores) {
  HWY_DYNAMIC_DISPATCH(correlate_window)(patch, window, stride, count, scores);
}

FilterSums apply_filters(const Filters& filters, const std::uint8_t* luma) {
  return HWY_DYNAMIC_DISPATCH(filter_patch)(filters, luma);
}

void multiply_columns(const float* columns, int length, int count, double* products) {
  HWY_DYNAMIC_DISPATCH(multiply_all_columns)(columns, length, count, products);
}

}  // namespace mazesolve
#endif
