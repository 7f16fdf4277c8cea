#include "command/page_ink.hpp"

#include <pango/pangocairo.h>

namespace mazesolve::command {
namespace {

void set_color(cairo_t* page, std::uint32_t argb) {
  const auto level = [argb](int shift) { return (argb >> shift & 0xff) / 255.0; };
  cairo_set_source_rgba(page, level(16), level(8), level(0), level(24));
}

}  // namespace

void draw_lines(cairo_t* page, const Lines& lines, double width, std::uint32_t argb) {
  for (const std::vector<cv::Point2f>& line : lines) {
    cairo_new_sub_path(page);
    for (const cv::Point2f point : line) cairo_line_to(page, point.x, point.y);
  }
  set_color(page, argb);
  cairo_set_line_width(page, width);
  cairo_set_line_cap(page, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(page, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke(page);
}

void draw_route(cairo_t* page, const Lines& parts, double width, std::uint32_t argb) {
  constexpr std::uint32_t kStartColor = 0xff00c800;
  constexpr std::uint32_t kGoalColor = 0xffff0000;
  draw_lines(page, parts, width, argb);
  // A disc and a diamond, which differ in black and white too.
  const double end_width = 2.2 * width;
  const cv::Point2f start = parts.front().front();
  draw_lines(page, {{start, start}}, end_width, kStartColor);
  const cv::Point2f goal = parts.back().back();
  set_color(page, kGoalColor);
  const double reach = 0.6 * end_width;
  for (const cv::Point way : {cv::Point(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
    cairo_line_to(page, goal.x + way.x * reach, goal.y + way.y * reach);
  }
  cairo_fill(page);
}

void draw_text(cairo_t* page, const std::string& text, cv::Rect2d box, std::uint32_t argb) {
  g_autoptr(PangoLayout) layout = pango_cairo_create_layout(page);
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans");
  pango_font_description_set_absolute_size(font, box.height * PANGO_SCALE);
  pango_layout_set_font_description(layout, font);
  pango_context_set_round_glyph_positions(pango_layout_get_context(layout), FALSE);
  pango_layout_set_width(layout, pango_units_from_double(box.width));
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  g_autofree gchar* valid = g_utf8_make_valid(text.c_str(), -1);  // a file's name may be any bytes
  pango_layout_set_text(layout, valid, -1);
  set_color(page, argb);
  cairo_move_to(page, box.x, box.y);
  pango_cairo_show_layout(page, layout);
  cairo_new_path(page);
}

}  // namespace mazesolve::command
