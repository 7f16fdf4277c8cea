// Paints a maze's walls in one of the ways of its medium.
#pragma once

#include "simulate/training/canvas.hpp"
#include "simulate/training/layout.hpp"

namespace mazesolve::sim {

struct WallStyle {
  Colour ink;
  Colour floor;
  Colour ground;        ///< what the maze lies on
  float width = 0.1F;   ///< pitches
  bool square = false;  ///< ends
};

float pitch_in_pixels(const Layout& layout, const Canvas& canvas);

/// A style that shows on a `ground` of that colour, and leaves the corridors open.
WallStyle draw_wall_style(const Layout& layout, const Colour& ground, Canvas& canvas);

/// Paints and labels the walls, the doors and any bridges.
void paint_walls(const Layout& layout, const WallStyle& style, Canvas& canvas);

}  // namespace mazesolve::sim
