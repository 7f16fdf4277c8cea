// Mazes of the many shapes that people print, draw and build. Lengths are in pitches.
#pragma once

#include <vector>

#include "simulate/maze.hpp"
#include "simulate/training/dice.hpp"

namespace mazesolve::sim {

/// How a maze came to be, which decides how it looks.
enum class Medium {
  kPrint,
  kHand,    ///< pen, pencil, marker or chalk
  kBlocks,  ///< walls as wide as the corridors: pixels, tiles, hedges, bricks
  kTubes,   ///< outlined corridors, which may pass under each other
  kBuilt,   ///< tape or upright walls on a floor
};

struct Layout {
  Medium medium = Medium::kPrint;
  Maze maze;
  cv::Rect2f bounds;
  bool square = false;        ///< its cells are those of a square grid
  bool rectilinear = false;   ///< its walls meet at right angles
  bool narrow_doors = false;  ///< a gap in a wall is then no flaw
  bool free_form = false;     ///< some walls ignore the cells, so `route` may cross them
  float narrowest = 1;     ///< the least distance between two walls that a route may pass between
  std::vector<int> doors;  ///< the outer walls that are open
  int centre = kOutside;   ///< a cell of the room in its middle, if it has one
  float room = 0;          ///< the radius of that
  /// Solid areas that lie among its corridors, as closed loops.
  std::vector<Line> islands;
  std::vector<cv::Rect2f> bays;  ///< open corners with a figure each, in place of doors

  [[nodiscard]] std::vector<Line> outer_walls() const;
  /// The unit vector that leads out through an outer wall.
  [[nodiscard]] cv::Point2f outward(int wall) const;
  /// Through the middles of the doors between two cells.
  [[nodiscard]] Line route(int from, int to) const;
};

/// About `cells` corridors across, and with this many doors. It may take the shape of `silhouette`,
/// a coverage that can be empty.
Layout draw_layout(Medium medium, int cells, int doors, const cv::Mat1b& silhouette, Dice& dice);

}  // namespace mazesolve::sim
