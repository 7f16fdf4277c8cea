// Corridors that are drawn as outlined tubes, and may pass under each other.
#pragma once

#include "simulate/training/walls.hpp"

namespace mazesolve::sim {

/// Paints them, and labels their outlines and the bridges.
void paint_tubes(const Layout& layout, const WallStyle& style, Canvas& canvas);

}  // namespace mazesolve::sim
