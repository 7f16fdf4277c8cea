#include "image/luma.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <type_traits>

#include "image/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/luma.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazesolve::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using std::ptrdiff_t;
using std::uint16_t;
using std::uint8_t;

constexpr hn::ScalableTag<uint8_t> kBytes;
constexpr hn::ScalableTag<uint16_t> kWords;
constexpr hn::ScalableTag<std::int16_t> kShorts;
constexpr hn::ScalableTag<std::uint32_t> kQuads;
constexpr hn::Half<hn::ScalableTag<uint8_t>> kHalfBytes;
using Bytes = hn::Vec<decltype(kBytes)>;
using Words = hn::Vec<decltype(kWords)>;
constexpr int kStep = static_cast<int>(hn::MaxLanes(kWords));  // values handled at once
constexpr int kHeld = 4096;  // values between one pass and the next; they stay in the nearest cache

HWY_INLINE Words words_at(const uint8_t* bytes) {
  return hn::BitCast(kWords, hn::LoadU(kBytes, bytes));
}

HWY_INLINE Words low_bytes(Words pairs) {
  return hn::And(pairs, hn::Set(kWords, 255));
}

/// The means of neighbouring lanes.
HWY_INLINE Words halved(Words left, Words right) {
  return hn::AverageRound(hn::ConcatEven(kWords, right, left), hn::ConcatOdd(kWords, right, left));
}

// A layout reads `kStep` values at once: the luma of as many `pixels`, or the means of as many
// `squares` of two pixels in each of two rows. Both are in quarters of a level of the frame's
// range.

struct Planar {
  static HWY_INLINE Words pixels(const uint8_t* at) {
    return hn::ShiftLeft<2>(hn::PromoteTo(kWords, hn::LoadU(kHalfBytes, at)));
  }
  static HWY_INLINE Words squares(const uint8_t* upper, const uint8_t* lower) {
    const Words first = words_at(upper);
    const Words second = words_at(lower);
    return hn::Add(hn::Add(low_bytes(first), hn::ShiftRight<8>(first)),
                   hn::Add(low_bytes(second), hn::ShiftRight<8>(second)));
  }
};

/// Luma is every other byte.
struct Interleaved {
  static HWY_INLINE Words pixels(const uint8_t* at) {
    return hn::ShiftLeft<2>(low_bytes(words_at(at)));
  }
  static HWY_INLINE Words squares(const uint8_t* upper, const uint8_t* lower) {
    const auto columns = [&](int byte) HWY_ATTR {
      return hn::ShiftLeft<1>(
          hn::Add(low_bytes(words_at(upper + byte)), low_bytes(words_at(lower + byte))));
    };
    return halved(columns(0), columns(2 * kStep));
  }
};

/// Pixels of three or four bytes, which are weighed. One of four may be alpha.
template <int kSize>
class Weighed {
 public:
  explicit Weighed(const LumaSource& source)
      : white_(hn::Set(kWords, static_cast<uint16_t>(source.white()))),
        alpha_byte_(kSize == 4 ? source.alpha_byte : -1) {
    for (int i = 0; i < 4; ++i) {
      weights_[i] = hn::Set(kWords, static_cast<uint16_t>(source.weights[i]));
    }
  }

  HWY_INLINE Words pixels(const uint8_t* at) const {
    const Pairs pairs = pairs_of(load(at, 0), load(at, 1));
    const Words luma = weigh(pairs);
    if (alpha_byte_ < 0) return in_quarters(luma);
    const Words opacity = alpha_of(pairs);
    const Words cover = hn::Add(opacity, hn::ShiftRight<7>(opacity));  // in 256ths
    const Words level = hn::ShiftRight<8>(hn::Add(luma, hn::Set(kWords, 128)));
    return in_quarters(
        hn::Add(hn::Mul(level, cover), hn::Mul(white_, hn::Sub(hn::Set(kWords, 256), cover))));
  }

  /// Bytes are averaged first, so that only a quarter as many are weighed.
  HWY_INLINE Words squares(const uint8_t* upper, const uint8_t* lower) const {
    const auto means = [&](int part) HWY_ATTR {
      // Inverted, the second mean rounds down where the first has rounded up.
      const auto inverted = [&](int i) HWY_ATTR {
        return hn::BitCast(kQuads, hn::Not(hn::AverageRound(load(upper, i), load(lower, i))));
      };
      const auto left = inverted(part);
      const auto right = inverted(part + 1);
      return hn::Not(hn::AverageRound(hn::BitCast(kBytes, hn::ConcatEven(kQuads, right, left)),
                                      hn::BitCast(kBytes, hn::ConcatOdd(kQuads, right, left))));
    };
    const Pairs pairs = pairs_of(means(0), means(2));
    if (alpha_byte_ < 0 || hn::AllTrue(kWords, hn::Eq(alpha_of(pairs), hn::Set(kWords, 255)))) {
      return in_quarters(weigh(pairs));
    }
    constexpr int kNext = kStep * kSize;  // the colour of what is transparent must not count
    return halved(hn::AverageRound(pixels(upper), pixels(lower)),
                  hn::AverageRound(pixels(upper + kNext), pixels(lower + kNext)));
  }

 private:
  struct Pairs {
    Words front, back;  ///< each pixel's bytes 0 and 1; and 2 and 3
  };

  /// The `part`th vector of pixels from `at`, each in four bytes.
  template <class Tag = decltype(kBytes)>
  static HWY_INLINE Bytes load(const uint8_t* at, int part) {
    at += part * kStep / 2 * kSize;
    if constexpr (kSize == 4) return hn::LoadU(kBytes, at);
    alignas(16) static constexpr uint8_t kSpread[16] = {0, 1, 2, 2, 3, 4,  5,  5,
                                                        6, 7, 8, 8, 9, 10, 11, 11};
    if constexpr (hn::MaxLanes(Tag()) == sizeof kSpread) {
      return hn::TableLookupBytes(hn::LoadU(Tag(), at), hn::LoadDup128(Tag(), kSpread));
    } else {
      const hn::Half<std::remove_const_t<Tag>> half;
      return hn::TableLookupBytes(
          hn::Combine(Tag(), hn::LoadU(half, at + 4 * kSize), hn::LoadU(half, at)),
          hn::LoadDup128(Tag(), kSpread));
    }
  }

  static HWY_INLINE Pairs pairs_of(Bytes first, Bytes second) {
    const Words left = hn::BitCast(kWords, first);
    const Words right = hn::BitCast(kWords, second);
    return {hn::ConcatEven(kWords, right, left), hn::ConcatOdd(kWords, right, left)};
  }

  /// In 256ths of a level.
  HWY_INLINE Words weigh(const Pairs& pairs) const {
    return hn::Add(hn::Add(hn::Mul(low_bytes(pairs.front), weights_[0]),
                           hn::Mul(hn::ShiftRight<8>(pairs.front), weights_[1])),
                   hn::Add(hn::Mul(low_bytes(pairs.back), weights_[2]),
                           hn::Mul(hn::ShiftRight<8>(pairs.back), weights_[3])));
  }

  static HWY_INLINE Words in_quarters(Words in_256ths) {
    return hn::ShiftRight<6>(hn::Add(in_256ths, hn::Set(kWords, 32)));
  }

  HWY_INLINE Words alpha_of(const Pairs& pairs) const {
    return low_bytes(
        hn::ShiftRightSame(alpha_byte_ < 2 ? pairs.front : pairs.back, 8 * (alpha_byte_ % 2)));
  }

  Words weights_[4];
  Words white_;
  int alpha_byte_;
};

/// The mean luma of a few pixels, in 64ths of a level: for row ends and for layouts that are rare.
HWY_NOINLINE uint16_t plain_mean(const LumaSource& source, cv::Rect pixels, int row_step) {
  const Image& frame = source.frame;
  int sum = 0;  // in 256ths
  for (int y = pixels.y; y < pixels.br().y; y += row_step) {
    for (int x = pixels.x; x < pixels.br().x; ++x) {
      const auto level = [&](int channel) { return *address_of(frame.channels[channel], x, y); };
      const int luma =
          frame.model == ColorModel::kRgb
              ? level(0) * kLumaWeights[0] + level(1) * kLumaWeights[1] + level(2) * kLumaWeights[2]
              : level(0) * 256;
      const int cover =
          frame.alpha.data == nullptr ? 256 : cover_of(*address_of(frame.alpha, x, y));
      sum += luma * cover / 256 + source.white() * (256 - cover);
    }
  }
  return static_cast<uint16_t>(sum * row_step / (4 * pixels.area()));
}

/// Writes the means of `kSpan` columns of the rows that each shrunk row of `area` stands for, in
/// 64ths of a level, row after row.
template <int kSpan, class Layout>
void average_rows(const LumaSource& source, const Layout layout, int factor, cv::Rect area,
                  uint16_t* HWY_RESTRICT means) {
  const int left = area.x * factor;
  const int count = area.width * factor / kSpan;
  const int readable = std::min(count, (source.vector_width - left) / kSpan);
  const int whole = readable < kStep ? 0 : readable;
  const int row_step = source.row_step(factor);
  const int pairs = std::max(factor / row_step / 2, 1);
  const int to_64ths = 4 - std::countr_zero(static_cast<unsigned>(pairs));
  const Channel pixels = source.pixels;
  const ptrdiff_t down = pixels.row_stride * row_step;
  for (int y = area.y * factor; y < area.br().y * factor; y += factor, means += count) {
    const uint8_t* row = address_of(pixels, left, y);
    for (int next = 0; next < whole; next += kStep) {
      const ptrdiff_t x = std::min(next, whole - kStep);  // the last overlaps the one before it
      const uint8_t* at = row + x * kSpan * pixels.pixel_stride;
      Words sum = kSpan == 1 ? layout.pixels(at) : layout.squares(at, at + down);
      for (int pair = 1; kSpan > 1 && pair < pairs; ++pair) {
        at += 2 * down;
        sum = hn::Add(sum, layout.squares(at, at + down));
      }
      hn::StoreU(hn::ShiftLeftSame(sum, to_64ths), kWords, means + x);
    }
    for (int x = whole; x < count; ++x) {
      means[x] = plain_mean(source, {left + x * kSpan, y, kSpan, factor}, row_step);
    }
  }
}

template <int kSpan>
void average_frame(const LumaSource& source, int factor, cv::Rect area, uint16_t* means) {
  switch (source.pixels.pixel_stride) {
    case 1:
      return average_rows<kSpan>(source, Planar(), factor, area, means);
    case 2:
      return average_rows<kSpan>(source, Interleaved(), factor, area, means);
    case 3:
      return average_rows<kSpan>(source, Weighed<3>(source), factor, area, means);
    default:
      return average_rows<kSpan>(source, Weighed<4>(source), factor, area, means);
  }
}

/// From 64ths of a level of the frame's range to bytes of full range. `means` has a vector to
/// spare.
void write_levels(const LumaSource& source, const uint16_t* means, int count, uint8_t* out) {
  const Words black = hn::Set(kWords, source.limited ? 16 * 64 : 0);
  const auto gain = hn::Set(kShorts, source.limited ? 596 : 512);  // 255/219 or 1, in 512ths
  const auto write = [&](const uint16_t* from, uint8_t* to) HWY_ATTR {
    const auto level = hn::BitCast(kShorts, hn::SaturatedSub(hn::LoadU(kWords, from), black));
    hn::StoreU(hn::DemoteTo(kHalfBytes, hn::MulFixedPoint15(level, gain)), kHalfBytes, to);
  };
  if (count < kStep) {
    uint8_t spare[kStep];
    write(means, spare);
    std::memcpy(out, spare, count);
    return;
  }
  for (int x = 0; x < count - kStep; x += kStep) write(means + x, out + x);
  write(means + count - kStep, out + count - kStep);
}

/// `area` is small enough for its rows' means to be held.
void read_part(const LumaSource& source, int factor, cv::Rect area, uint8_t* out,
               ptrdiff_t out_stride) {
  HWY_ALIGN uint16_t means[kHeld + 2 * kStep];
  (factor == 1 ? average_frame<1> : average_frame<2>)(source, factor, area, means);
  int count = area.area() * std::max(factor / 2, 1);
  std::fill_n(means + count, 2 * kStep, 0);
  for (; count > area.area(); count /= 2) {
    for (int x = 0; x < count; x += 2 * kStep) {
      hn::Store(halved(hn::Load(kWords, means + x), hn::Load(kWords, means + x + kStep)), kWords,
                means + x / 2);
    }
  }
  if (out_stride == area.width) return write_levels(source, means, count, out);
  for (ptrdiff_t y = 0; y < area.height; ++y) {
    write_levels(source, means + y * area.width, area.width, out + y * out_stride);
  }
}

}  // namespace

void read_luma(const LumaSource& source, int factor, cv::Rect area, uint8_t* out,
               ptrdiff_t out_stride) {
  const int most = kHeld >> std::countr_zero(static_cast<unsigned>(std::max(factor / 2, 1)));
  if (area.area() <= most) return read_part(source, factor, area, out, out_stride);
  const cv::Size part(std::min(area.width, most), std::max(most / area.width, 1));
  for (int y = 0; y < area.height; y += part.height) {
    for (int x = 0; x < area.width; x += part.width) {
      read_part(source, factor, cv::Rect(area.tl() + cv::Point(x, y), part) & area,
                out + y * out_stride + x, out_stride);
    }
  }
}

}  // namespace mazesolve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazesolve {

HWY_EXPORT(read_luma);

namespace {

/// The greatest power of two, up to `most`, whose half is no more than `value`; 1 at least.
int doubled_past(float value, int most) {
  int power = 1;
  while (2 * power <= most && value >= static_cast<float>(power)) power *= 2;
  return power;
}

constexpr float kRowsPerLine = 1.5F;  // at least, so that a level line is met wherever it lies
constexpr float kLongestStep = 1.5F;  // pixels; beyond it, samples could step over a hairline

}  // namespace

LumaSource::LumaSource(const Image& image, float line_width)
    : frame(image),
      pixels(image.channels[0]),
      limited(image.model != ColorModel::kRgb && !image.colorimetry.full_range),
      longest_row_step(doubled_past(line_width / kRowsPerLine / 2, kMaxShrink)) {
  const bool rgb = frame.model == ColorModel::kRgb;
  const bool has_alpha = frame.alpha.data != nullptr;
  const std::array<const Channel*, 4> parts{
      frame.channels.data(), rgb ? &frame.channels[1] : nullptr, rgb ? &frame.channels[2] : nullptr,
      has_alpha ? &frame.alpha : nullptr};
  Channel first = pixels;
  for (const Channel* part : parts) {
    if (part != nullptr) first.data = std::min(first.data, part->data, std::less<>());
  }
  const int size = first.pixel_stride;
  if (size > 4 || (has_alpha && size < 4) || (rgb && size < 3)) return;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Channel* part = parts[i];
    if (part == nullptr) continue;
    const std::uintptr_t byte =
        std::bit_cast<std::uintptr_t>(part->data) - std::bit_cast<std::uintptr_t>(first.data);
    if (byte >= static_cast<std::uintptr_t>(size) || part->pixel_stride != size ||
        part->row_stride != first.row_stride) {
      return;
    }
    if (part == &frame.alpha) {
      alpha_byte = static_cast<int>(byte);
    } else {
      weights[byte] += rgb ? kLumaWeights[i] : 256;
    }
  }
  pixels = first;
  // Vectors reach a few bytes past their last sample, and those may not be the frame's.
  vector_width = frame.width - (size == 1 ? 0 : size == 3 ? 2 : 1);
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
  return doubled_past(spacing / kLongestStep, std::min({kMaxShrink, frame.width, frame.height}));
}

}  // namespace mazesolve
#endif
