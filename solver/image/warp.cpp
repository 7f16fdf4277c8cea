#include "image/warp.hpp"

#include <algorithm>
#include <cmath>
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
using std::uint8_t;

constexpr hn::ScalableTag<float> kFloats;
constexpr hn::ScalableTag<std::int32_t> kInts;
constexpr hn::ScalableTag<std::uint32_t> kQuads;
using Quads = hn::Vec<decltype(kQuads)>;
using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;
constexpr int kStep = static_cast<int>(hn::MaxLanes(kFloats));

/// Bytes of luma held for one block: enough for one that is turned, and stretched several times.
constexpr int kWindowBytes = 16 * kBlockSide * kBlockSide;

/// Between 0 and `most`, even if `value` is not a number.
HWY_INLINE Floats within(Floats value, Floats most) {
  return hn::Min(hn::IfThenElseZero(hn::Gt(value, hn::Zero(kFloats)), value), most);
}

/// Where a vector of neighbouring columns of a block falls, row by row.
class Columns {
 public:
  Columns(const Block& block, int first) {
    const Floats x = hn::Iota(kFloats, static_cast<float>(first));
    for (int i = 0; i < 3; ++i) {
      top_[i] = hn::MulAdd(x, hn::Set(kFloats, block.across[i]), hn::Set(kFloats, block.origin[i]));
      down_[i] = hn::MulAdd(x, hn::Set(kFloats, block.twist[i]), hn::Set(kFloats, block.down[i]));
    }
  }

  HWY_INLINE void locate(int row, Floats& x, Floats& y) const {
    const Floats rows = hn::Set(kFloats, static_cast<float>(row));
    const Floats nearness = hn::Div(hn::Set(kFloats, 1), hn::MulAdd(rows, down_[2], top_[2]));
    x = hn::Mul(hn::MulAdd(rows, down_[0], top_[0]), nearness);
    y = hn::Mul(hn::MulAdd(rows, down_[1], top_[1]), nearness);
  }

 private:
  Floats top_[3];
  Floats down_[3];
};

/// Follows each pixel with the one below it, so that one load fetches a square of four.
void pair_rows(const uint8_t* luma, int stride, int count, uint8_t* pairs) {
  constexpr hn::ScalableTag<uint8_t> kBytes;
  for (std::ptrdiff_t i = 0; i < count; i += hn::MaxLanes(kBytes)) {
    hn::StoreInterleaved2(hn::LoadU(kBytes, luma + i), hn::LoadU(kBytes, luma + i + stride), kBytes,
                          pairs + 2 * i);
  }
}

HWY_INLINE Floats blend(Floats from, Floats to, Floats share) {
  return hn::MulAdd(hn::Sub(to, from), share, from);
}

/// Rounds a small positive value into the low bits of a lane, in fewer steps than a conversion.
HWY_INLINE Quads low_bits(Floats value) {
  return hn::BitCast(kQuads, hn::Add(value, hn::Set(kFloats, 1 << 23)));
}

template <int kByte>
HWY_INLINE Floats byte_of(Quads value) {
  const Quads byte = hn::And(hn::ShiftRight<8 * kByte>(value), hn::Set(kQuads, 255));
  return hn::ConvertTo(kFloats, hn::BitCast(kInts, byte));
}

void interpolate(const uint8_t* pairs, cv::Size window, const Block& block, uint8_t* out,
                 std::ptrdiff_t out_stride) {
  constexpr hn::Rebind<uint8_t, decltype(kQuads)> kBytes;
  const Floats last_x = hn::Set(kFloats, static_cast<float>(window.width - 1));
  const Floats last_y = hn::Set(kFloats, static_cast<float>(window.height - 1));
  const Floats stride = hn::Set(kFloats, static_cast<float>(window.width));
  const cv::Size size = block.size;
  for (int next = 0; next < size.width; next += kStep) {
    const int first = std::max(0, std::min(next, size.width - kStep));
    const Columns columns(block, first);
    // Two short loops keep more rows in flight than one long one.
    Ints offsets[kBlockSide];
    Floats across[kBlockSide];
    Floats down[kBlockSide];
    for (int row = 0; row < size.height; ++row) {
      Floats x;
      Floats y;
      columns.locate(row, x, y);
      x = within(x, last_x);
      y = within(y, last_y);
      const Floats left = hn::Floor(x);
      const Floats top = hn::Floor(y);
      across[row] = hn::Sub(x, left);
      down[row] = hn::Sub(y, top);
      offsets[row] = hn::BitCast(
          kInts, hn::ShiftRight<15>(hn::ShiftLeft<16>(low_bits(hn::MulAdd(top, stride, left)))));
    }
    for (int row = 0; row < size.height; ++row) {
      const Quads square =
          hn::GatherOffset(kQuads, reinterpret_cast<const std::uint32_t*>(pairs), offsets[row]);
      const Floats left = blend(byte_of<0>(square), byte_of<1>(square), down[row]);
      const Floats right = blend(byte_of<2>(square), byte_of<3>(square), down[row]);
      const auto luma = hn::TruncateTo(kBytes, low_bits(blend(left, right, across[row])));
      if (size.width >= kStep) {
        hn::StoreU(luma, kBytes, out + row * out_stride + first);
      } else {
        uint8_t spare[kStep];
        hn::StoreU(luma, kBytes, spare);
        std::memcpy(out + row * out_stride, spare, size.width);
      }
    }
  }
}

}  // namespace

void find_nearest(const Block& block, cv::Size size, NearestPixels& pixels) {
  const Floats last_x = hn::Set(kFloats, static_cast<float>(size.width - 1));
  const Floats last_y = hn::Set(kFloats, static_cast<float>(size.height - 1));
  for (int first = 0; first < block.size.width; first += kStep) {
    const Columns columns(block, first);
    for (int row = 0; row < block.size.height; ++row) {
      Floats x;
      Floats y;
      columns.locate(row, x, y);
      hn::StoreU(hn::NearestInt(within(x, last_x)), kInts, &pixels.x[row][first]);
      hn::StoreU(hn::NearestInt(within(y, last_y)), kInts, &pixels.y[row][first]);
    }
  }
}

void warp(const LumaSource& source, const Footing& footing, uint8_t* out,
          std::ptrdiff_t out_stride) {
  constexpr int kSlack = 64;  // bytes past the end that whole vectors and squares may touch
  const auto& [factor, window, block] = footing;
  if (window.area() + window.width > kWindowBytes) {  // only an absurd pose stretches a block so
    const NearestPixels pixels(block, window.size());
    for (int row = 0; row < block.size.height; ++row, out += out_stride) {
      for (int x = 0; x < block.size.width; ++x) {
        source.read(factor, {window.x + pixels.x[row][x], window.y + pixels.y[row][x], 1, 1},
                    out + x, 1);
      }
    }
    return;
  }
  uint8_t luma[kWindowBytes + kSlack];
  uint8_t pairs[2 * (kWindowBytes + kSlack)];
  source.read(factor, window, luma, window.width);
  std::memset(luma + window.area(), 0, window.width + kSlack);  // read, but with no weight
  pair_rows(luma, window.width, window.area() + 1, pairs);
  interpolate(pairs, window.size(), block, out, out_stride);
}

}  // namespace mazesolve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazesolve {

HWY_EXPORT(warp);
HWY_EXPORT(find_nearest);

void warp_block(const LumaSource& source, const Footing& footing, std::uint8_t* out,
                std::ptrdiff_t out_stride) {
  HWY_DYNAMIC_DISPATCH(warp)(source, footing, out, out_stride);
}

NearestPixels::NearestPixels(const Block& block, cv::Size size) {
  HWY_DYNAMIC_DISPATCH(find_nearest)(block, size, *this);
}

}  // namespace mazesolve
#endif
