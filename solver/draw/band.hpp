// Eight rows of a frame at a time: shapes are gathered as coverage, which stays in the cache, and
// then blended once into the tiles that they touch.
#pragma once

#include <array>
#include <cstdint>
#include <opencv2/core/types.hpp>
#include <span>
#include <vector>

#include "draw/color.hpp"
#include "mazesolve/image.hpp"

namespace mazesolve {

inline constexpr int kBandRows = 8;
inline constexpr int kTileWidth = 16;      ///< pixels: one vector of coverage
inline constexpr int kFullCoverage = 128;  ///< so that coverage times a difference fits in 16 bits

/// Lines are covered four columns at a time, each row's four levels in one 32-bit word.
inline constexpr int kQuadWidth = 4;
inline constexpr int kQuadsPerTile = kTileWidth / kQuadWidth;

/// A straight line with round ends, in frame pixels.
struct Capsule {
  cv::Point2f centre;
  cv::Point2f along, across;  ///< the gradients of the distances from the centre
  float half_length = 0;
  float half_width = 0;     ///< of the line's bounding box, without its thickness
  float run = 0;            ///< the line's change in x for one row down; 0 if it is level
  float coverage = 0;       ///< in its middle
  int top = 0, bottom = 0;  ///< the first and last rows that it covers
};

/// The cross-section that a stroke's capsules share.
struct Nib {
  float reach = 0;    ///< the distance at which coverage ends
  float reach_x = 0;  ///< the same in pixels along a row
  float slope = 0;    ///< the share of coverage that is lost per unit of squared distance
};

/// Channels whose samples are interleaved, and what each byte of a tile's row stands for.
struct Plane {
  static constexpr int kMaxBytes = 4 * kTileWidth;
  static constexpr std::uint8_t kNothing = 0x80;  ///< makes a byte shuffle give 0
  using Table = std::array<std::uint8_t, kMaxBytes>;

  std::uint8_t* data = nullptr;
  std::ptrdiff_t row_stride = 0;
  int shift_y = 0;
  int bytes = 0;          ///< in a tile's row
  Table component{};      ///< the index into `Samples`
  Table left{}, right{};  ///< the tile's columns whose coverage is averaged
};

/// Where a tile may have coverage: a bit for each row, and for each column.
struct TileExtent {
  std::uint16_t rows = 0, columns = 0;
};

struct Band {
  /// Makes ready to draw on `target`.
  void attach(const Image& target);

  /// Sets the coverage to the greatest of those of the `capsules`, which reach into the band.
  void add(std::span<const Capsule* const> capsules, const Nib& nib);
  /// Sets the coverage of one row, from `x` on, to `mask` (0 to 255) times `strength` (0 to 1).
  void add(int row, int x, std::span<const std::uint8_t> mask, float strength);
  /// Blends `color` into the frame by the coverage, and clears that.
  void blend(const Samples& color);

  Image frame;
  int top = 0;  ///< the frame's row at which the band lies: a multiple of `kBandRows`

  std::vector<Plane> planes;  ///< empty if the layout is too unusual for vectors
  std::vector<std::uint8_t> coverage;
  std::ptrdiff_t stride = 0;           ///< of `coverage`
  std::vector<std::uint32_t> quads;    ///< by column, then row
  std::vector<std::uint64_t> touched;  ///< a bit for each tile
  std::vector<TileExtent> extents;     ///< of each tile
};

}  // namespace mazesolve
