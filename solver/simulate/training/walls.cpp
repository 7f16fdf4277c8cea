#include "simulate/training/walls.hpp"

#include <algorithm>

#include "image/imgproc.hpp"
#include "simulate/training/patterns.hpp"
#include "simulate/training/textures.hpp"

namespace mazesolve::sim {
namespace {

/// Pixels. Even a hairline's label closes the way.
constexpr float kThinnestLabel = 1.7F;

std::vector<const Wall*> walls_in_view(const Layout& layout, const Canvas& canvas) {
  std::vector<const Wall*> walls;
  for (const Wall& wall : layout.maze.walls) {
    if (wall.standing && canvas.view.shows(wall.middle(), 2)) walls.push_back(&wall);
  }
  return walls;
}

cv::Mat1b scaled(const cv::Mat1b& coverage, const cv::Mat1f& gain) {
  cv::Mat1b result;
  cv::multiply(coverage, cv::min(gain, 1), result, 1, CV_8U);
  return result;
}

/// The walls with ruled lines. The outer ones may be bolder.
struct RuledWalls {
  RuledWalls(const Layout& layout, const WallStyle& style, Canvas& canvas)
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

  Stencil ink, label, core;
};

/// `ink` with some stretches of wall paled, or with pinholes in them.
cv::Mat1b with_flaws(const cv::Mat1b& ink, const Layout& layout, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const bool pinholes = dice.chance(0.4);
  const double share = dice.log(0.01, 0.08);
  Stencil flaws = canvas.stencil();
  for (const Wall* wall : walls_in_view(layout, canvas)) {
    if (dice.chance(share))
      flaws.disc(wall->middle(),
                 pinholes ? dice.real(0.1, 0.33) * layout.narrowest : dice.real(0.4, 1.1));
  }
  return ink.mul(255 - flaws.coverage() * (pinholes ? 1 : dice.real(0.6, 0.87)), 1. / 255);
}

void paint_printed(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Size size = canvas.view.size;
  const float pitch = pitch_in_pixels(layout, canvas);
  const RuledWalls walls(layout, style, canvas);
  canvas.label(Label::kWall, walls.label);
  cv::Mat1b ink = walls.ink.coverage();
  const bool wide = style.width > 0.14F;
  if (style.width < 0.3F && dice.chance(0.22)) ink = with_flaws(ink, layout, canvas);
  if (dice.chance(0.05)) {  // a glow or a drop shadow
    const cv::Mat1b halo =
        blurred(shifted(ink, dice.jitter(0.05 * pitch)), dice.real(0.05, 0.2) * pitch);
    canvas.fill(halo, any_colour(dice), dice.real(0.3, 0.8));
  }
  const bool blocks = layout.medium == Medium::kBlocks;
  switch (dice.weighted({70, 6, 5, wide ? 12. : 0,
                         blocks ? 25.
                         : wide ? 10.
                                : 0,
                         blocks ? 12. : 0})) {
    case 0:
      canvas.fill(ink, style.ink);
      break;
    case 1:
      canvas.fill(ink, rainbow(size, dice));
      break;
    case 2: {  // worn or streaked
      const cv::Mat1f wear = cloud(size, pitch * dice.log(0.1, 2), dice);
      canvas.fill(scaled(ink, cv::max(wear * 0.35 + 0.8, 0.15)), style.ink);
      break;
    }
    case 3:  // outlined, or hollow
      canvas.fill(ink, style.ink);
      canvas.fill(walls.core,
                  style.width < 0.26F && dice.chance(0.4)
                      ? style.floor
                      : mix(style.ink, colour_on(style.floor, dice), dice.real(0.4, 1)));
      break;
    case 4: {  // hedge or rock, with a ragged edge
      const cv::Mat1f ragged = cloud(size, std::max(1.F, pitch * dice.log(0.05, 0.2)), dice);
      const cv::Mat1f soft = blurred(ink, 0.06F * pitch);
      cv::Mat1f((soft - 128 + ragged * dice.real(0, 35)) * 4 + 128).convertTo(ink, CV_8U);
      const Colour colour = dice.chance(0.5) && brightness(style.floor) > 150
                                ? hsv(dice.real(75, 135), 0.8F, 0.5F)
                                : style.ink;
      canvas.fill(ink, material(size, colour, dice.real(0.1, 0.35), pitch, dice));
      break;
    }
    default:  // bricks or tiles
      canvas.fill(ink, style.ink);
      canvas.fill(ink & draw_pattern(layout.bounds, dice.among({0.17F, 0.25F, 0.5F}), canvas),
                  any_colour(dice), dice.real(0.3, 0.8));
  }
}

/// One stroke of a pen along `line`: its ends fall short or overshoot.
Line pen_stroke(Line line, float slip, float stray, Dice& dice) {
  const cv::Point2f along = (line.back() - line.front()) / length(line);
  const cv::Point2f first = dice.jitter(stray);
  const cv::Point2f last = dice.jitter(stray);
  for (std::size_t i = 0; i < line.size(); ++i) {
    line[i] += first + (last - first) * (static_cast<double>(i) / static_cast<double>(line.size()));
  }
  if (dice.chance(0.2)) line.front() -= along * dice.real(-slip, slip);
  if (dice.chance(0.2)) line.back() += along * dice.real(-slip, slip);
  return line;
}

void paint_drawn(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Size size = canvas.view.size;
  const float pitch = pitch_in_pixels(layout, canvas);
  const int passes = dice.chance(0.22) ? dice.whole(2, 4) : 1;  // gone over, or shaded in
  const float slip = dice.real(0, 0.17) * layout.narrowest;
  const float stray = passes > 1 ? std::max(0.012F, style.width / 4) : dice.real(0, 0.012);
  const float pressure = dice.real(0, 0.3);
  const float nib = passes > 1 ? dice.real(0.25, 0.7) : 1;
  const float outer = dice.chance(0.1) ? std::min(3 * style.width, 0.45F) : 0;
  const cv::Mat1f fading =
      dice.chance(0.15) ? cloud(size, pitch * dice.log(2, 8), dice) : cv::Mat1f();
  Stencil label = canvas.stencil();
  for (int pass = 0; pass < passes; ++pass) {
    Stencil ink = canvas.stencil();
    for (const Wall* wall : walls_in_view(layout, canvas)) {
      const float width = std::max(wall->other == kOutside ? outer : 0, style.width) *
                          (1 + dice.real(-pressure, pressure));
      const Line line = pen_stroke(wall->line, slip, stray, dice);
      ink.polyline(line, width * nib, style.square);
      label.polyline(line, width * nib, style.square, kThinnestLabel);
      if (pass == 0) label.polyline(wall->line, width, style.square, kThinnestLabel);
    }
    if (pass == 0 && dice.chance(0.4)) {
      for (const Line& island : layout.islands) {
        ink.polygon(island);
        label.polygon(island);
      }
    }
    cv::Mat1f flow = cloud(size, pitch * dice.log(0.4, 4), dice) * dice.real(0, 0.2) + 0.9;
    flow += cloud(size, dice.log(1, 2.5), dice) * dice.real(0, 0.2);
    if (!fading.empty()) flow = flow.mul(cv::max(cv::min(fading * 0.4 + 0.8, 1), 0.3));
    canvas.fill(scaled(ink.coverage(), cv::max(flow, 0.25)), style.ink);
  }
  canvas.label(Label::kWall, label);
}

/// Tape, or walls that rise toward the camera and show their sides.
void paint_built(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Size size = canvas.view.size;
  const float pitch = pitch_in_pixels(layout, canvas);
  const RuledWalls walls(layout, style, canvas);
  const bool like_floor = cv::norm(cv::Vec3f(style.ink) - cv::Vec3f(style.floor)) < 60;
  cv::Mat1b top = walls.ink.coverage();
  cv::Mat1b label = walls.label.coverage().clone();
  if (like_floor || dice.chance(0.65)) {
    // Each top lies this far from its foot, away from the point below the camera.
    const float lean = (layout.narrowest - style.width) * pitch * dice.real(0.08, 0.5);
    const cv::Point2f below =
        canvas.view(centre_of(layout.bounds) + dice.jitter(0.25 * layout.bounds.width));
    const float growth = lean / (0.75F * layout.bounds.width * pitch);
    const cv::Point2f sun = dice.direction() * (pitch * dice.real(0.02, 0.3));
    canvas.cast_shadow(label | shifted(label, sun / 2) | shifted(label, -sun / 2), sun / 2,
                       pitch * dice.log(0.02, 0.2), dice.real(like_floor ? 0.25 : 0.05, 0.6));
    const Colour side = dice.chance(0.6) ? Colour(style.ink * dice.real(0.5, 1))
                                         : mix(style.floor, any_colour(dice), dice.real(0.3, 1));
    const cv::Mat1b lit = shifted(label, sun * (1.5F / length(sun)));
    const int steps = std::min(cvCeil(lean), 8);
    for (int step = 0; step <= steps; ++step) {
      const float gain = growth * static_cast<float>(step) / static_cast<float>(steps);
      const cv::Matx23f rise(1 + gain, 0, -gain * below.x, 0, 1 + gain, -gain * below.y);
      cv::Mat1b layer;
      cv::warpAffine(walls.label.coverage(), layer, rise, size);
      label = cv::max(label, layer);
      top = cv::Mat1b();
      cv::warpAffine(walls.ink.coverage(), top, rise, size);
      canvas.fill(step < steps ? layer : top, side);
      cv::warpAffine(lit, layer, rise, size);
      canvas.fill(top & layer, Colour(), 0.25F);
    }
  }
  canvas.fill(top, material(size, style.ink, dice.log(0.01, 0.15), pitch, dice));
  if (style.width > 0.25F && dice.chance(0.6)) {  // studs or joints
    const cv::Mat1b studs = draw_pattern(padded(layout.bounds, 0.25F), 0.25F, canvas) &
                            (dice.chance(0.5) ? top : canvas.label(Label::kInside));
    canvas.fill(studs, Colour(), dice.real(0.1, 0.5));
    canvas.fill(shifted(studs, dice.direction() * (0.04F * pitch)), Colour::all(255),
                dice.real(0.05, 0.3));
  }
  canvas.label(Label::kWall) |= label;
}

/// The corridors as outlined tubes. Some pass under a straight stretch of another.
void paint_tubes(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const Maze& maze = layout.maze;
  const float bore = dice.real(0.5, 0.86 - 2 * style.width);
  const double crossings = dice.chance(0.65) ? dice.real(0.3, 1) : 0;
  const auto walls_of = maze.inner_walls_by_cell();
  std::array<std::vector<Line>, 2> levels;  // under, then over
  std::vector<bool> taken(maze.cells.size());
  for (int cell = 0; cell < std::ssize(maze.cells); ++cell) {
    if (!canvas.view.shows(maze.cells[cell], 2)) continue;
    std::vector<int> beside;
    for (const int index : walls_of[cell]) {
      const Wall& wall = maze.walls[index];
      if (wall.standing) beside.push_back(wall.beyond(cell));
      if (!wall.standing) levels[1].push_back({maze.cells[cell], wall.middle()});
    }
    const bool straight = walls_of[cell].size() == 4 && beside.size() == 2 &&
                          distance(maze.cells[beside[0]], maze.cells[beside[1]]) > 1.9F;
    if (!straight || taken[cell] || !dice.chance(crossings)) continue;
    taken[beside[0]] = taken[beside[1]] = true;
    levels[0].push_back({maze.cells[beside[0]], maze.cells[beside[1]]});
    for (const int end : beside) {  // its mouths join the corridors at either end
      levels[1].push_back(
          {maze.cells[end], maze.cells[end] + (maze.cells[cell] - maze.cells[end]) * 0.01});
    }
    canvas.label(Label::kBridge, canvas.stencil().disc(maze.cells[cell], 1));
  }
  for (const int door : layout.doors) {
    levels[1].push_back(
        {maze.cells[maze.walls[door].cell], maze.walls[door].middle() + layout.outward(door)});
  }
  const auto tubes = [&](int level, float width) {
    Stencil stencil = canvas.stencil();
    for (const Line& line : levels.at(level)) stencil.polyline(line, width, style.square);
    return stencil.coverage();
  };
  // The passages beneath are cut by the bridges alone.
  const cv::Mat1b deck = blurred(canvas.label(Label::kBridge), 0.5F) > 0;
  const auto outline = [&](float line) {
    const cv::Mat1b upper = tubes(1, bore + 2 * line);
    const cv::Mat1b under = tubes(0, bore) - (upper & deck);
    return cv::Mat1b((cv::max(upper, tubes(0, bore + 2 * line)) - cv::max(tubes(1, bore), under)) &
                     canvas.label(Label::kInside));
  };
  canvas.fill(outline(style.width), style.ink);
  canvas.label(Label::kWall) |=
      outline(std::max(style.width, kThinnestLabel / pitch_in_pixels(layout, canvas)));
}

}  // namespace

float pitch_in_pixels(const Layout& layout, const Canvas& canvas) {
  return canvas.view.scale_at(centre_of(layout.bounds));
}

WallStyle draw_wall_style(const Layout& layout, const Colour& ground, Canvas& canvas) {
  Dice& dice = canvas.dice;
  WallStyle style{
      .ink = {}, .floor = ground, .ground = ground, .square = layout.square && dice.chance(0.75)};
  const bool built = layout.medium == Medium::kBuilt;
  if (dice.chance(built                              ? 0.5
                  : layout.medium == Medium::kBlocks ? 0.25
                  : layout.medium == Medium::kPrint  ? 0.07
                                                     : 0)) {
    style.floor = built && dice.chance(0.4) ? wood_colour(dice)
                  : dice.chance(0.5)        ? paper_colour(dice)
                                            : any_colour(dice);
  }
  style.ink = built && dice.chance(0.35) ? colour_on(style.floor, dice) : ink_on(style.floor, dice);
  // Pitches: a line that has a quarter of a pixel's ink.
  const float hairline = std::min(0.25F / pitch_in_pixels(layout, canvas), 0.1F);
  switch (layout.medium) {
    case Medium::kPrint:
      style.width =
          dice.chance(0.75) ? dice.log(std::max(0.025F, hairline), 0.25) : dice.real(0.2, 0.46);
      break;
    case Medium::kHand:
      style.width =
          dice.chance(0.8) ? dice.log(std::max(0.018F, hairline), 0.25) : dice.real(0.2, 0.5);
      style.square = dice.chance(0.15);
      break;
    case Medium::kBlocks:
      style.width = dice.chance(0.6) ? 0.5F : dice.real(0.4, 0.7);
      style.square = dice.chance(0.85);
      break;
    case Medium::kTubes:
      style.width = dice.real(0.04, 0.14);
      style.square = dice.chance(0.4);
      return style;
    case Medium::kBuilt:
      style.width =
          dice.chance(0.8) ? dice.log(std::max(0.03F, hairline), 0.28) : dice.real(0.3, 0.55);
      if (dice.chance(0.18)) style.ink = style.floor * dice.real(0.85, 1.2);
  }
  style.width =
      std::min(style.width, layout.medium == Medium::kBlocks ? 1 : 0.52F * layout.narrowest);
  // A thin line has too few pixels to show by its hue alone.
  const auto contrast = [&] { return std::abs(brightness(style.ink) - brightness(style.floor)); };
  if (style.width * pitch_in_pixels(layout, canvas) < 2.2F && contrast() < 50 && !built) {
    style.ink = mix(style.ink, Colour::all(brightness(style.floor) > 105 ? 0 : 255), 0.6F);
  }
  // Where wall and floor are alike in width, only the outline tells them apart. In a maze too large
  // for that, dark is wall.
  if (style.width > (layout.square ? 0.38F : 0.4F * layout.narrowest) &&
      layout.bounds.width > (built ? 9 : dice.among({0, 0, 12})) &&
      brightness(style.ink) > brightness(style.floor)) {
    std::swap(style.ink, style.floor);
  }
  if (style.width * pitch_in_pixels(layout, canvas) > 1 && !built && contrast() > 130 &&
      dice.chance(0.18)) {
    style.ink = mix(style.ink, style.floor, dice.real(0.2, 0.65));
  }
  return style;
}

void paint_walls(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  switch (layout.medium) {
    case Medium::kHand:
      paint_drawn(layout, style, canvas);
      break;
    case Medium::kBuilt:
      paint_built(layout, style, canvas);
      break;
    case Medium::kTubes:
      paint_tubes(layout, style, canvas);
      break;
    default:
      paint_printed(layout, style, canvas);
  }
  canvas.label(Label::kInside) |= canvas.label(Label::kWall);
  Stencil doors = canvas.stencil();
  for (const Wall& wall : layout.maze.walls) {
    if (wall.other == kOutside && !wall.standing)
      doors.line(wall.middle(), wall.middle(), 0.7F, false, 8);
  }
  canvas.label(Label::kDoor, doors);
}

}  // namespace mazesolve::sim
