// A maze's walls as ruled lines, which printed and built mazes start from.
#pragma once

#include <vector>

#include "simulate/training/walls.hpp"

namespace mazesolve::sim {

/// Pixels. Even a hairline's label closes the way.
inline constexpr float kThinnestLabel = 1.7F;

std::vector<const Wall*> walls_in_view(const Layout& layout, const Canvas& canvas);

/// The outer ones may be bolder.
struct RuledWalls {
  RuledWalls(const Layout& layout, const WallStyle& style, Canvas& canvas);

  Stencil ink, label;
  Stencil core;  ///< within the outline of wide walls
};

}  // namespace mazesolve::sim
