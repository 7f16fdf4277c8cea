#include "simulate/training/tubes.hpp"

#include <algorithm>
#include <ranges>

#include "simulate/training/ruled_walls.hpp"

namespace mazesolve::sim {
namespace {

/// Their middle lines, in pitches.
struct Tubes {
  std::vector<Line> under, over;
  Line bridges;  ///< elsewhere, tubes that meet are joined
  Line dead_ends;
};

/// The corridors of a square maze. Some pass under a straight stretch of another.
Tubes weave(const Layout& layout, bool arcs, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const Maze& maze = layout.maze;
  const double crossings = dice.chance(0.75) ? dice.real(0.3, 1) : 0;
  const bool long_tunnels = dice.chance(0.6);  // under several corridors in a row
  const auto walls_of = maze.inner_walls_by_cell();
  Tubes tubes;
  std::vector<bool> taken(maze.cells.size());
  for (int cell = 0; cell < std::ssize(maze.cells); ++cell) {
    const cv::Point2f centre = maze.cells[cell];
    if (!canvas.view.shows(centre, 2)) continue;
    std::vector<int> beside;
    Line mouths;
    for (const int index : walls_of[cell]) {
      const Wall& wall = maze.walls[index];
      if (wall.standing) beside.push_back(wall.beyond(cell));
      if (!wall.standing) mouths.push_back(wall.middle());
    }
    if (mouths.size() == 1) tubes.dead_ends.push_back(centre);
    if (arcs && mouths.size() == 2) {
      tubes.over.push_back(rounded(rounded({mouths[0], centre, mouths[1]})));
    } else {
      for (const cv::Point2f mouth : mouths) tubes.over.push_back({centre, mouth});
    }
    const bool straight = walls_of[cell].size() == 4 && beside.size() == 2 &&
                          distance(maze.cells[beside[0]], maze.cells[beside[1]]) > 1.9F;
    if (!straight || taken[cell] || !dice.chance(crossings)) continue;
    taken[beside[0]] = taken[beside[1]] = !long_tunnels;
    tubes.under.push_back({maze.cells[beside[0]], maze.cells[beside[1]]});
    for (const int end : beside)  // its mouths join the corridors at either end
      tubes.over.push_back({maze.cells[end], maze.cells[end] + (centre - maze.cells[end]) * 0.01});
    tubes.bridges.push_back(centre);
  }
  for (const int door : layout.doors) {
    const Wall& wall = maze.walls[door];
    tubes.over.push_back({maze.cells[wall.cell], wall.middle() + layout.outward(door)});
  }
  return tubes;
}

/// Where a tube of one level crosses one of the other, away from their ends.
Line crossings_of(const Tubes& tubes) {
  const auto steps = [](const Line& line) {
    return std::span(line).subspan(2, line.size() - 4) | std::views::pairwise;
  };
  Line found;
  for (const auto& [low, high] : std::views::cartesian_product(tubes.under, tubes.over)) {
    for (const auto& [a, b] : steps(low)) {
      for (const auto& [c, d] : steps(high)) {
        if (std::abs(a.x - c.x) + std::abs(a.y - c.y) < 1 && distance(a, b, c, d) == 0)
          found.push_back(a);
      }
    }
  }
  return found;
}

/// Hoses that wander, and keep clear of each other except to cross.
Tubes tangle(const cv::Rect2f& bounds, Dice& dice) {
  constexpr float kStep = 0.3F;
  constexpr int kOwnTail = 8;  // steps that a hose does not shun
  const cv::Rect2f within = padded(bounds, -1.2F);
  Tubes tubes;
  Line laid;
  const int hoses = dice.whole(1, 4);
  const int stretches = cvCeil(bounds.area() * dice.real(0.04, 0.09) / hoses);
  for (int hose = 0; hose < hoses; ++hose) {
    cv::Point2f at = dice.within(within);
    double course = dice.real(0, kTurn);
    double curvature = 0;
    for (int stretch = 0; stretch < stretches; ++stretch) {
      Line line{at};
      for (int step = dice.whole(15, 35); step > 0; --step) {
        const cv::Point2f ahead = heading(course);
        cv::Point2f push = within.contains(at) ? cv::Point2f() : (centre_of(within) - at) * 9;
        for (std::size_t i = 0; i + kOwnTail < laid.size(); ++i) {
          const cv::Point2f off = at - laid[i];
          if (off.dot(off) < 1.5F) push += off * 0.5F;
        }
        curvature = std::clamp(0.85 * curvature + dice.normal(0.22), -1., 1.);
        course += kStep * std::clamp(curvature + ahead.cross(push), -1.2, 1.2);
        at += ahead * kStep;
        line.push_back(at);
        laid.push_back(at);
      }
      (stretch % 2 == 0 ? tubes.under : tubes.over).push_back(line);
    }
  }
  tubes.bridges = crossings_of(tubes);
  return tubes;
}

}  // namespace

void paint_tubes(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const float widest = 0.92F - 2 * style.width;
  const float bore = dice.real(layout.free_form ? 0.3 : 0.42, widest);
  const bool arcs = !style.square && dice.chance(0.7);
  const float bulb = arcs && dice.chance(0.4) ? widest - bore : 0;
  const Tubes tubes = layout.free_form ? tangle(layout.bounds, dice) : weave(layout, arcs, canvas);
  Stencil bridges = canvas.stencil();
  for (const cv::Point2f bridge : tubes.bridges) bridges.disc(bridge, layout.free_form ? 1.5F : 1);
  canvas.label(Label::kBridge, bridges);
  const cv::Mat1b deck = blurred(bridges.coverage(), 0.5F) > 0;

  const auto coverage = [&](const std::vector<Line>& lines, const Line& ends, float width) {
    Stencil stencil = canvas.stencil();
    for (const Line& line : lines) stencil.polyline(line, width, style.square && !layout.free_form);
    for (const cv::Point2f end : ends) stencil.disc(end, width + bulb);
    return stencil.coverage();
  };
  const auto over = [&](float width) { return coverage(tubes.over, tubes.dead_ends, width); };
  const auto under = [&](float width) { return coverage(tubes.under, {}, width); };
  const auto outline = [&](float line) {
    const cv::Mat1b upper = over(bore + 2 * line);
    const cv::Mat1b floor = cv::max(over(bore), cv::Mat1b(under(bore) - (upper & deck)));
    return cv::Mat1b((cv::max(upper, under(bore + 2 * line)) - floor) &
                     canvas.label(Label::kInside));
  };
  if (dice.chance(0.2)) {  // coloured pipes or roads
    canvas.fill(cv::Mat1b((over(bore) | under(bore)) & canvas.label(Label::kInside)),
                mix(style.floor, vivid_colour(dice), dice.real(0.2, 0.6)));
  }
  canvas.fill(outline(style.width), style.ink);
  canvas.label(Label::kWall) |=
      outline(std::max(style.width, kThinnestLabel / pitch_in_pixels(layout, canvas)));
}

}  // namespace mazesolve::sim
