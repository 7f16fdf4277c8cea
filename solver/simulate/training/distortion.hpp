// Makes a regular maze as uneven as a drawn or a built one.
#pragma once

#include "simulate/training/layout.hpp"

namespace mazesolve::sim {

/// Spaces, rounds and bends a layout that is `cells` across, as suits its medium.
void distort(Layout& layout, int cells, Dice& dice);

}  // namespace mazesolve::sim
