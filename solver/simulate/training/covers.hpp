// What comes onto a maze after it is made: lines along it, stains, things, hands and glare.
#pragma once

#include "simulate/training/walls.hpp"

namespace mazesolve::sim {

/// Somebody's line along `route`, or a printed guide line.
void paint_attempt(const Line& route, const Layout& layout, const WallStyle& style, Canvas& canvas);
/// Holes, stickers or prizes in some of the cells.
void paint_things(const Layout& layout, const WallStyle& style, Canvas& canvas);
/// Rings, smudges, specks and watermarks, through which the maze still shows.
void paint_stains(const cv::Rect2f& bounds, Canvas& canvas);
/// A note, a pen, a finger, a hand or another page, which hides what is beneath it.
void paint_cover(const cv::Rect2f& bounds, Canvas& canvas);

}  // namespace mazesolve::sim
