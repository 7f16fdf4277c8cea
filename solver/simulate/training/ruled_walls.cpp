#include "simulate/training/ruled_walls.hpp"

#include <algorithm>

namespace mazesolve::sim {

std::vector<const Wall*> walls_in_view(const Layout& layout, const Canvas& canvas) {
  std::vector<const Wall*> walls;
  for (const Wall& wall : layout.maze.walls) {
    if (wall.standing && canvas.view.shows(wall.middle(), 2)) walls.push_back(&wall);
  }
  return walls;
}

RuledWalls::RuledWalls(const Layout& layout, const WallStyle& style, Canvas& canvas)
    : ink(canvas.view), label(canvas.view), core(canvas.view) {
  Dice& dice = canvas.dice;
  const float outer = std::min(dice.chance(0.2) ? dice.real(1.3, 3) * style.width : 0, 0.4F);
  // As when a bitmap is scaled, and some lines fall between its pixels.
  const float uneven = dice.chance(0.12) && style.width < 0.2F ? dice.real(0.2, 0.6) : 0;
  const float rim = std::max(dice.real(0.1, 0.3) * style.width, 0.03F);
  for (const Wall* wall : walls_in_view(layout, canvas)) {
    const cv::Point2f middle = wall->middle();
    const float width = std::max(wall->other == kOutside ? outer : 0, style.width) *
                        (1 + uneven * std::sin(7.3F * middle.x + 12.1F * middle.y));
    ink.polyline(wall->line, width, style.square);
    label.polyline(wall->line, width, style.square, kThinnestLabel);
    if (style.width > 0.14F) core.polyline(wall->line, width - 2 * rim, style.square);
  }
  if (layout.medium != Medium::kBlocks && dice.chance(0.5)) return;
  for (const Line& island : layout.islands) {
    for (Stencil* stencil : {&ink, &label, &core}) stencil->polygon(island);
  }
}

}  // namespace mazesolve::sim
