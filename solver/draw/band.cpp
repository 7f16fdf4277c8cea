#include "draw/band.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "image/luma.hpp"
#include "image/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/band.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazesolve::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int kCoverageBits = std::countr_zero(unsigned{kFullCoverage});

// Raises the coverage of the band's quads from `first` to `last`. A lane is a row.
HWY_INLINE void cover_quads(const Capsule& capsule, const Nib& nib, int top, int first, int last,
                            std::uint32_t* HWY_RESTRICT quads) {
  constexpr float kWhole = 1 << 23;  // added to a level, it leaves that in the float's lowest byte
  const hn::CappedTag<float, kBandRows> floats;
  const hn::RebindToUnsigned<decltype(floats)> words;
  const hn::Repartition<std::uint8_t, decltype(floats)> bytes;
  const cv::Point2f offset = cv::Point2f(cv::Point(first * kQuadWidth, top)) - capsule.centre;
  const float slope = capsule.coverage * nib.slope;
  const auto peak = hn::Set(floats, kWhole + std::floor(slope * nib.reach * nib.reach));
  const auto full = hn::Set(floats, kWhole + capsule.coverage);
  const auto half_length = hn::Set(floats, capsule.half_length);
  for (std::size_t row = 0; row < kBandRows; row += hn::Lanes(floats)) {
    const auto y =
        hn::Add(hn::Iota(floats, 0), hn::Set(floats, offset.y + static_cast<float>(row)));
    auto along = hn::MulAdd(y, hn::Set(floats, capsule.along.y),
                            hn::Set(floats, offset.x * capsule.along.x));
    auto across = hn::MulAdd(y, hn::Set(floats, capsule.across.y),
                             hn::Set(floats, offset.x * capsule.across.x));
    for (int quad = first; quad <= last; ++quad) {
      auto packed = hn::Zero(words);
      for (int column = 0; column < kQuadWidth; ++column) {
        const auto beyond = hn::Max(hn::Sub(hn::Abs(along), half_length), hn::Zero(floats));
        const auto squared = hn::MulAdd(beyond, beyond, hn::Mul(across, across));
        const auto level = hn::Clamp(hn::NegMulAdd(squared, hn::Set(floats, slope), peak),
                                     hn::Set(floats, kWhole), full);
        packed = hn::Or(hn::ShiftRight<8>(packed), hn::ShiftLeft<24>(hn::BitCast(words, level)));
        along = hn::Add(along, hn::Set(floats, capsule.along.x));
        across = hn::Add(across, hn::Set(floats, capsule.across.x));
      }
      std::uint32_t* at = quads + quad * kBandRows + row;
      const auto raised =
          hn::Max(hn::BitCast(bytes, packed), hn::BitCast(bytes, hn::LoadU(words, at)));
      hn::StoreU(hn::BitCast(words, raised), words, at);
    }
  }
}

// Moves a tile's quads into the rows of `Band::coverage`.
HWY_INLINE void unpack_quads(Band& band, int tile) {
  const hn::CappedTag<std::uint32_t, kBandRows> words;
  std::uint32_t* quads = &band.quads[tile * kQuadsPerTile * kBandRows];
  std::array<std::uint32_t, kQuadsPerTile * kBandRows> rows;
  for (std::size_t row = 0; row < kBandRows; row += hn::Lanes(words)) {
    const auto take = [&](int quad) HWY_ATTR {
      const auto taken = hn::LoadU(words, quads + quad * kBandRows + row);
      hn::StoreU(hn::Zero(words), words, quads + quad * kBandRows + row);
      return taken;
    };
    hn::StoreInterleaved4(take(0), take(1), take(2), take(3), words, &rows[row * kQuadsPerTile]);
  }
  std::uint8_t* coverage = &band.coverage[tile * kTileWidth];
  const std::ptrdiff_t stride = band.stride;
  for (int row = 0; row < kBandRows; ++row) {
    std::memcpy(coverage + row * stride, &rows[row * kQuadsPerTile], kTileWidth);
  }
}

template <class Visit>
HWY_INLINE void for_each_touched(const Band& band, Visit visit) {
  for (std::size_t word = 0; word < band.touched.size(); ++word) {
    for (std::uint64_t bits = band.touched[word]; bits != 0; bits &= bits - 1) {
      visit(static_cast<int>(word) * 64 + std::countr_zero(bits));
    }
  }
}

// Marks a tile, and has its pixels fetched while the coverage is still being worked out.
HWY_INLINE void touch(Band& band, int tile) {
  std::uint64_t& word = band.touched[tile / 64];
  const std::uint64_t bit = std::uint64_t{1} << (tile % 64);
  if ((word & bit) != 0) return;
  word |= bit;
  if (band.top + kBandRows > band.frame.height) return;
  for (const Plane& plane : band.planes) {
    const std::uint8_t* first = plane.data + (band.top >> plane.shift_y) * plane.row_stride +
                                static_cast<std::ptrdiff_t>(tile) * plane.bytes;
    for (int row = 0; row < kBandRows >> plane.shift_y; ++row) {
      hwy::Prefetch(first + row * plane.row_stride);
    }
  }
}

void add_capsules(Band& band, std::span<const Capsule> capsules, std::span<const int> chosen,
                  const Nib& nib) {
  constexpr float kHalfBand = (kBandRows - 1) / 2.F;
  const float middle = static_cast<float>(band.top) + kHalfBand;
  for (const int index : chosen) {
    const Capsule& capsule = capsules[index];
    // The part of the line that is within reach of these rows, from its centre.
    const float crossing = (middle - capsule.centre.y) * capsule.run;
    const float spread =
        capsule.run == 0 ? capsule.half_width : (kHalfBand + nib.reach) * std::abs(capsule.run);
    const float from = std::max(crossing - spread, -capsule.half_width) - nib.reach_x;
    const float to = std::min(crossing + spread, capsule.half_width) + nib.reach_x;
    const int left = std::max(static_cast<int>(capsule.centre.x + from + 1), 0);
    const int right = std::min(static_cast<int>(capsule.centre.x + to), band.frame.width - 1);
    if (left > right) continue;
    for (int tile = left / kTileWidth; tile <= right / kTileWidth; ++tile) touch(band, tile);
    cover_quads(capsule, nib, band.top, left / kQuadWidth, right / kQuadWidth, band.quads.data());
  }
  for_each_touched(band, [&](int tile) HWY_ATTR { unpack_quads(band, tile); });
}

// For the frame's right and bottom edges, and for unusual layouts.
void blend_samples(const Band& band, const Channel& channel, int tile, int color) {
  const int last_x = std::min((tile + 1) * kTileWidth, band.frame.width) - 1;
  const int last_row = std::min(kBandRows, band.frame.height - band.top) - 1;
  const int wide = 1 << channel.shift_x;
  const int tall = 1 << channel.shift_y;
  for (int row = 0; row <= last_row; row += tall) {
    const std::uint8_t* upper = &band.coverage[row * band.stride];
    const std::uint8_t* lower = &band.coverage[std::min(row + tall - 1, last_row) * band.stride];
    const auto column = [&](int x) { return (upper[x] + lower[x] + 1) / 2; };
    for (int x = tile * kTileWidth; x <= last_x; x += wide) {
      const int share = (column(x) + column(std::min(x + wide - 1, last_x)) + 1) / 2;
      auto& sample = const_cast<std::uint8_t&>(*address_of(channel, x, band.top + row));
      sample += ((color - sample) * share + kFullCoverage / 2) >> kCoverageBits;
    }
  }
}

template <int kShiftY, int kLanes>
HWY_INLINE void blend_vectors(const Band& band, const Plane& plane, int tile,
                              const Samples& color) {
  const hn::FixedTag<std::uint8_t, kTileWidth> tile_row;
  const hn::CappedTag<std::int16_t, kLanes> words;
  const hn::Rebind<std::uint8_t, decltype(words)> bytes;
  const std::uint8_t* coverage = &band.coverage[static_cast<std::size_t>(tile) * kTileWidth];
  const std::ptrdiff_t stride = band.stride;
  const std::ptrdiff_t row_stride = plane.row_stride;
  const auto palette =
      hn::BitCast(tile_row, hn::Set(hn::Repartition<std::uint32_t, decltype(tile_row)>(),
                                    std::bit_cast<std::uint32_t>(color)));
  std::uint8_t* first = plane.data + (band.top >> kShiftY) * row_stride +
                        static_cast<std::ptrdiff_t>(tile) * plane.bytes;
  for (int byte = 0; byte < plane.bytes; byte += static_cast<int>(hn::Lanes(words))) {
    const auto left = hn::LoadU(bytes, &plane.left[byte]);
    const auto right = hn::LoadU(bytes, &plane.right[byte]);
    const auto target = hn::PromoteTo(
        words, hn::TableLookupBytes(palette, hn::LoadU(bytes, &plane.component[byte])));
    for (int row = 0; row < kBandRows >> kShiftY; ++row) {
      auto covered = hn::LoadU(tile_row, coverage + (row << kShiftY) * stride);
      if constexpr (kShiftY == 1) {
        covered = hn::AverageRound(covered, hn::LoadU(tile_row, coverage + (2 * row + 1) * stride));
      }
      const auto share =
          hn::PromoteTo(words, hn::AverageRound(hn::TableLookupBytesOr0(covered, left),
                                                hn::TableLookupBytesOr0(covered, right)));
      std::uint8_t* at = first + row * row_stride + byte;
      const auto before = hn::PromoteTo(words, hn::LoadU(bytes, at));
      const auto change = hn::ShiftRight<kCoverageBits>(
          hn::Add(hn::Mul(hn::Sub(target, before), share), hn::Set(words, kFullCoverage / 2)));
      hn::StoreU(hn::DemoteTo(bytes, hn::Add(before, change)), bytes, at);
    }
  }
}

HWY_INLINE void blend_tile(const Band& band, int tile, const Samples& color) {
  const Image& frame = band.frame;
  // Not a row's last tile: a plane that begins after a padding byte also ends a byte late.
  if (!band.planes.empty() && (tile + 1) * kTileWidth < frame.width &&
      band.top + kBandRows <= frame.height) {
    for (const Plane& plane : band.planes) {
      if (plane.bytes >= kTileWidth) {
        plane.shift_y == 0 ? blend_vectors<0, kTileWidth>(band, plane, tile, color)
                           : blend_vectors<1, kTileWidth>(band, plane, tile, color);
      } else {
        plane.shift_y == 0 ? blend_vectors<0, kTileWidth / 2>(band, plane, tile, color)
                           : blend_vectors<1, kTileWidth / 2>(band, plane, tile, color);
      }
    }
    return;
  }
  for (int i = 0; i < channel_count(frame); ++i) {
    blend_samples(band, frame.channels.at(i), tile, color.at(i));
  }
  if (frame.alpha.data != nullptr) blend_samples(band, frame.alpha, tile, color.back());
}

void blend_band(Band& band, const Samples& color) {
  for_each_touched(band, [&](int tile) HWY_ATTR {
    blend_tile(band, tile, color);
    std::uint8_t* coverage = &band.coverage[tile * kTileWidth];
    const std::ptrdiff_t stride = band.stride;
    for (int row = 0; row < kBandRows; ++row) std::memset(coverage + row * stride, 0, kTileWidth);
  });
  std::ranges::fill(band.touched, 0);
}

}  // namespace
}  // namespace mazesolve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazesolve {
namespace {

HWY_EXPORT(add_capsules);
HWY_EXPORT(blend_band);

// Adds a channel to the last of `planes` if its samples lie between that one's, or else as a plane
// of its own. Returns whether vectors can reach it.
bool add_channel(const Channel& channel, int component, std::vector<Plane>& planes) {
  const int samples = kTileWidth >> channel.shift_x;
  const int bytes = samples * channel.pixel_stride;
  if (bytes <= 0 || bytes > Plane::kMaxBytes || channel.shift_x > 1 || channel.shift_y > 1 ||
      (bytes > kTileWidth && bytes % kTileWidth != 0)) {
    return false;
  }
  const auto offset = [&] {
    return std::bit_cast<std::uintptr_t>(channel.data) -
           std::bit_cast<std::uintptr_t>(planes.back().data);
  };
  if (planes.empty() || offset() >= static_cast<std::uintptr_t>(channel.pixel_stride) ||
      planes.back().bytes != bytes || planes.back().row_stride != channel.row_stride ||
      planes.back().shift_y != channel.shift_y) {
    planes.push_back({channel.data, channel.row_stride, channel.shift_y, bytes});
    Plane& plane = planes.back();
    plane.left.fill(Plane::kNothing);
    plane.right.fill(Plane::kNothing);
  }
  Plane& plane = planes.back();
  for (int sample = 0; sample < samples; ++sample) {
    const std::size_t byte = offset() + static_cast<std::size_t>(sample) * channel.pixel_stride;
    plane.component.at(byte) = component;
    plane.left.at(byte) = sample << channel.shift_x;
    plane.right.at(byte) = ((sample + 1) << channel.shift_x) - 1;
  }
  return true;
}

}  // namespace

void Band::attach(const Image& target) {
  frame = target;
  const int tiles = (frame.width + kTileWidth - 1) / kTileWidth;
  stride = static_cast<std::ptrdiff_t>(tiles | 1) * kTileWidth;  // odd, to spread over cache sets
  coverage.resize(stride * kBandRows);
  quads.resize(tiles * kQuadsPerTile * kBandRows);
  touched.resize((tiles + 63) / 64);

  std::array<Channel, 4> channels{frame.channels[0], {}, {}, frame.alpha};
  std::copy_n(frame.channels.begin(), channel_count(frame), channels.begin());
  std::array order{0, 1, 2, 3};
  std::ranges::sort(order, {}, [&](int i) { return channels.at(i).data; });
  planes.clear();
  for (const int i : order) {
    if (channels.at(i).data != nullptr && !add_channel(channels.at(i), i, planes)) {
      planes.clear();
      return;
    }
  }
}

void Band::add(std::span<const Capsule> capsules, std::span<const int> chosen, const Nib& nib) {
  HWY_DYNAMIC_DISPATCH(add_capsules)(*this, capsules, chosen, nib);
}

void Band::add(int row, int x, std::span<const std::uint8_t> mask, float strength) {
  const auto gain = static_cast<std::uint16_t>(std::lround(strength * kFullCoverage));
  std::ranges::transform(mask, &coverage[row * stride + x], [gain](std::uint8_t level) {
    return static_cast<std::uint16_t>(level * gain + 128) >> 8;
  });
  const int last = x + static_cast<int>(mask.size()) - 1;
  for (int tile = x / kTileWidth; tile <= last / kTileWidth; ++tile) {
    std::array<std::uint64_t, 2> levels{};
    static_assert(sizeof levels == kTileWidth);
    std::memcpy(levels.data(), &coverage[row * stride + std::ptrdiff_t{tile} * kTileWidth],
                kTileWidth);
    touched[tile / 64] |= static_cast<std::uint64_t>((levels[0] | levels[1]) != 0) << (tile % 64);
  }
}

void Band::blend(const Samples& color) {
  HWY_DYNAMIC_DISPATCH(blend_band)(*this, color);
}

}  // namespace mazesolve
#endif
