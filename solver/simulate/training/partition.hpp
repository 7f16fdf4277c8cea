// Mazes as people draw and build them without a grid.
#pragma once

#include "simulate/tiling.hpp"
#include "simulate/training/dice.hpp"

namespace mazesolve::sim {

/// A box of about `cells` pitches, divided again and again into corridors and rooms of many widths.
/// Only a door's width of each border is a wall between two cells; the rest has one cell on both
/// sides. It has no `rim`.
Tiling partitioned_tiling(int cells, Dice& dice);

}  // namespace mazesolve::sim
