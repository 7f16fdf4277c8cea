// All that is round a maze: the room, the desk, the page and what else is printed on it.
#pragma once

#include "simulate/training/canvas.hpp"

namespace mazesolve::sim {

/// Fills the picture with a desk, a floor or a room, and the things in it.
void paint_background(Canvas& canvas);

/// A mat or another page, for `page` to lie on.
void paint_mat(const cv::Rect2f& page, Canvas& canvas);

/// Lays a sheet, a card or a board on that. Returns its colour.
Colour paint_page(const cv::Rect2f& page, bool photographed, Canvas& canvas);

/// Titles, pictures, frames and borders between a maze's `bounds` and the edge of its `page`.
void paint_furniture(const cv::Rect2f& bounds, const cv::Rect2f& page, Canvas& canvas);
/// Pictures in the corners of `bounds` that a shaped maze, whose inside is labelled, leaves free.
void paint_corner_figures(const cv::Rect2f& bounds, Canvas& canvas);

}  // namespace mazesolve::sim
