// Places that belong to a maze and are nothing like its corridors. Lengths are in pitches.
#pragma once

#include "simulate/training/layout.hpp"

namespace mazesolve::sim {

/// Joins a large room to the `side` of the maze by a neck, as a tail, a fin or a tower is. It
/// becomes the last cell.
void add_lobe(Layout& layout, cv::Point2f side, Dice& dice);

/// Clears two opposite corners for figures, from which several corridors lead in.
void clear_bays(Layout& layout, Dice& dice);

}  // namespace mazesolve::sim
