#include "simulate/training/walls.hpp"

#include <algorithm>

#include "image/imgproc.hpp"
#include "simulate/training/built.hpp"
#include "simulate/training/patterns.hpp"
#include "simulate/training/ruled_walls.hpp"
#include "simulate/training/textures.hpp"
#include "simulate/training/tubes.hpp"

namespace mazesolve::sim {
namespace {

/// `ink` with some stretches of wall paled, with pinholes in them, or with a printer's streak or a
/// cracked fold across them.
cv::Mat1b with_flaws(const cv::Mat1b& ink, const Layout& layout, const WallStyle& style,
                     Canvas& canvas) {
  Dice& dice = canvas.dice;
  const int kind = dice.weighted({4.5, layout.narrow_doors ? 0 : 4.5, 1.5});
  const float room = layout.narrowest - style.width;
  const double share = dice.log(0.01, 0.08);
  Stencil flaws = canvas.stencil();
  for (const Wall* wall : walls_in_view(layout, canvas)) {
    if (kind == 2 || !dice.chance(share)) continue;
    // A gap leaves a stub on either side.
    const float gap = std::min(dice.real(0.1, 0.46) * (1 - style.width),
                               0.75F * (length(wall->line) - style.width));
    flaws.disc(wall->middle(), kind == 0 ? dice.real(0.4, 1.1) : std::max(gap, 0.F));
  }
  const cv::Point2f along = dice.among({dice.direction(), {1, 0}}) * (2 * layout.bounds.width);
  for (int streaks = kind == 2 ? dice.whole(1, 3) : 0; streaks > 0; --streaks) {
    const cv::Point2f through = dice.among(layout.maze.cells) + dice.jitter(0.1);
    flaws.line(through - along, through + along, dice.real(0.1, 0.45) * room);
  }
  return ink.mul(255 - flaws.coverage() * (kind == 0 ? dice.real(0.6, 0.87) : 1), 1. / 255);
}

/// Scenery that stands on broad walls, as in a game.
void paint_sprites(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  const double share = canvas.dice.log(0.03, 0.3);
  for (const Wall* wall : walls_in_view(layout, canvas)) {
    if (canvas.dice.chance(share))
      canvas.draw_figure({wall->middle(), style.width * canvas.dice.real(0.8, 1.2)});
  }
}

void paint_printed(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Size size = canvas.view.size;
  const float pitch = pitch_in_pixels(layout, canvas);
  const RuledWalls walls(layout, style, canvas);
  canvas.label(Label::kWall, walls.label);
  cv::Mat1b ink = walls.ink.coverage();
  const bool wide = style.width > 0.14F;
  if (style.width < 0.3F && dice.chance(0.22)) ink = with_flaws(ink, layout, style, canvas);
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
      canvas.fill(faded(ink, cv::max(wear * 0.35 + 0.8, 0.15)), style.ink);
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
    canvas.fill(faded(ink.coverage(), cv::max(flow, 0.25)), style.ink);
  }
  canvas.label(Label::kWall, label);
}

}  // namespace

float pitch_in_pixels(const Layout& layout, const Canvas& canvas) {
  return canvas.view.scale_at(centre_of(layout.bounds));
}

WallStyle draw_wall_style(const Layout& layout, const Colour& ground, Canvas& canvas) {
  Dice& dice = canvas.dice;
  WallStyle style{.ink = {},
                  .floor = ground,
                  .ground = ground,
                  .square = layout.rectilinear && dice.chance(0.75)};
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
          dice.chance(0.76) ? dice.log(std::max(0.022F, hairline), 0.28) : dice.real(0.3, 0.55);
      if (dice.chance(0.18)) style.ink = style.floor * dice.real(0.85, 1.2);
  }
  style.width =
      std::min(style.width, layout.medium == Medium::kBlocks ? 1 : 0.55F * layout.narrowest);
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
      if (layout.medium == Medium::kBlocks && canvas.dice.chance(0.1))
        paint_sprites(layout, style, canvas);
  }
  canvas.label(Label::kInside) |= canvas.label(Label::kWall);
  Stencil doors = canvas.stencil();
  for (const Wall& wall : layout.maze.walls) {
    if (wall.other == kOutside && !wall.standing && layout.bays.empty())
      doors.line(wall.middle(), wall.middle(), 0.7F, false, 8);
  }
  canvas.label(Label::kDoor, doors);
}

}  // namespace mazesolve::sim
