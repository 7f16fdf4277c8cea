#include "image/warp.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "image/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/warp.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazesolve::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using std::ptrdiff_t;
using std::uint16_t;
using std::uint8_t;

constexpr hn::ScalableTag<float> kFloats;
constexpr hn::ScalableTag<std::int32_t> kInts;
constexpr hn::ScalableTag<uint16_t> kWords;
using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;
using Words = hn::Vec<decltype(kWords)>;
constexpr int kStep = static_cast<int>(hn::MaxLanes(kWords));  // samples handled at once

/// Bytes of luma held for one block: enough for one that is turned, and stretched several times.
constexpr int kWindowBytes = 16 * kBlockSide * kBlockSide;
/// Places in the window are words: a byte for the pixel, and one for the fraction.
constexpr int kSubpixels = 256;

/// Where a vector of a block's columns falls, row by row.
class Columns {
 public:
  /// Places are rounded to whole `parts` of a pixel, and kept within a picture of `size`.
  Columns(const Block& block, int first, int spacing, cv::Size size, int parts)
      : last_x_(hn::BitCast(kInts, hn::Set(kFloats, kWhole + (size.width - 1) * parts))),
        last_y_(hn::BitCast(kInts, hn::Set(kFloats, kWhole + (size.height - 1) * parts))) {
    const Floats x = hn::MulAdd(hn::Iota(kFloats, 0), hn::Set(kFloats, static_cast<float>(spacing)),
                                hn::Set(kFloats, static_cast<float>(first)));
    for (int i = 0; i < 3; ++i) {
      const auto term = [&](const cv::Vec3f& of) HWY_ATTR {
        return hn::Set(kFloats, i < 2 ? of[i] * static_cast<float>(parts) : of[i]);
      };
      top_[i] = hn::MulAdd(x, term(block.across), term(block.origin));
      down_[i] = hn::MulAdd(x, term(block.twist), term(block.down));
    }
  }

  /// Each place is in the low half of its lane, even if the block's terms are not numbers.
  HWY_INLINE void locate(Floats row, Ints& x, Ints& y) const {
    const Floats nearness = hn::Div(hn::Set(kFloats, 1), hn::MulAdd(row, down_[2], top_[2]));
    const Floats whole = hn::Set(kFloats, kWhole);
    const auto place = [&](int axis, Ints last) HWY_ATTR {
      const Floats exact = hn::MulAdd(hn::MulAdd(row, down_[axis], top_[axis]), nearness, whole);
      return hn::Clamp(hn::BitCast(kInts, exact), hn::BitCast(kInts, whole), last);
    };
    x = place(0, last_x_);
    y = place(1, last_y_);
  }

 private:
  /// Added to a small value, it leaves that rounded in the float's lowest bits.
  static constexpr float kWhole = 1 << 23;

  Floats top_[3];
  Floats down_[3];
  Ints last_x_, last_y_;
};

// Each of these takes a half of every lane, from `evens` and `odds` in turn.

HWY_INLINE Words low_halves(Ints evens, Ints odds) {
  return hn::OddEven(hn::BitCast(kWords, hn::ShiftLeft<16>(odds)), hn::BitCast(kWords, evens));
}

HWY_INLINE Words high_halves(Ints evens, Ints odds) {
  return hn::OddEven(hn::BitCast(kWords, odds), hn::BitCast(kWords, hn::ShiftRight<16>(evens)));
}

/// Follows each of `count` pixels with the one below it.
void pair_rows(const uint8_t* luma, int stride, int count, uint8_t* pairs) {
  constexpr hn::ScalableTag<uint8_t> kBytes;
  for (ptrdiff_t i = 0; i < count; i += hn::MaxLanes(kBytes)) {
    hn::StoreInterleaved2(hn::LoadU(kBytes, luma + i), hn::LoadU(kBytes, luma + i + stride), kBytes,
                          pairs + 2 * i);
  }
}

/// A strip of a block, `kStep` samples wide, on its way through the three steps of interpolation.
/// Three short loops keep more rows in flight than one long one.
class Strip {
 public:
  HWY_INLINE Strip(const Block& block, int first, cv::Size window)
      : count_(block.size.height * kStep) {
    const Columns even(block, first, 2, window, kSubpixels);
    const Columns odd(block, first + 1, 2, window, kSubpixels);
    const Words stride = hn::Set(kWords, static_cast<uint16_t>(window.width));
    Floats row = hn::Zero(kFloats);
    for (int i = 0; i < count_; i += kStep, row = hn::Add(row, hn::Set(kFloats, 1))) {
      Ints xs[2];
      Ints ys[2];
      even.locate(row, xs[0], ys[0]);
      odd.locate(row, xs[1], ys[1]);
      const Words x = low_halves(xs[0], xs[1]);
      const Words y = low_halves(ys[0], ys[1]);
      hn::Store(x, kWords, x_ + i);
      hn::Store(y, kWords, y_ + i);
      hn::Store(hn::Add(hn::Mul(hn::ShiftRight<8>(y), stride), hn::ShiftRight<8>(x)), kWords,
                offsets_ + i);
    }
  }

  /// `pairs` has each pixel followed by the one below it, so that one load fetches a square of
  /// four. Plain loads are quicker than x86's gathers, and ARM has none.
  HWY_INLINE void fetch(const uint8_t* pairs) {
    for (ptrdiff_t row = 0; row < count_; row += kStep) {
#pragma GCC unroll 16
      for (ptrdiff_t i = 0; i < kStep; ++i) {
        const ptrdiff_t column = 2 * i % kStep + 2 * i / kStep;
        std::memcpy(squares_ + row + i, pairs + ptrdiff_t{2} * offsets_[row + column], 4);
      }
    }
  }

  /// Writes the first `width` samples of each row.
  HWY_INLINE void blend(int width, uint8_t* out, ptrdiff_t out_stride) const {
    constexpr hn::Rebind<uint8_t, decltype(kWords)> kBytes;
    const Words low = hn::Set(kWords, 255);
    for (int i = 0; i < count_; i += kStep, out += out_stride) {
      const Words across = hn::ShiftLeft<8>(hn::Load(kWords, x_ + i));
      const Words down = hn::And(hn::Load(kWords, y_ + i), low);
      const auto between = [&](Words pair) HWY_ATTR {  // in 256ths of a level
        const Words rise = hn::Sub(hn::ShiftRight<8>(pair), hn::And(pair, low));
        return hn::Add(hn::ShiftLeft<8>(pair), hn::Mul(rise, down));
      };
      const Ints evens = hn::Load(kInts, squares_ + i);
      const Ints odds = hn::Load(kInts, squares_ + i + kStep / 2);
      const Words left = between(low_halves(evens, odds));
      const Words right = between(high_halves(evens, odds));
      const Words sum = hn::Add(hn::MulHigh(left, hn::Not(across)), hn::MulHigh(right, across));
      const Words level = hn::ShiftRight<8>(hn::Add(sum, hn::Set(kWords, 129)));
      const auto luma =
          hn::DemoteTo(kBytes, hn::BitCast(hn::RebindToSigned<decltype(kWords)>(), level));
      if (width >= kStep) {
        hn::StoreU(luma, kBytes, out);
      } else {
        uint8_t spare[kStep];
        hn::StoreU(luma, kBytes, spare);
        std::memcpy(out, spare, width);
      }
    }
  }

 private:
  static_assert(std::endian::native == std::endian::little);
  static constexpr int kMost = kBlockSide * kStep;

  HWY_ALIGN uint16_t x_[kMost];
  HWY_ALIGN uint16_t y_[kMost];
  HWY_ALIGN uint16_t offsets_[kMost];      ///< of the pixel above and left of each sample
  HWY_ALIGN std::int32_t squares_[kMost];  ///< each row's even samples, and then its odd ones
  int count_;
};

}  // namespace

void find_nearest(const Block& block, cv::Size size, NearestPixels& pixels) {
  const Ints low = hn::Set(kInts, UINT16_MAX);
  for (int first = 0; first < block.size.width; first += kStep / 2) {
    const Columns columns(block, first, 1, size, 1);
    for (int row = 0; row < block.size.height; ++row) {
      Ints x;
      Ints y;
      columns.locate(hn::Set(kFloats, static_cast<float>(row)), x, y);
      hn::StoreU(hn::And(x, low), kInts, &pixels.x[row][first]);
      hn::StoreU(hn::And(y, low), kInts, &pixels.y[row][first]);
    }
  }
}

void warp(const LumaSource& source, const SourceRegion& region, uint8_t* out,
          ptrdiff_t out_stride) {
  const auto& [factor, window, block] = region;
  if (window.area() > kWindowBytes || std::max(window.width, window.height) > kSubpixels) {
    const NearestPixels pixels(block, window.size());  // only an absurd pose stretches a block so
    for (int row = 0; row < block.size.height; ++row, out += out_stride) {
      for (int x = 0; x < block.size.width; ++x) {
        source.read(factor, {window.x + pixels.x[row][x], window.y + pixels.y[row][x], 1, 1},
                    out + x, 1);
      }
    }
    return;
  }
  constexpr int kSlack = kSubpixels + 4 * kStep;  // bytes: a row and a vector
  uint8_t luma[kWindowBytes + kSlack];
  uint8_t pairs[2 * (kWindowBytes + kSlack)];
  source.read(factor, window, luma, window.width);
  std::memset(luma + window.area(), 0, window.width + 4 * kStep);  // read, but with no weight
  pair_rows(luma, window.width, window.area() + 1, pairs);
  const int width = block.size.width;
  for (int next = 0; next < width; next += kStep) {
    const int first = std::max(0, std::min(next, width - kStep));
    Strip strip(block, first, window.size());
    strip.fetch(pairs);
    strip.blend(width, out + first, out_stride);
  }
}

}  // namespace mazesolve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazesolve {

HWY_EXPORT(warp);
HWY_EXPORT(find_nearest);

void warp_block(const LumaSource& source, const SourceRegion& region, std::uint8_t* out,
                std::ptrdiff_t out_stride) {
  HWY_DYNAMIC_DISPATCH(warp)(source, region, out, out_stride);
}

NearestPixels::NearestPixels(const Block& block, cv::Size size) {
  HWY_DYNAMIC_DISPATCH(find_nearest)(block, size, *this);
}

}  // namespace mazesolve
#endif
