#include "simulate/training/attempts.hpp"

#include <algorithm>

#include "simulate/training/textures.hpp"

namespace mazesolve::sim {
namespace {

enum class Tool { kPen, kCrayon, kHighlighter, kDashes, kOverlay, kWallInk };

/// The ways between the ends, whole or in part, and some that go astray.
std::vector<Line> draw_ways(const Layout& layout, const std::vector<int>& cells, Dice& dice) {
  const auto beyond_door = [&](std::size_t end) {
    const int door = layout.doors[end];
    return layout.maze.walls[door].middle() + layout.outward(door) * dice.real(-0.2, 1);
  };
  std::vector<Line> ways;
  for (std::size_t end = 0; end + 1 < std::min<std::size_t>(cells.size(), 4); end += 2) {
    Line way = layout.route(cells[end], cells[end + 1]);
    if (end < layout.doors.size()) way.insert(way.begin(), beyond_door(end));
    if (end + 1 < layout.doors.size()) way.push_back(beyond_door(end + 1));
    ways.push_back(dice.chance(0.6) ? way : first_part(way, length(way) * dice.real(0.15, 1)));
  }
  const bool erring = layout.medium != Medium::kBuilt && dice.chance(0.25);
  for (int count = erring ? dice.whole(1, 2) : 0; count > 0; --count) {
    const int last = static_cast<int>(layout.maze.cells.size()) - 1;
    ways.push_back(first_part(layout.route(cells[0], dice.whole(0, last)), dice.real(5, 40)));
  }
  std::erase_if(ways, [](const Line& way) { return way.size() < 2; });
  return ways;
}

/// Every other piece of `line`, where pieces are about `step` long.
void add_dashes(const Line& line, float step, float width, Stencil& stencil) {
  float along = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const int pieces = cvCeil(4 * distance(line[i - 1], line[i]) / step) + 1;
    const cv::Point2f piece = (line[i] - line[i - 1]) / pieces;
    for (int k = 0; k < pieces; ++k, along += length(piece)) {
      if (cvFloor(along / step) % 2 == 0)
        stencil.line(line[i - 1] + piece * k, line[i - 1] + piece * (k + 1), width);
    }
  }
}

float width_of(Tool tool, float room, const WallStyle& style, Dice& dice) {
  switch (tool) {
    case Tool::kCrayon:
      return room * dice.real(0.12, 0.55);
    case Tool::kHighlighter:
      return room * dice.real(0.4, 1);
    case Tool::kOverlay:
      return room * dice.real(0.15, 0.5);
    case Tool::kWallInk:  // then it is at least plainly thinner than the walls
      return std::min(style.width * dice.real(0.15, 0.55), room / 4);
    default:
      return room * dice.log(0.035, 0.25);
  }
}

Colour colour_of(Tool tool, const WallStyle& style, Dice& dice) {
  if (tool == Tool::kWallInk) return style.ink;
  const bool on_paper = brightness(style.floor) > 150;
  if (on_paper && tool != Tool::kHighlighter && tool != Tool::kOverlay && dice.chance(0.7)) {
    const Colour pencil = Colour::all(dice.whole(70, 170));
    const Colour blue = hsv(dice.real(210, 250), dice.real(0.5, 0.9), dice.real(0.4, 0.8));
    const Colour red = hsv(dice.real(-15, 15), dice.real(0.6, 1), dice.real(0.7, 1));
    return dice.among({pencil, pencil, blue, red});
  }
  return tool == Tool::kHighlighter ? vivid_colour(dice) : colour_on(style.floor, dice);
}

/// In levels, whatever their brightness.
double hue_difference(const Colour& a, const Colour& b) {
  return cv::norm(cv::Vec3f(a) - cv::Vec3f(b) - cv::Vec3f::all(brightness(a) - brightness(b)));
}

}  // namespace

void paint_attempts(const Layout& layout, const WallStyle& style, const std::vector<int>& cells,
                    Canvas& canvas) {
  Dice& dice = canvas.dice;
  const bool built = layout.medium == Medium::kBuilt;
  const float room = layout.narrowest - style.width;
  const float pitch = pitch_in_pixels(layout, canvas);
  const double wall_ink = style.width * pitch < 2 ? 0 : built ? 250 : 12;
  const auto tool = static_cast<Tool>(dice.weighted({45, 20, 8, 7, 12, wall_ink}));
  const Colour colour = colour_of(tool, style, dice);
  // Nobody could tell a line in much the same pen from the walls of a drawing.
  if (layout.medium == Medium::kHand && style.width < 0.15F &&
      hue_difference(colour, style.ink) < 45)
    return;
  const float width = std::max(width_of(tool, room, style, dice), 0.4F / pitch);
  const bool freehand = tool != Tool::kOverlay && dice.chance(0.85);
  const float tremor = freehand ? (room - width) * dice.real(0.02, built ? 0.22 : 0.16) : 0;
  const bool sweeping = layout.square && dice.chance(built ? 0.7 : 0.35);
  Stencil ink = canvas.stencil();
  Stencil casing = canvas.stencil();
  Stencil label = canvas.stencil();
  for (Line& way : draw_ways(layout, cells, dice)) {
    for (cv::Point2f& point : way) point += dice.jitter(tremor);
    if (sweeping && way.size() > 4) {
      for (std::size_t i = 1; i + 1 < way.size(); ++i)
        way[i] = (way[i - 1] + 2 * way[i] + way[i + 1]) / 4;
    }
    if (freehand || sweeping) way = rounded(rounded(way));
    if (tool == Tool::kDashes) {
      add_dashes(way, dice.real(0.12, 0.35), width, ink);
    } else {
      ink.polyline(way, width);
    }
    casing.polyline(way, std::min(1.5F * width, 0.8F * room));
    label.polyline(way, width, false, 4);
  }
  if (tool == Tool::kOverlay && dice.chance(0.7))
    canvas.fill(casing, dice.among({dark_colour(dice), paper_colour(dice)}), dice.real(0.5, 1));
  const float grain = tool == Tool::kCrayon ? dice.real(0, 0.3) : dice.real(0, 0.1);
  const cv::Mat1f flow = cloud(canvas.view.size, dice.log(1, 8), dice) * grain + 0.95;
  canvas.fill(faded(ink.coverage(), flow), colour,
              tool == Tool::kHighlighter ? dice.real(0.25, 0.6) : dice.real(0.75, 1));
  canvas.label(Label::kAttempt, label);
}

}  // namespace mazesolve::sim
