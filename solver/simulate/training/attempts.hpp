// Lines along a maze's corridors: somebody's attempt, a printed guide, or a solver's own drawing.
#pragma once

#include "simulate/training/walls.hpp"

namespace mazesolve::sim {

/// `cells` are those of the starts and the goals, in turn.
void paint_attempts(const Layout& layout, const WallStyle& style, const std::vector<int>& cells,
                    Canvas& canvas);

}  // namespace mazesolve::sim
