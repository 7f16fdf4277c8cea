// What is drawn on the pages of a PDF, as lines and text that print sharply.
#pragma once

#include <cairo.h>

#include <cstdint>
#include <opencv2/core/types.hpp>
#include <string>
#include <vector>

namespace mazesolve::command {

using Lines = std::vector<std::vector<cv::Point2f>>;

/// With round ends and corners.
void draw_lines(cairo_t* page, const Lines& lines, double width, std::uint32_t argb);

/// `parts` are the stretches above ground, from start to goal: the gaps show it passing under.
void draw_route(cairo_t* page, const Lines& parts, double width, std::uint32_t argb);

/// `box` gives the top left corner, the length of a line and the size of the type.
void draw_text(cairo_t* page, const std::string& text, cv::Rect2d box, std::uint32_t argb);

}  // namespace mazesolve::command
