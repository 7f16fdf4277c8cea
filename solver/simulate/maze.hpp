// Generates mazes. A seed gives the same maze on every platform.
#pragma once

#include <algorithm>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "simulate/geometry.hpp"

namespace mazesolve::sim {

enum class Shape {
  kSquare,
  kCircular,
  kHexagonal,
  kTriangular,
  kPercolation,  ///< `percolate`'s pixels as blocks; its ends are always marks
  kEmpty,        ///< a square floor with only the outer wall
  kWeave,        ///< square tubes that pass over and under each other; it has no chamber
  kRoundWeave,   ///< the same with round bends
};

enum class Ends {
  kOpenings,
  kArrows,   ///< two openings, each with an arrow outside it
  kMarks,    ///< a green start and a red goal, inside a closed outer wall
  kChamber,  ///< one opening and a room in the centre
  kNone,     ///< as `kMarks`, but the marks are not drawn
};

inline constexpr int kMinCells = 4;
inline constexpr int kMaxCells = 400;

struct Percolation {
  double wall_chance = 0.6;   ///< that a pixel to the side of the growth becomes wall
  double ahead_ratio = 0.25;  ///< for a pixel straight ahead, as a multiple of that
  bool operator==(const Percolation&) const = default;
};

struct MazeSpec {
  Shape shape = Shape::kSquare;
  int cells = 12;  ///< corridors across
  unsigned seed = 1;
  Ends ends = Ends::kOpenings;
  double loops = 0;  ///< the share of a perfect maze's inner walls that is taken out
  Percolation percolation{};
  bool operator==(const MazeSpec&) const = default;
};

/// Stands for the cell beyond an outer wall, or inside a block.
inline constexpr int kOutside = -1;

/// The border between two cells. Where it does not stand, it is a door.
struct Wall {
  /// All but the first are found only in a weave.
  enum class Kind {
    kPlain,
    kPassage,  ///< a tube was drawn through it
    kPortal,   ///< it is the side of a bridge, and always stands
    kTunnel,   ///< a door between the cells at a tunnel's ends; these are a maze's last walls
  };

  Line line;
  int cell = 0;
  int other = kOutside;
  bool standing = true;
  Kind kind = Kind::kPlain;

  [[nodiscard]] cv::Point2f middle() const;
  /// The cell on the other side from `near`.
  [[nodiscard]] int beyond(int near) const { return near == cell ? other : cell; }
};

/// Lengths are in pitches, the distance from one corridor to the next.
struct Maze {
  cv::Size2f size;  ///< of the bounding rectangle, whose corner is the origin
  Line cells;       ///< their centres
  std::vector<Wall> walls;
  Line blocks;   ///< the centres of solid squares, a pitch wide
  Line outline;  ///< a polygon along the outer wall
  Ends ends = Ends::kOpenings;
  cv::Point2f start, goal;  ///< the middle of an opening, a mark or the chamber

  /// For each cell, the walls and doors that it shares with another.
  [[nodiscard]] std::vector<std::vector<int>> inner_walls_by_cell() const;
};

/// Puts each point of `maze` where `move` says.
template <typename Move>
void move_points(Maze& maze, const Move& move) {
  for (Line* line : {&maze.cells, &maze.blocks, &maze.outline}) {
    std::ranges::transform(*line, line->begin(), move);
  }
  for (Wall& wall : maze.walls) std::ranges::transform(wall.line, wall.line.begin(), move);
  maze.start = move(maze.start);
  maze.goal = move(maze.goal);
}

/// Throws std::invalid_argument if `spec.cells` is outside the limits.
Maze generate(const MazeSpec& spec);

/// The growing-tree method's two chances. With neither it is a depth-first search.
struct Carving {
  double branching = 0;     ///< of going on from any earlier cell, which gives short dead ends
  double straightness = 0;  ///< of going on straight
};

/// Makes one room of the cells on `trail`, and joins every other cell to it by exactly one way.
void carve(Maze& maze, std::vector<int> trail, cv::RNG& random, Carving carving = {});
/// Takes out a `share` of the inner walls.
void open_loops(Maze& maze, double share, cv::RNG& random);

/// Grows floor (255) from `origin`. Each pixel that the growth reaches may become wall (0)
/// instead, and what it never reaches is wall too.
cv::Mat1b percolate(cv::Size size, cv::Point origin, unsigned seed, Percolation chances = {});

}  // namespace mazesolve::sim
