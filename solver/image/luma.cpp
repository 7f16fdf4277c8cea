#include "image/luma.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>

#include "image/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/luma.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazesolve::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using std::uint16_t;
using std::uint8_t;

constexpr hn::ScalableTag<uint8_t> kBytes;
constexpr hn::ScalableTag<uint16_t> kWords;
constexpr hn::ScalableTag<std::int16_t> kShorts;
constexpr hn::Half<hn::ScalableTag<uint8_t>> kHalfBytes;
using Words = hn::Vec<decltype(kWords)>;
constexpr int kStep = static_cast<int>(hn::MaxLanes(kWords));  // pixels handled at once
constexpr int kRun = 2048;  // frame pixels of a row held at once; they stay in the nearest cache

HWY_INLINE Words words_at(const uint8_t* bytes) {
  return hn::BitCast(kWords, hn::LoadU(kBytes, bytes));
}

HWY_INLINE Words low_bytes(Words pairs) {
  return hn::And(pairs, hn::Set(kWords, 255));
}

HWY_INLINE void store_bytes(Words values, uint8_t* out) {
  hn::StoreU(hn::DemoteTo(kHalfBytes, hn::BitCast(kShorts, values)), kHalfBytes, out);
}

HWY_INLINE Words rounded_256ths(Words values) {
  return hn::ShiftRight<8>(hn::Add(values, hn::Set(kWords, 128)));
}

int white_of(const LumaSource& source) {
  return source.limited ? 235 : 255;
}

/// One pixel's luma in the frame's own range: for row ends and for layouts that are rare.
uint8_t luma_of_pixel(const LumaSource& source, int x, int y) {
  const Image& frame = source.frame;
  int luma = *address_of(frame.channels[0], x, y);
  if (frame.model == ColorModel::kRgb) {
    luma = (luma * kLumaWeights[0] + *address_of(frame.channels[1], x, y) * kLumaWeights[1] +
            *address_of(frame.channels[2], x, y) * kLumaWeights[2] + 128) >>
           8;
  }
  if (frame.alpha.data != nullptr) {
    const int opacity = *address_of(frame.alpha, x, y);
    const int cover = opacity + (opacity >> 7);  // in 256ths
    luma = (luma * cover + white_of(source) * (256 - cover) + 128) >> 8;
  }
  return static_cast<uint8_t>(luma);
}

/// Calls `convert` on whole vectors of `count` pixels; the last overlaps the one before it.
template <class Convert>
HWY_INLINE void convert_run(const uint8_t* pixels, int pixel_stride, int count, uint8_t* out,
                            Convert convert) {
  for (int next = 0; next < count; next += kStep) {
    const std::ptrdiff_t x = std::min(next, count - kStep);
    store_bytes(convert(pixels + x * pixel_stride), out + x);
  }
}

void convert_triples(const LumaSource& source, const uint8_t* pixels, int count, uint8_t* out) {
  const auto weight = [&](int i) HWY_ATTR {
    return hn::Set(kWords, static_cast<uint16_t>(source.weights[i]));
  };
  const Words weights[] = {weight(0), weight(1), weight(2)};
  convert_run(pixels, 3, count, out, [&](const uint8_t* at) HWY_ATTR {
    hn::Vec<decltype(kHalfBytes)> bytes[3];
    hn::LoadInterleaved3(kHalfBytes, at, bytes[0], bytes[1], bytes[2]);
    Words sum = hn::Zero(kWords);
    for (int i = 0; i < 3; ++i) {
      sum = hn::Add(sum, hn::Mul(hn::PromoteTo(kWords, bytes[i]), weights[i]));
    }
    return rounded_256ths(sum);
  });
}

void convert_quads(const LumaSource& source, const uint8_t* pixels, int count, uint8_t* out) {
  const auto weight = [&](int i) HWY_ATTR {
    return hn::Set(kWords, static_cast<uint16_t>(source.weights[i]));
  };
  const Words weights[] = {weight(0), weight(1), weight(2), weight(3)};
  const Words white = hn::Set(kWords, static_cast<uint16_t>(white_of(source)));
  const int alpha_byte = source.alpha_byte;
  convert_run(pixels, 4, count, out, [&](const uint8_t* at) HWY_ATTR {
    const Words left = words_at(at);
    const Words right = words_at(at + sizeof(Words));
    const Words front = hn::ConcatEven(kWords, right, left);  // each pixel's bytes 0 and 1
    const Words back = hn::ConcatOdd(kWords, right, left);
    const Words luma =
        rounded_256ths(hn::Add(hn::Add(hn::Mul(low_bytes(front), weights[0]),
                                       hn::Mul(hn::ShiftRight<8>(front), weights[1])),
                               hn::Add(hn::Mul(low_bytes(back), weights[2]),
                                       hn::Mul(hn::ShiftRight<8>(back), weights[3]))));
    if (alpha_byte < 0) return luma;
    const Words opacity =
        low_bytes(hn::ShiftRightSame(alpha_byte < 2 ? front : back, 8 * (alpha_byte % 2)));
    const Words cover = hn::Add(opacity, hn::ShiftRight<7>(opacity));
    return rounded_256ths(
        hn::Add(hn::Mul(luma, cover), hn::Mul(white, hn::Sub(hn::Set(kWords, 256), cover))));
  });
}

/// Writes `count` pixels of luma, in the frame's own range.
HWY_NOINLINE void convert_row(const LumaSource& source, int x, int y, int count, uint8_t* out) {
  const int stride = source.pixels.pixel_stride;
  const uint8_t* pixels = address_of(source.pixels, x, y);
  // The bytes that follow the samples of a row's last pixel may not be the frame's.
  int whole = source.packed ? std::min(count, source.frame.width - x - (stride > 1 ? 1 : 0)) : 0;
  if (whole < kStep) {
    whole = 0;
  } else if (stride == 1) {
    std::memcpy(out, pixels, whole);
  } else if (stride == 2) {
    convert_run(pixels, 2, whole, out,
                [](const uint8_t* at) HWY_ATTR { return low_bytes(words_at(at)); });
  } else if (stride == 3) {
    convert_triples(source, pixels, whole, out);
  } else {
    convert_quads(source, pixels, whole, out);
  }
  for (int i = whole; i < count; ++i) out[i] = luma_of_pixel(source, x + i, y);
}

/// Turns sums of a fixed number of samples into their full-range mean.
class Averager {
 public:
  Averager(const LumaSource& source, int samples)
      : to_64ths_(6 - std::countr_zero(static_cast<unsigned>(samples))),
        black_(hn::Set(kWords, source.limited ? 16 * 64 : 0)),
        gain_(hn::Set(kShorts, source.limited ? 596 : 512)) {}  // 255/219 or 1, in 512ths

  HWY_INLINE Words operator()(Words sums) const {
    const Words level = hn::SaturatedSub(hn::ShiftLeftSame(sums, to_64ths_), black_);
    return hn::BitCast(kWords, hn::MulFixedPoint15(hn::BitCast(kShorts, level), gain_));
  }

 private:
  int to_64ths_;
  Words black_;
  hn::Vec<decltype(kShorts)> gain_;
};

HWY_INLINE Words pair_sums(const uint8_t* bytes) {
  const Words pairs = words_at(bytes);
  return hn::Add(low_bytes(pairs), hn::ShiftRight<8>(pairs));
}

/// The sums of `width` columns of `rows` rows, scaled to the size of a sum of two columns.
HWY_NOINLINE Words wide_sums(const uint8_t* luma, std::ptrdiff_t stride, int width, int rows) {
  const uint8_t* second_half = luma + kStep * width / 2;
  Words left = hn::Zero(kWords);
  Words right = left;
  if (width > 4) {
    left = wide_sums(luma, stride, width / 2, rows);
    right = wide_sums(second_half, stride, width / 2, rows);
  } else {
    for (int row = 0; row < rows; ++row) {
      left = hn::Add(left, pair_sums(luma + row * stride));
      right = hn::Add(right, pair_sums(second_half + row * stride));
    }
  }
  return hn::AverageRound(hn::ConcatEven(kWords, right, left), hn::ConcatOdd(kWords, right, left));
}

/// Shrinks a strip of at most `kRun` frame pixels' width. `kFactor` is 0 for any from 4 up.
template <int kFactor>
void shrink_strip(const LumaSource& source, int any_factor, cv::Rect area, uint8_t* out,
                  std::ptrdiff_t out_stride) {
  const int factor = kFactor == 0 ? any_factor : kFactor;
  const int row_step = source.row_step(factor);
  const int rows = factor / row_step;
  const Averager mean(source, factor == 1 ? 1 : 2 * rows);
  const bool narrow = area.width < kStep;
  const bool in_place = source.packed && source.pixels.pixel_stride == 1 &&
                        (!narrow || (area.x + kStep) * factor <= source.frame.width);
  const std::ptrdiff_t stride =
      in_place ? source.pixels.row_stride * row_step : std::max(area.width, kStep) * factor;
  uint8_t converted[(kFactor == 0 ? kMaxShrink : kFactor) * kRun];
  if (narrow && !in_place) std::memset(converted, 0, rows * stride);

  for (int y = area.y; y < area.br().y; ++y, out += out_stride) {
    const uint8_t* luma = converted;
    if (in_place) {
      luma = address_of(source.pixels, area.x * factor, y * factor);
    } else {
      for (int row = 0; row < rows; ++row) {
        convert_row(source, area.x * factor, y * factor + row * row_step, area.width * factor,
                    converted + row * stride);
      }
    }
    uint8_t spare[kStep];
    convert_run(luma, factor, std::max(area.width, kStep), narrow ? spare : out,
                [&](const uint8_t* at) HWY_ATTR {
                  if constexpr (kFactor == 1) {
                    return mean(hn::PromoteTo(kWords, hn::LoadU(kHalfBytes, at)));
                  } else if constexpr (kFactor == 2) {
                    return mean(hn::Add(pair_sums(at), pair_sums(at + stride)));
                  } else {
                    return mean(wide_sums(at, stride, factor, rows));
                  }
                });
    if (narrow) std::memcpy(out, spare, area.width);
  }
}

}  // namespace

void read_luma(const LumaSource& source, int factor, cv::Rect area, uint8_t* out,
               std::ptrdiff_t out_stride) {
  const auto shrink = factor == 1   ? shrink_strip<1>
                      : factor == 2 ? shrink_strip<2>
                                    : shrink_strip<0>;
  const int strip = kRun >> std::countr_zero(static_cast<unsigned>(factor));
  for (int x = 0; x < area.width; x += strip) {
    shrink(source, factor, {area.x + x, area.y, std::min(strip, area.width - x), area.height},
           out + x, out_stride);
  }
}

}  // namespace mazesolve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazesolve {

HWY_EXPORT(read_luma);

LumaSource::LumaSource(const Image& image)
    : frame(image),
      pixels(image.channels[0]),
      limited(image.model != ColorModel::kRgb && !image.colorimetry.full_range) {
  const bool rgb = frame.model == ColorModel::kRgb;
  const bool has_alpha = frame.alpha.data != nullptr;
  const std::array<const Channel*, 4> parts{
      frame.channels.data(), rgb ? &frame.channels[1] : nullptr, rgb ? &frame.channels[2] : nullptr,
      has_alpha ? &frame.alpha : nullptr};
  Channel first = pixels;
  for (const Channel* part : parts) {
    if (part != nullptr) first.data = std::min(first.data, part->data, std::less<>());
  }
  packed = first.pixel_stride <= 4 && (!has_alpha || first.pixel_stride == 4);
  for (std::size_t i = 0; i < parts.size() && packed; ++i) {
    const Channel* part = parts[i];
    if (part == nullptr) continue;
    const std::uintptr_t byte =
        std::bit_cast<std::uintptr_t>(part->data) - std::bit_cast<std::uintptr_t>(first.data);
    packed = byte < static_cast<std::uintptr_t>(first.pixel_stride) &&
             part->pixel_stride == first.pixel_stride && part->row_stride == first.row_stride;
    if (!packed) return;
    if (part == &frame.alpha) {
      alpha_byte = static_cast<int>(byte);
    } else {
      weights[byte] += rgb ? kLumaWeights[i] : 256;
    }
  }
  if (packed) pixels = first;
}

void LumaSource::read(int factor, cv::Rect area, std::uint8_t* out,
                      std::ptrdiff_t out_stride) const {
  HWY_DYNAMIC_DISPATCH(read_luma)(*this, factor, area, out, out_stride);
}

void LumaSource::prefetch(int factor, cv::Rect area) const {
  constexpr int kCacheLine = 64;  // bytes
  const int last = (area.width * factor - 1) * pixels.pixel_stride;
  const int step = row_step(factor);
  const std::uint8_t* first = address_of(pixels, area.x * factor, area.y * factor);
  for (int y = 0; y < area.height * factor; y += step) {
    const std::uint8_t* row = first + y * pixels.row_stride;
    for (int byte = 0; byte < last; byte += kCacheLine) __builtin_prefetch(row + byte);
    __builtin_prefetch(row + last);
  }
}

int LumaSource::factor_for(float spacing) const {
  constexpr float kLongestStep =
      1.5F;  // pixels; interpolation could step over a hairline beyond it
  const int most = std::min({kMaxShrink, frame.width, frame.height});
  int factor = 1;
  while (2 * factor <= most && spacing >= kLongestStep * static_cast<float>(factor)) factor *= 2;
  return factor;
}

}  // namespace mazesolve
#endif
