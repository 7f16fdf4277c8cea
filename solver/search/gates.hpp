// The floor as a small graph that is cheap to bring up to date.
//
// The map is cut into tiles of 8x8 pixels. Each run of open pixels across the border of two tiles
// is a *gate*, placed where the run is furthest from the walls. Two gates of a tile are joined if
// its open pixels connect them, so the graph connects exactly what the floor does. A tunnel is
// a gate too, between the tiles that its mouths are in.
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
/// order east, south, west, north, and then some for the mouths of tunnels.
struct Door {
  int tile = 0;
  int slot = 0;
  bool operator==(const Door&) const = default;
};

class GateGraph {
 public:
  static constexpr int kSlotsPerBorder = 4;  ///< eight pixels hold no more runs
  static constexpr int kOwnSlots = 8;        ///< a tile owns its east and south gates
  static constexpr int kBorderSlots = 16;
  static constexpr int kMouthSlots = 8;  ///< no tile has room for as many bridges' sides
  static constexpr int kSlots = kBorderSlots + kMouthSlots;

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

  /// Each tunnel counts as a border with one gate, after those of the tiles.
  [[nodiscard]] std::size_t borders() const {
    return first_tunnel_ / kSlotsPerBorder + tunnels_.size();
  }
  /// That any border has ever had.
  [[nodiscard]] int most_gates() const { return most_gates_; }
  /// Gates are numbered by border and then by slot, and keep their numbers while their border is
  /// unchanged. Negative for the slots that would lie above or left of the first tile, and for
  /// those that no tunnel has.
  [[nodiscard]] int gate(Door door) const {
    if (door.slot < kBorderSlots) [[likely]]
      return door.tile * kOwnSlots + offsets_[door.slot];
    return mouths_.empty() ? -1 : mouths_[door.tile][door.slot - kBorderSlots];
  }
  /// `side` is 0 for the tile to the west or north of the gate, 1 for the other.
  [[nodiscard]] Door door(int gate, int side) const {
    if (gate >= first_tunnel_) [[unlikely]]
      return tunnel_of(gate).doors[side];
    const int slot = gate & (kOwnSlots - 1);
    return {(gate >> 3) + side * (slot < kSlotsPerBorder ? 1 : columns_), slot + side * kOwnSlots};
  }
  [[nodiscard]] int side(Door door) const {
    if (door.slot < kBorderSlots) [[likely]]
      return door.slot >= kOwnSlots ? 1 : 0;
    return tunnel_of(gate(door)).doors[1] == door ? 1 : 0;
  }
  [[nodiscard]] bool exists(Door door) const {
    return (tiles_[door.tile].slots >> door.slot & 1) != 0;
  }
  /// Where in its tile a door lies.
  [[nodiscard]] int square(Door door) const {
    if (door.slot >= kBorderSlots) return tunnel_of(gate(door)).squares[side(door)];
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
    for (const Distance out = toll(from); *row != 0; ++row) {
      const int slot = *row % kSlotRange;
      visit(slot, out + *row / kSlotRange + toll({from.tile, slot}));
    }
  }

 private:
  /// An edge's cost within its tile times `kSlotRange`, plus the slot that it leads to.
  using Packed = std::uint16_t;
  static constexpr unsigned kSlotRange = 32;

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
    unsigned slots : kSlots = 0;   ///< a bit for each that holds a gate
    unsigned row_length : 7 = 0;   ///< never shrinks, so that edits reuse the table
    bool stale : 1 = false;        ///< its table is yet to be rebuilt
  };
  struct TunnelGate {
    std::array<Door, 2> doors;
    std::array<int, 2> squares;
    Distance half_length;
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
    const unsigned pairs = before - (before >> 1 & 0x555555);
    const unsigned fours = (pairs & 0x333333) + (pairs >> 2 & 0x333333);
    return static_cast<int>((((fours + (fours >> 4)) & 0x0F0F0F) * 0x01010101) >> 24);
  }
  static void measure_ways(Board open, const Stop& from, const Stop* to, int count,
                           Distance* costs);

  [[nodiscard]] const TunnelGate& tunnel_of(int gate) const {
    return tunnels_[(gate - first_tunnel_) / kSlotsPerBorder];
  }
  /// From a door to its gate, which for a tunnel is half way through.
  [[nodiscard]] Distance toll(Door door) const {
    if (door.slot < kBorderSlots) [[likely]]
      return 0;
    return tunnel_of(gate(door)).half_length;
  }
  [[nodiscard]] Stop stop(Door door) const;
  void add_tunnel(const Tunnel& tunnel);
  void review_tunnels(const Floor& floor);
  void mark(int tile);
  bool place_gates(const Floor& floor, int tile, cv::Point origin, bool south);
  void join_gates(int tile);

  cv::Size map_size_;
  int columns_;
  int rows_;
  int first_tunnel_;  ///< its gate
  int most_gates_ = 0;
  std::array<int, kBorderSlots> offsets_{};  ///< from a tile's first own gate to each slot's
  std::vector<Tile> tiles_;
  std::vector<Gate> gates_;
  std::vector<TunnelGate> tunnels_;                   ///< as the floor has them
  std::vector<std::array<int, kMouthSlots>> mouths_;  ///< each tile's gates; empty without tunnels
  std::vector<Packed> edges_;
  std::vector<int> changed_;
};

}  // namespace mazesolve
