// The floor as a small graph that is cheap to bring up to date.
//
// The map is cut into tiles of 8x8 pixels. Each run of open pixels across the border of two tiles
// is a *gate*, placed where the run is furthest from the walls. Two gates of a tile are joined if
// its open pixels connect them, so the graph connects exactly what the floor does.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "model/floor.hpp"
#include "search/board.hpp"

namespace mazesolve {

/// Costs are whole numbers, so that a repaired sum is exactly a fresh one.
using Distance = std::uint32_t;
inline constexpr Distance kPixelDistance = 16;
inline constexpr Distance kUnreachable = UINT32_MAX;

/// A gate as seen from one of its two tiles. A tile has four slots on each of its borders, in the
/// order east, south, west, north.
struct Door {
  int tile = 0;
  int slot = 0;
};

class GateGraph {
 public:
  static constexpr int kSlotsPerBorder = 4;  ///< eight pixels hold no more runs
  static constexpr int kOwnSlots = 8;        ///< a tile owns its east and south gates
  static constexpr int kSlots = 16;

  explicit GateGraph(const Floor& floor);

  /// Reads `area` again, and returns the tiles that turn out to differ, valid until the next call.
  std::span<const int> update(const Floor& floor, cv::Rect area);

  [[nodiscard]] cv::Size map_size() const { return map_size_; }
  [[nodiscard]] int tile_at(cv::Point pixel) const {
    return pixel.y / kBoardSide * columns_ + pixel.x / kBoardSide;
  }
  [[nodiscard]] cv::Point origin(int tile) const {
    return cv::Point(tile % columns_, tile / columns_) * kBoardSide;
  }
  [[nodiscard]] Board open(int tile) const { return tiles_[tile].open; }

  [[nodiscard]] std::size_t borders() const { return tiles_.size() * kOwnSlots / kSlotsPerBorder; }
  /// That any border has ever had.
  [[nodiscard]] int most_gates() const { return most_gates_; }
  /// Gates are numbered by border and then by slot, and keep their numbers while their border is
  /// unchanged. Negative for the slots that would lie above or left of the first tile.
  [[nodiscard]] int gate(Door door) const { return door.tile * kOwnSlots + offsets_[door.slot]; }
  /// `side` is 0 for the tile to the west or north of the gate, 1 for the other.
  [[nodiscard]] Door door(int gate, int side) const {
    const int slot = gate & (kOwnSlots - 1);
    return {(gate >> 3) + side * (slot < kSlotsPerBorder ? 1 : columns_), slot + side * kOwnSlots};
  }
  [[nodiscard]] bool exists(Door door) const {
    return (tiles_[door.tile].slots >> door.slot & 1) != 0;
  }
  /// Where in its tile a door lies.
  [[nodiscard]] int square(Door door) const {
    const Border& border = kBorders[door.slot / kSlotsPerBorder];
    return border.square + border.stride * gates_[gate(door)].along;
  }

  /// From an open pixel to each slot of its tile, without leaving the tile.
  [[nodiscard]] std::array<Distance, kSlots> costs_from(cv::Point pixel) const;
  /// Between two open pixels, without leaving the first one's tile.
  [[nodiscard]] Distance cost_within_tile(cv::Point from, cv::Point to) const;

  /// Calls `visit(slot, cost)` for each door of the same tile that `from` is joined to.
  template <typename Visit>
  void for_each_edge(Door from, Visit visit) const {
    const Tile& tile = tiles_[from.tile];
    const Packed* row = &edges_[tile.first_edge + rank(tile.slots, from.slot) * tile.row_length];
    for (; *row != 0; ++row) visit(*row & (kSlots - 1), Distance{*row} >> 4);
  }

 private:
  /// An edge's cost times `kSlots`, plus the slot that it leads to.
  using Packed = std::uint16_t;

  struct Border {
    int square, stride;  ///< its first, and from one to the next
    float x, y;          ///< from a square to the gate beside it
  };
  static constexpr std::array<Border, 4> kBorders{{{kBoardSide - 1, kBoardSide, 0.5F, 0},
                                                   {kBoardSide * (kBoardSide - 1), 1, 0, 0.5F},
                                                   {0, kBoardSide, -0.5F, 0},
                                                   {0, 1, 0, -0.5F}}};

  struct Gate {
    std::uint8_t along = 0;   ///< pixels from the border's top or left end
    std::uint8_t weight = 0;  ///< the cost of a pixel's length here; 0 if the slot is empty
    bool operator==(const Gate&) const = default;
  };
  struct Tile {
    Board open = 0;
    std::uint32_t first_edge = 0;  ///< of a square table: a row for each door, each ended by 0
    std::uint16_t slots = 0;       ///< a bit for each that holds a gate
    std::uint8_t row_length = 0;   ///< never shrinks, so that edits reuse the table
    bool stale = false;            ///< its table is yet to be rebuilt
  };
  /// A place where a way through a tile begins or ends.
  struct Stop {
    int square = 0;
    cv::Point2f at;  ///< within the tile; a gate lies half a pixel beyond its square
    float weight = kPixelDistance;
  };

  /// The number of doors before `slot`.
  static int rank(unsigned slots, int slot) {
    // Without -march, std::popcount is a call into the runtime library.
    const unsigned before = slots & ((1U << slot) - 1);
    const unsigned pairs = before - (before >> 1 & 0x5555);
    return static_cast<int>((((pairs & 0x3333) + (pairs >> 2 & 0x3333)) * 0x1111) >> 12 & 0xF);
  }
  static void measure_ways(Board open, const Stop& from, const Stop* to, int count,
                           Distance* costs);

  [[nodiscard]] Stop stop(Door door) const;
  bool place_gates(const Floor& floor, int tile, cv::Point origin, bool south);
  void join_gates(int tile);

  cv::Size map_size_;
  int columns_;
  int rows_;
  int most_gates_ = 0;
  std::array<int, kSlots> offsets_{};  ///< from a tile's first own gate to each slot's
  std::vector<Tile> tiles_;
  std::vector<Gate> gates_;
  std::vector<Packed> edges_;
  std::vector<int> changed_;
};

}  // namespace mazesolve
