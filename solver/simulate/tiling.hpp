// The cells of each shape of maze, with every wall standing. Lengths are in pitches.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "simulate/maze.hpp"

namespace mazesolve::sim {

struct Tiling {
  Line cells;
  std::vector<Wall> walls;
  std::vector<int> rim;  ///< the outer walls, clockwise from the top left or the top
};

/// A square cell for each pixel of `floor` that is set. Its rim is that of the first cell's piece.
Tiling square_tiling(const cv::Mat1b& floor);
Tiling hexagonal_tiling(int cells);
/// One large triangle of `rows` rows.
Tiling triangular_tiling(int rows);
/// Rings round a centre cell that is two pitches wide.
Tiling circular_tiling(int cells);

}  // namespace mazesolve::sim
