// The four-connected grid that every classic search runs on, with a cost model built into it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <opencv2/core/mat.hpp>
#include <ranges>
#include <vector>

#include "mask/link.hpp"
#include "mazesolve/settings.hpp"

namespace mazesolve {

/// What a grid is made from. The pictures have the same size, or are empty.
struct Terrain {
  cv::Size size;
  cv::Mat1b closed{};         ///< non-zero where no path may go
  cv::Mat1b tolled{};         ///< non-zero on walls that may be crossed
  cv::Mat1b luma{};           ///< for `Cost::kGradient`
  cv::Mat3b rgb{};            ///< for the colour costs
  cv::Mat1b marks{};          ///< non-zero around the ends' marks, whose colour is no barrier
  std::vector<Link> links{};  ///< through tunnels
};

constexpr bool uses_color(Cost cost) {
  return cost == Cost::kColorStrict || cost == Cost::kColorFuzzy;
}

/// Whether `cost` puts a price on crossing a wall, rather than forbidding it.
constexpr bool crosses_walls(Cost cost) {
  return cost != Cost::kWalls && cost != Cost::kColorStrict;
}

/// A pixel's index in a grid, which has a closed border so that no move needs a bounds check.
using Cell = int;

/// East, south, west and north are 0 to 3.
inline constexpr int kMoves = 4;

struct Grid {
  // The bits of `flags`. Bit `move` is set if the cell may be entered by that move.
  static constexpr std::uint8_t kEnterable = 0x0f;
  static constexpr std::uint8_t kTolled = 0x10;

  explicit Grid(const Terrain& terrain, const Settings& settings = {});

  [[nodiscard]] Cell cell(cv::Point pixel) const {
    return (pixel.y + 1) * flags.cols + pixel.x + 1;
  }
  [[nodiscard]] cv::Point pixel(Cell cell) const {
    return {cell % flags.cols - 1, cell / flags.cols - 1};
  }
  /// The part of a picture with the grid's border that lies within it.
  [[nodiscard]] cv::Rect interior() const { return {1, 1, flags.cols - 2, flags.rows - 2}; }

  [[nodiscard]] bool allows(Cell to, int move) const { return (flags.data[to] >> move & 1) != 0; }

  /// The far mouths of the tunnels that begin at `cell`.
  [[nodiscard]] auto exits_from(Cell cell) const {
    const auto [first, last] = tunnels.equal_range(cell);
    return std::ranges::subrange(first, last) | std::views::values;
  }
  /// The fewest moves between two cells, which is what a tunnel between them costs.
  [[nodiscard]] unsigned moves_between(Cell from, Cell to) const {
    const cv::Point way = pixel(to) - pixel(from);
    return std::abs(way.x) + std::abs(way.y);
  }

  /// The pixels from `root` to `end`, given `parent_of(cell)`: the cell that led to each.
  template <class ParentOf>
  [[nodiscard]] std::vector<cv::Point> retrace(Cell root, Cell end, ParentOf parent_of) const {
    std::vector<cv::Point> chain{pixel(end)};
    while (end != root) {
      end = parent_of(end);
      chain.push_back(pixel(end));
    }
    return {chain.rbegin(), chain.rend()};
  }

  static cv::Point step_of(int move) {
    const int sign = move < 2 ? 1 : -1;
    return move % 2 == 0 ? cv::Point(sign, 0) : cv::Point(0, sign);
  }

  cv::Mat1b flags;
  cv::Mat2w edges;  ///< to the east and to the south; empty if each costs 1, which is the least
  std::array<int, kMoves> offsets;
  std::multimap<Cell, Cell> tunnels;  ///< from each mouth to the other
  bool walled = false;                ///< some cells may be entered from some sides only
  unsigned toll = 0;
  unsigned dearest = 1;       ///< the most that a move or a tunnel costs, with the toll
  unsigned longest_step = 1;  ///< through a tunnel, in moves
};

}  // namespace mazesolve
