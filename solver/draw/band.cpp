#include "draw/band.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "image/channels.hpp"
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
      const auto next_level = [&]() HWY_ATTR {
        const auto beyond = hn::Max(hn::Sub(hn::Abs(along), half_length), hn::Zero(floats));
        const auto squared = hn::MulAdd(beyond, beyond, hn::Mul(across, across));
        along = hn::Add(along, hn::Set(floats, capsule.along.x));
        across = hn::Add(across, hn::Set(floats, capsule.across.x));
        return hn::BitCast(words, hn::Clamp(hn::NegMulAdd(squared, hn::Set(floats, slope), peak),
                                            hn::Set(floats, kWhole), full));
      };
      auto packed = hn::And(next_level(), hn::Set(words, 255));
      packed = hn::Or(packed, hn::ShiftLeft<8>(next_level()));
      packed = hn::Or(packed, hn::ShiftLeft<16>(next_level()));
      packed = hn::Or(packed, hn::ShiftLeft<24>(next_level()));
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

// Bits `first` to `last`.
HWY_INLINE unsigned bits_between(int first, int last) {
  return (2U << last) - (1U << first);
}

// Has the pixels of a part of one tile fetched, while their coverage is still being worked out.
// With a byte or less to a pixel, a tile is blended whole, and its rows are fetched once.
HWY_INLINE void prefetch(const Band& band, cv::Point first, cv::Point last, bool is_new) {
  for (const Plane& plane : band.planes) {
    const std::ptrdiff_t stride = plane.row_stride;
    const std::uint8_t* top = plane.data + (band.top >> plane.shift_y) * stride;
    const int left = first.x * plane.bytes / kTileWidth;
    const int right = last.x * plane.bytes / kTileWidth;
    if (plane.bytes > kTileWidth) {
      for (int row = first.y >> plane.shift_y; row <= last.y >> plane.shift_y; ++row) {
        hwy::Prefetch(top + row * stride + left);
        hwy::Prefetch(top + row * stride + right);
      }
    } else if (is_new) {
      for (int row = 0; row < kBandRows >> plane.shift_y; ++row) {
        hwy::Prefetch(top + row * stride + left);
      }
    }
  }
}

// Notes that the coverage of the band's pixels from `first` to `last` may be raised.
HWY_INLINE void touch(Band& band, cv::Point first, cv::Point last) {
  const bool is_whole = band.top + kBandRows <= band.frame.height;
  const unsigned rows = bits_between(first.y, last.y);
  for (int left = first.x, right = 0; left <= last.x; left = right + 1) {
    right = std::min(last.x, left | (kTileWidth - 1));
    const unsigned tile = static_cast<unsigned>(left) / kTileWidth;
    TileExtent& extent = band.extents[tile];
    if (is_whole) prefetch(band, {left, first.y}, {right, last.y}, extent.rows == 0);
    extent.rows |= rows;
    extent.columns |= bits_between(left & (kTileWidth - 1), right & (kTileWidth - 1));
    band.touched[tile / 64] |= std::uint64_t{1} << (tile % 64);
  }
}

void add_capsules(Band& band, std::span<const Capsule* const> capsules, const Nib& nib) {
  constexpr float kHalfBand = (kBandRows - 1) / 2.F;
  const float middle = static_cast<float>(band.top) + kHalfBand;
  for (const Capsule* pointer : capsules) {
    const Capsule& capsule = *pointer;
    // The part of the line that is within reach of these rows, from its centre.
    const float crossing = (middle - capsule.centre.y) * capsule.run;
    const float spread =
        capsule.run == 0 ? capsule.half_width : (kHalfBand + nib.reach) * std::abs(capsule.run);
    const float from = std::max(crossing - spread, -capsule.half_width) - nib.reach_x;
    const float to = std::min(crossing + spread, capsule.half_width) + nib.reach_x;
    const int left = std::max(static_cast<int>(capsule.centre.x + from + 1), 0);
    const int right = std::min(static_cast<int>(capsule.centre.x + to), band.frame.width - 1);
    if (left > right) continue;
    touch(band, {left, std::max(capsule.top - band.top, 0)},
          {right, std::min(capsule.bottom - band.top, kBandRows - 1)});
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
      std::uint8_t& sample = *address_of(channel, x, band.top + row);
      sample += ((color - sample) * share + kFullCoverage / 2) >> kCoverageBits;
    }
  }
}

// Blends the `span` of bytes in `rows` of a plane's tile.
template <int kShiftY, int kLanes>
HWY_INLINE void blend_vectors(const Band& band, const Plane& plane, int tile, cv::Range rows,
                              cv::Range span, const Samples& color) {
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
  for (int byte = span.start; byte < span.end; byte += static_cast<int>(hn::Lanes(words))) {
    const auto left = hn::LoadU(bytes, &plane.left[byte]);
    const auto right = hn::LoadU(bytes, &plane.right[byte]);
    const auto target = hn::PromoteTo(
        words, hn::TableLookupBytes(palette, hn::LoadU(bytes, &plane.component[byte])));
    for (int row = rows.start; row < rows.end; ++row) {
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

template <int kShiftY>
HWY_INLINE void blend_plane(const Band& band, const Plane& plane, int tile, const Samples& color) {
  const cv::Range all_rows(0, kBandRows >> kShiftY);
  if (plane.bytes < kTileWidth) {
    blend_vectors<kShiftY, kTileWidth / 2>(band, plane, tile, all_rows, {0, plane.bytes}, color);
  } else if (plane.bytes == kTileWidth) {
    blend_vectors<kShiftY, kTileWidth>(band, plane, tile, all_rows, {0, kTileWidth}, color);
  } else {  // with several bytes to a pixel, it pays to leave out what nothing covers
    const auto [rows, columns] = band.extents[tile];
    const int size = plane.bytes / kTileWidth;
    const int last_row = static_cast<int>(std::bit_width(rows)) - 1;
    const cv::Range span(std::countr_zero(columns) * size & -kTileWidth,
                         static_cast<int>(std::bit_width(columns)) * size);
    blend_vectors<kShiftY, kTileWidth>(
        band, plane, tile, {std::countr_zero(rows) >> kShiftY, (last_row >> kShiftY) + 1}, span,
        color);
  }
}

HWY_INLINE void blend_tile(const Band& band, int tile, const Samples& color) {
  const Image& frame = band.frame;
  // Not a row's last tile: a plane that begins after a padding byte also ends a byte late.
  if (!band.planes.empty() && (tile + 1) * kTileWidth < frame.width &&
      band.top + kBandRows <= frame.height) {
    for (const Plane& plane : band.planes) {
      plane.shift_y == 0 ? blend_plane<0>(band, plane, tile, color)
                         : blend_plane<1>(band, plane, tile, color);
    }
    return;
  }
  for_each_channel(frame, [&](const Channel& channel, int i) {
    blend_samples(band, channel, tile, color.at(i));
  });
}

void blend_band(Band& band, const Samples& color) {
  for_each_touched(band, [&](int tile) HWY_ATTR {
    blend_tile(band, tile, color);
    band.extents[tile] = {};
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
  extents.resize(tiles);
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

void Band::add(std::span<const Capsule* const> capsules, const Nib& nib) {
  HWY_DYNAMIC_DISPATCH(add_capsules)(*this, capsules, nib);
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
    const unsigned covered = (levels[0] | levels[1]) != 0 ? 1 : 0;
    touched[tile / 64] |= std::uint64_t{covered} << (tile % 64);
    extents[tile].rows |= covered << row;
    extents[tile].columns |= covered * UINT16_MAX;
  }
}

void Band::blend(const Samples& color) {
  HWY_DYNAMIC_DISPATCH(blend_band)(*this, color);
}

}  // namespace mazesolve
#endif
