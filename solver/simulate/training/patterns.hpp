// Regular patterns and print that are no mazes, however like them they look.
#pragma once

#include <string>

#include "simulate/training/canvas.hpp"

namespace mazesolve::sim {

/// The coverage of seams, bricks, holes or studs that repeat every `step` over `box`.
cv::Mat1b draw_pattern(const cv::Rect2f& box, float step, Canvas& canvas);
/// Ruled or squared paper.
void paint_ruling(const cv::Rect2f& box, float step, float opacity, Canvas& canvas);

std::string draw_words(int characters, Dice& dice);
void paint_text(const cv::Rect2f& box, float line_height, const Colour& ink, Canvas& canvas);
/// A square code with a black border, such as robots carry.
void paint_fiducial(cv::Point2f centre, float side, Canvas& canvas);

/// A puzzle grid, a table, a code, a keyboard, a circuit, brickwork, text or scribbles, whose cells
/// are about a page unit wide.
void paint_decoy(const cv::Rect2f& box, Canvas& canvas);

}  // namespace mazesolve::sim
