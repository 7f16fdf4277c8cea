// Mazes that are built of tape, wood, card or toy bricks.
#pragma once

#include "simulate/training/walls.hpp"

namespace mazesolve::sim {

/// Paints the box or the gimbal that a built maze may lie in.
void paint_housing(const Layout& layout, const WallStyle& style, Canvas& canvas);

/// Paints and labels tape, or walls that rise toward the camera and show their sides.
void paint_built(const Layout& layout, const WallStyle& style, Canvas& canvas);

}  // namespace mazesolve::sim
