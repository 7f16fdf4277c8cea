// What comes onto a maze after it is made: stains, things, covers and hands.
#pragma once

#include "simulate/training/walls.hpp"

namespace mazesolve::sim {

/// Holes, stickers or prizes in some of the cells.
void paint_things(const Layout& layout, const WallStyle& style, Canvas& canvas);
/// Rings, smudges, specks and watermarks, through which the maze still shows.
void paint_stains(const cv::Rect2f& bounds, Canvas& canvas);
/// A note, a pen, a finger, a hand another page or a damaged part of the frame, which hides what is
/// beneath it.
void paint_cover(const cv::Rect2f& bounds, const Colour& floor, Canvas& canvas);

}  // namespace mazesolve::sim
