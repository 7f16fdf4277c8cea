#include "simulate/training/covers.hpp"

#include <algorithm>

#include "image/imgproc.hpp"
#include "simulate/props.hpp"
#include "simulate/training/patterns.hpp"
#include "simulate/training/textures.hpp"

namespace mazesolve::sim {
namespace {

Colour skin_colour(Dice& dice) {
  if (dice.chance(0.15))
    return dice.chance(0.5) ? paper_colour(dice) : any_colour(dice);  // a glove
  return mix({40, 52, 75}, {165, 190, 235}, dice.real(0, 1));
}

/// A point of `bounds` that is in the picture, if one is soon found.
cv::Point2f point_in_view(const cv::Rect2f& bounds, Canvas& canvas) {
  cv::Point2f point = canvas.dice.within(bounds);
  for (int tries = 0; tries < 20 && !canvas.view.shows(point, 0); ++tries)
    point = canvas.dice.within(bounds);
  return point;
}

}  // namespace

void paint_attempt(const Line& route, const Layout& layout, const WallStyle& style,
                   Canvas& canvas) {
  Dice& dice = canvas.dice;
  const float room = layout.narrowest - style.width;
  Line line = dice.chance(0.6) ? route : first_part(route, length(route) * dice.real(0.2, 1));
  if (dice.chance(0.75)) {  // freehand
    const float tremor = room * dice.real(0.02, layout.medium == Medium::kBuilt ? 0.2 : 0.13);
    for (cv::Point2f& point : line) point += dice.jitter(tremor);
    for (int round = 0; round < 2; ++round) {  // Chaikin's corner cutting
      Line cut{line.front()};
      for (std::size_t i = 1; i < line.size(); ++i) {
        cut.insert(cut.end(), {(3 * line[i - 1] + line[i]) / 4, (line[i - 1] + 3 * line[i]) / 4});
      }
      line = std::move(cut);
    }
  }
  // In the walls' own ink it is at least plainly thinner than they are.
  const bool same_ink =
      style.width > 0.1F && dice.chance(layout.medium == Medium::kBuilt ? 0.8 : 0.25);
  const float width = same_ink ? style.width * dice.real(0.2, 0.5) : room * dice.log(0.04, 0.4);
  const Colour colour = same_ink           ? style.ink
                        : dice.chance(0.3) ? mix(style.floor, Colour::all(70), dice.real(0.4, 0.85))
                        : dice.chance(0.4) ? dice.among({Colour(140, 55, 35), Colour(30, 30, 230)})
                                           : colour_on(style.floor, dice);
  canvas.fill(canvas.stencil().polyline(line, width), colour, dice.real(0.7, 1));
  canvas.label(Label::kAttempt, canvas.stencil().polyline(line, width, false, 4));
}

void paint_things(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const float room = layout.narrowest - style.width;
  const bool holes = dice.chance(layout.medium == Medium::kBuilt ? 0.85 : 0.3);
  const float width = room * (holes ? dice.real(0.2, 0.65) : dice.real(0.6, 1));
  const Colour colour = dice.chance(0.6) ? dark_colour(dice) : colour_on(style.floor, dice);
  const double share =
      std::max<double>(dice.log(0.02, 0.15), 5. / static_cast<double>(layout.maze.cells.size()));
  for (const cv::Point2f cell : layout.maze.cells) {
    if (!dice.chance(share) || !canvas.view.shows(cell, 1)) continue;
    const cv::Point2f centre = cell + dice.jitter((room - width) / 3);
    if (holes) canvas.fill(canvas.stencil().disc(centre, width), colour);
    if (!holes) canvas.draw_figure({centre, width});
    canvas.label(Label::kThing, canvas.stencil().line(centre, centre, width, false, 6));
  }
}

void paint_stains(const cv::Rect2f& bounds, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Point2f centre = point_in_view(bounds, canvas);
  Stencil stain = canvas.stencil();
  switch (dice.weighted({1, 1, 1, 1})) {
    case 0: {  // a cup's ring
      Line ring = star(centre, dice.direction() * (bounds.width * dice.real(0.1, 0.3)), 40, 1);
      ring.push_back(ring.front());
      stain.polyline(ring, dice.real(0.08, 0.3));
      const cv::Mat1b soft = blurred(stain.coverage(), dice.real(0.4, 1.2));
      canvas.fill(soft, mix({10, 60, 130}, {30, 60, 90}, dice.real(0, 1)), dice.real(0.15, 0.55));
      break;
    }
    case 1:
      for (int i = dice.whole(3, 40); i > 0; --i)
        stain.disc(dice.within(padded(bounds, 2)), dice.log(0.03, 0.14));
      canvas.fill(stain, any_colour(dice), dice.real(0.3, 1));
      break;
    case 2:
      stain.stamp(lettering(dice.among(canvas.assets.fonts), draw_words(8, dice)),
                  {centre, bounds.width * dice.log(0.05, 0.2), dice.direction()});
      canvas.fill(stain, Colour::all(dice.whole(100, 220)), dice.real(0.1, 0.3));
      break;
    default:
      for (int i = dice.whole(1, 6); i > 0; --i)
        stain.line(dice.within(bounds), dice.within(bounds), dice.log(0.3, 2));
      canvas.fill(blurred(stain.coverage(), dice.real(2, 6)), Colour::all(dice.whole(80, 220)),
                  dice.real(0.08, 0.35));
  }
}

void paint_cover(const cv::Rect2f& bounds, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Point2f centre = point_in_view(padded(bounds, 1), canvas);
  const float pitch = canvas.view.scale_at(centre);
  const cv::Point2f off = centre - centre_of(bounds) + dice.jitter(bounds.width / 8);
  const cv::Point2f away = off / length(off);
  Stencil shape = canvas.stencil();
  Colour colour = dice.chance(0.4) ? paper_colour(dice) : any_colour(dice);
  bool thing = false;
  switch (dice.weighted({3, 2, 3, 3, 1.5, 1})) {
    case 0:  // a note
      shape.line(centre, centre + dice.among({away, {1, 0}}) * 0.1F,
                 std::max(1.7F, bounds.width * dice.log(0.08, 0.25)), true);
      thing = true;
      break;
    case 1:  // a pen
      shape.line(centre, centre + dice.direction() * (bounds.width * dice.real(0.3, 0.9)),
                 std::max(0.45F, bounds.width * dice.log(0.025, 0.06)));
      colour = colour_on(canvas.colour_at(centre), dice);
      thing = true;
      break;
    case 2:  // a finger, a sleeve or a tool
      shape.line(centre, centre + away * (3 * bounds.width),
                 std::max(1.F, bounds.width * dice.log(0.06, dice.chance(0.3) ? 0.6 : 0.18)));
      colour = dice.chance(0.7) ? skin_colour(dice) : dark_colour(dice);
      break;
    case 3: {
      const cv::Point2f along = away * (pitch * bounds.width * dice.real(0.17, 0.45));
      const cv::Point2f palm = canvas.view(centre) + along * dice.real(0, 1.3);
      cv::Mat4b silhouette(canvas.view.size, cv::Vec4b());
      paint_hand(palm, along, Colour::all(255), silhouette);
      paint_hand(palm, along, skin_colour(dice), canvas.picture);
      cv::Mat1b hand;
      cv::extractChannel(silhouette, hand, 0);
      canvas.label(Label::kUnseen) |= hand > 100;
      return;
    }
    case 4:  // a lid, a coin or a blot
      shape.disc(centre, std::max(1.7F, bounds.width * dice.log(0.1, 0.3)));
      if (dice.chance(0.5)) colour = dark_colour(dice);
      thing = true;
      break;
    default:  // another page
      shape.line(centre + away * bounds.width, centre + away * (2 * bounds.width), 2 * bounds.width,
                 true);
      colour = paper_colour(dice);
  }
  canvas.cast_shadow(shape.coverage(), dice.jitter(1), dice.real(0.5, 2), dice.real(0.2, 0.6));
  canvas.fill(shape, colour * dice.real(0.7, 1));
  canvas.fill(cv::Mat1b((blurred(shape.coverage(), dice.real(0.5, 3)) - 170) * 3), colour);
  if (dice.chance(0.25)) canvas.fill(shape.coverage() * dice.real(0.2, 0.7), photograph(canvas));
  canvas.label(Label::kUnseen, shape);
  if (thing) canvas.label(Label::kThing, shape);
}

}  // namespace mazesolve::sim
