// Paints what lies under a maze's walls.
#pragma once

#include "simulate/training/walls.hpp"

namespace mazesolve::sim {

/// Labels the inside and the pitch, and paints the floor with its seams or ornaments.
void paint_floor(const Layout& layout, const WallStyle& style, Canvas& canvas);

}  // namespace mazesolve::sim
