#include "simulate/training/built.hpp"

#include <algorithm>

#include "image/imgproc.hpp"
#include "simulate/training/ruled_walls.hpp"
#include "simulate/training/textures.hpp"

namespace mazesolve::sim {
namespace {

bool are_alike(const Colour& a, const Colour& b) {
  return cv::norm(cv::Vec3f(a) - cv::Vec3f(b)) < 60;
}

/// Takes what stands on the floor to where the camera sees it at some height.
struct Rise {
  cv::Point2f below;  ///< the pixel under the camera, from which all leans away
  float growth = 0;   ///< of a distance from it, at the walls' full height

  [[nodiscard]] cv::Mat1b operator()(const cv::Mat1b& coverage, float height = 1) const {
    const float gain = growth * height;
    cv::Mat1b risen;
    cv::warpAffine(coverage, risen,
                   cv::Matx23f(1 + gain, 0, -gain * below.x, 0, 1 + gain, -gain * below.y),
                   coverage.size());
    return risen;
  }
};

/// Paints and labels the sides of `walls`, which `sun` lights from so many pixels away.
void paint_sides(const cv::Mat1b& walls, const Rise& rise, int steps, cv::Point2f sun,
                 const Colour& colour, Canvas& canvas) {
  const cv::Mat1b shaded = walls & shifted(walls, sun * (1.5F / length(sun)));
  for (int step = 0; step < steps; ++step) {
    const float height = static_cast<float>(step) / static_cast<float>(steps);
    const cv::Mat1b layer = rise(walls, height);
    canvas.fill(layer, colour);
    canvas.fill(rise(shaded, height), Colour(), 0.25F);
    canvas.label(Label::kWall) = cv::max(canvas.label(Label::kWall), layer);
  }
}

/// The studs of toy bricks, so many to a wall's width.
cv::Mat1b draw_studs(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  const float step = style.width / canvas.dice.among({1.F, 2.F, 2.F, 3.F});
  const cv::Rect2f box = padded(layout.bounds, style.width / 2 + 6 * step);
  Stencil studs = canvas.stencil();
  for (int row = 0; row < cvRound(box.height / step); ++row) {
    for (int column = 0; column < cvRound(box.width / step); ++column) {
      const cv::Point2f at =
          box.tl() + (cv::Point2f(cv::Point(column, row)) + cv::Point2f(0.5F, 0.5F)) * step;
      if (canvas.view.shows(at, step)) studs.disc(at, 0.6F * step);
    }
  }
  return studs.coverage();
}

/// Gives `studs` a lit side and a shaded one, where they are on `surface`.
void emboss(const cv::Mat1b& studs, const cv::Mat1b& surface, cv::Point2f sun, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Mat1b beside = shifted(studs, sun * (dice.real(0.7, 1.8) / length(sun)));
  canvas.fill(cv::Mat1b((beside - studs) & surface), Colour(), dice.real(0.15, 0.7));
  canvas.fill(cv::Mat1b((studs - beside) & surface), Colour::all(255), dice.real(0.05, 0.45));
}

/// The walls that are of other stuff than the rest: the outer one, or some of the pieces.
cv::Mat1b draw_odd_walls(const Layout& layout, bool outer, Canvas& canvas) {
  Stencil odd = canvas.stencil();
  for (const Wall* wall : walls_in_view(layout, canvas)) {
    if (outer ? wall->other == kOutside : canvas.dice.chance(0.3))
      odd.polyline(wall->line, 0.6F, true);
  }
  return odd.coverage();
}

}  // namespace

void paint_housing(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const float pitch = pitch_in_pixels(layout, canvas);
  std::vector<float> reaches{style.width / 2 + dice.log(0.05, 0.5)};
  for (int count = dice.whole(1, 4); count > 0; --count)
    reaches.push_back(reaches.back() + dice.log(0.1, 0.9));
  const Colour stuff = dice.among({style.floor, wood_colour(dice), any_colour(dice)});
  std::ranges::reverse(reaches);
  for (const float reach : reaches) {
    Stencil tray = canvas.stencil();
    tray.box(padded(layout.bounds, reach));
    canvas.cast_shadow(tray.coverage(), dice.jitter(0.04 * pitch), dice.real(0.5, 2.5),
                       dice.real(0.2, 1));
    const Colour colour = dice.chance(0.7) ? Colour(stuff * dice.real(0.7, 1.1)) : any_colour(dice);
    canvas.fill(tray, colour);
  }
}

void paint_built(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Size size = canvas.view.size;
  const float pitch = pitch_in_pixels(layout, canvas);
  const RuledWalls walls(layout, style, canvas);
  const cv::Mat1b& feet = walls.label.coverage();
  const cv::Point2f sun = dice.direction() * (pitch * dice.real(0.02, 0.3));
  const bool bricks = style.width > 0.25F && dice.chance(0.7);
  const bool odd_rim = dice.chance(0.3);
  const Colour odd = odd_rim && dice.chance(0.5) ? dice.among({style.floor, wood_colour(dice)})
                                                 : colour_on(style.floor, dice);
  const bool like_floor =
      are_alike(style.ink, style.floor) || (odd_rim && are_alike(odd, style.floor));

  const cv::Mat1b studs = bricks ? draw_studs(layout, style, canvas) : cv::Mat1b();
  if (bricks && dice.chance(0.65)) emboss(studs, canvas.label(Label::kInside), sun, canvas);
  Rise rise;
  if (like_floor || bricks || dice.chance(0.6)) {
    const float lean = (layout.narrowest - style.width) * pitch * dice.real(0.08, 0.55);
    rise = {canvas.view(centre_of(layout.bounds) + dice.jitter(0.25 * layout.bounds.width)),
            lean / (0.75F * layout.bounds.width * pitch)};
    canvas.cast_shadow(feet | shifted(feet, sun / 2) | shifted(feet, -sun / 2), sun / 2,
                       pitch * dice.log(0.02, 0.2), dice.real(like_floor ? 0.25 : 0.05, 0.6));
    const Colour side = bricks || dice.chance(0.6)
                            ? Colour(style.ink * dice.real(0.5, 1))
                            : mix(style.floor, any_colour(dice), dice.real(0.3, 1));
    paint_sides(feet, rise, std::min(cvCeil(lean), 8), sun, side, canvas);
  }
  const cv::Mat1b top = rise(walls.ink.coverage());
  canvas.fill(top, material(size, style.ink, dice.log(0.01, 0.15), pitch, dice));
  if (odd_rim || dice.chance(bricks ? 0.4 : 0.1))
    canvas.fill(cv::Mat1b(top & rise(draw_odd_walls(layout, odd_rim, canvas))), odd);
  if (bricks) emboss(rise(studs), top, sun, canvas);
  if (!bricks && dice.chance(0.15)) {  // posts or screws
    Stencil posts = canvas.stencil();
    for (const Wall* wall : walls_in_view(layout, canvas))
      posts.disc(wall->line.front(), style.width * 1.1F);
    canvas.fill(rise(posts.coverage()), any_colour(dice));
  }
  canvas.label(Label::kWall) = cv::max(canvas.label(Label::kWall), rise(feet));
}

}  // namespace mazesolve::sim
