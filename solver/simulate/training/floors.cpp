#include "simulate/training/floors.hpp"

#include <algorithm>
#include <string>

#include "image/imgproc.hpp"
#include "simulate/training/patterns.hpp"
#include "simulate/training/textures.hpp"

namespace mazesolve::sim {
namespace {

/// Digits, dots or shades in every cell.
void decorate_cells(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const int kind = dice.weighted({2, 1, 1});
  const Font& font = dice.among(canvas.assets.fonts);
  const float room = layout.narrowest - style.width;
  const float height = room * dice.real(0.3, 0.5);
  const float share = dice.chance(0.6) ? 1 : dice.real(0.4, 1);
  Stencil ornaments = canvas.stencil();
  for (const cv::Point2f cell : layout.maze.cells) {
    if (!canvas.view.shows(cell, 1) || !dice.chance(share)) continue;
    if (kind == 0)
      ornaments.stamp(lettering(font, std::to_string(dice.whole(0, 99))), {cell, height});
    if (kind == 1) ornaments.disc(cell, height * 0.6F);
    if (kind == 2 && dice.chance(0.5)) ornaments.line(cell, cell + cv::Point2f(0.01F, 0), 1, true);
  }
  canvas.fill(ornaments, ink_on(style.floor, dice),
              kind == 2 ? dice.real(0.03, 0.15) : dice.real(0.4, 1));
}

}  // namespace

void paint_floor(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const float pitch = pitch_in_pixels(layout, canvas);
  const std::vector<Line> rim = layout.outer_walls();
  Stencil inside = canvas.stencil();
  inside.enclosed(rim);
  for (const Line& line : rim) inside.polyline(line, style.width, style.square);
  canvas.label(Label::kInside, inside);
  cv::Mat1b around;
  cv::dilate(inside.coverage() > 0, around, cv::Mat1b(17, 17, 1));
  canvas.label(Label::kPitch).setTo(pitch_level(pitch), around);

  const bool built = layout.medium == Medium::kBuilt;
  if (dice.chance(
          layout.doors.empty() ? 0.13 : 0.05)) {  // the outer wall is a broad band, or the surround
    Stencil band = canvas.stencil();
    band.box(padded(layout.bounds, dice.log(0.4, 3)));
    const bool own_colour = !layout.doors.empty() || dice.chance(0.2);
    canvas.fill(cv::Mat1b(band.coverage() - inside.coverage()),
                own_colour ? colour_on(style.floor, dice) : style.ink);
  }
  const bool own_floor = style.floor != style.ground;
  Stencil base = canvas.stencil();
  base.box(padded(layout.bounds, style.width / 2 + dice.log(0.02, 1)));
  const cv::Mat1b floor = dice.chance(0.6) ? inside.coverage() : base.coverage();
  if (built) {
    if (own_floor)
      canvas.cast_shadow(floor, dice.jitter(0.15 * pitch), 0.1F * pitch, dice.real(0, 0.6));
    canvas.fill(floor, material(canvas.view.size, style.floor, dice.log(0.01, 0.16), pitch, dice));
  } else if (own_floor) {
    canvas.fill(floor, style.floor);
  }
  if (built && dice.chance(0.2)) {  // metal, gloss, or a pool of light
    const cv::Mat1f sheen =
        cloud(canvas.view.size, {pitch * dice.log(0.5, 4), pitch * dice.log(1, 8)}, dice);
    canvas.fill(faded(floor, sheen * 0.6), Colour::all(255), dice.real(0.2, 0.9));
    canvas.fill(faded(floor, sheen * -0.6), Colour(), dice.real(0.1, 0.6));
  }
  if (built && style.width > 0.07F && dice.chance(0.2)) {  // where two boards meet
    const cv::Point2f through = dice.within(layout.bounds);
    const cv::Point2f along =
        cv::Point2f(heading(dice.whole(0, 1) * kTurn / 4 + dice.normal(0.02))) *
        layout.bounds.width;
    Stencil seam = canvas.stencil();
    seam.line(through - along, through + along, style.width * dice.real(0.1, 0.35));
    canvas.fill(cv::Mat1b(seam.coverage() & floor), dice.among({Colour(), wood_colour(dice)}),
                dice.real(0.3, 0.8));
  }
  const bool tiled = built || layout.medium == Medium::kBlocks;
  if (pitch > 5 && dice.chance(tiled ? 0.45 : 0.04)) {
    const float step =
        built ? dice.among({1.F, 1.F, 0.5F, 0.25F, std::max(0.12F, 3 / pitch), dice.log(0.15, 3)})
              : dice.among({0.5F, 0.5F, 1.F});
    const float contrast =
        static_cast<float>(cv::norm(cv::Vec3f(style.ink) - cv::Vec3f(style.floor))) / 440;
    const bool unlike = brightness(style.ink) > brightness(style.floor) + 50;
    canvas.fill(floor & draw_pattern(padded(layout.bounds, built ? 0 : 0.25F), step, canvas),
                unlike || dice.chance(0.7) ? Colour() : Colour::all(255),
                unlike || step < 0.3F ? dice.real(0.2, 0.9)
                                      : contrast * dice.real(0.1, style.width > 0.12F ? 1 : 0.4));
  }
  if (pitch > 8 && layout.medium != Medium::kHand && dice.chance(0.05))
    decorate_cells(layout, style, canvas);
}

}  // namespace mazesolve::sim
