#include "simulate/training/covers.hpp"

#include <algorithm>
#include <string>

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

/// A slice of compressed video is lost, and the rows above it are drawn out in its place.
void damage_slice(cv::Point2f at, Canvas& canvas) {
  Dice& dice = canvas.dice;
  cv::Mat4b& picture = canvas.picture;
  const int top = std::clamp(cvRound(at.y), 1, picture.rows - 1);
  const int bottom = std::min(top + cvRound(dice.log(10, 120)), picture.rows);
  cv::Mat4b row = picture.row(top - 1).clone();
  if (dice.chance(0.5)) cv::blur(row, row, {dice.whole(2, 12), 1});
  if (dice.chance(0.3))
    row = cv::Vec4b(0, 135, 0, 255) + cv::Vec4b(128, 0, 128, 0) * dice.whole(0, 1);
  cv::repeat(row, bottom - top, 1, picture.rowRange(top, bottom));
  canvas.label(Label::kUnseen).rowRange(top, bottom) = 255;
}

}  // namespace

void paint_things(const Layout& layout, const WallStyle& style, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const float room = layout.narrowest - style.width;
  const bool holes = dice.chance(layout.medium == Medium::kBuilt ? 0.85 : 0.3);
  const bool numbered = holes && dice.chance(0.4);
  const float width = room * (holes ? dice.real(0.2, 0.7) : dice.real(0.6, 1));
  const Colour colour = dice.chance(0.6) ? dark_colour(dice) : colour_on(style.floor, dice);
  const double share =
      std::max<double>(dice.log(0.02, 0.15), 5. / static_cast<double>(layout.maze.cells.size()));
  for (const cv::Point2f cell : layout.maze.cells) {
    if (!dice.chance(share) || !canvas.view.shows(cell, 1)) continue;
    const cv::Point2f centre = cell + dice.jitter((room - width) / 3);
    if (holes) canvas.fill(canvas.stencil().disc(centre, width), colour);
    if (!holes) canvas.draw_figure({centre, width});
    if (numbered) {
      const cv::Mat1b number =
          lettering(canvas.assets.fonts.front(), std::to_string(dice.whole(1, 60)));
      canvas.fill(canvas.stencil().stamp(number, {centre + dice.direction() * width, room / 5}),
                  style.ink);
    }
    canvas.label(Label::kThing, canvas.stencil().line(centre, centre, width, false, 6));
  }
}

void paint_stains(const cv::Rect2f& bounds, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Point2f centre = point_in_view(bounds, canvas);
  Stencil stain = canvas.stencil();
  switch (dice.weighted({2, 1, 1, 1})) {
    case 0: {  // a cup's ring
      Line ring = star(centre, dice.direction() * (bounds.width * dice.real(0.1, 0.3)), 40, 1);
      ring.push_back(ring.front());
      stain.polyline(ring, dice.real(0.08, 0.3));
      const cv::Mat1b soft = blurred(stain.coverage(), dice.real(0.4, 1.2));
      canvas.fill(soft, mix({10, 60, 130}, {30, 60, 90}, dice.real(0, 1)), dice.real(0.15, 0.7));
      canvas.label(Label::kThing, canvas.stencil().polyline(ring, 0.3F, false, 4));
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

void paint_cover(const cv::Rect2f& bounds, const Colour& floor, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Point2f centre = point_in_view(padded(bounds, 1), canvas);
  const float pitch = canvas.view.scale_at(centre);
  const cv::Point2f off = centre - centre_of(bounds) + dice.jitter(bounds.width / 8);
  const cv::Point2f away = off / length(off);
  Stencil shape = canvas.stencil();
  // What has the paper's own colour shows only by its shadow and by the walls that it cuts.
  const Colour like_paper = mix(floor, paper_colour(dice), dice.real(0, 0.6));
  Colour colour = dice.among({like_paper, like_paper, mix(like_paper, vivid_colour(dice), 0.45F),
                              any_colour(dice), any_colour(dice)});
  bool thing = false;
  switch (dice.weighted({5, 2, 3, 2.5, 1.5, 2.5, 1.5})) {
    case 0: {  // a note
      const float side = std::max(1.4F, bounds.width * dice.log(0.08, 0.3));
      const cv::Point2f along = dice.among({dice.direction(), {1, 0}});
      shape.line(centre, centre + along * (side * dice.log(0.01, 1)), side, true);
      thing = true;
      break;
    }
    case 1:  // a pen
      shape.line(centre, centre + dice.direction() * (bounds.width * dice.real(0.3, 0.9)),
                 std::max(0.45F, bounds.width * dice.log(0.025, 0.06)));
      colour = colour_on(canvas.colour_at(centre), dice);
      thing = true;
      break;
    case 2:  // a finger, a sleeve or a tool
      shape.line(centre, centre + away * (3 * bounds.width),
                 std::max(1.F, bounds.width * dice.log(0.06, dice.chance(0.3) ? 0.6 : 0.18)));
      if (dice.chance(0.8)) colour = dice.chance(0.7) ? skin_colour(dice) : dark_colour(dice);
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
    case 5: {  // another page
      const cv::Point2f side = std::abs(away.x) > std::abs(away.y)
                                   ? cv::Point2f(std::copysign(1.F, away.x), 0)
                                   : cv::Point2f(0, std::copysign(1.F, away.y));
      const cv::Point2f out = dice.among({away, side, side}) * bounds.width;
      shape.line(centre + out, centre + 2 * out, 2 * bounds.width, true);
      if (dice.chance(0.5)) colour = like_paper;
      break;
    }
    default:
      return damage_slice(canvas.view(centre), canvas);
  }
  const bool flat = dice.chance(0.55);
  canvas.cast_shadow(shape.coverage(), dice.direction() * dice.log(0.4, 2), dice.log(0.3, 2),
                     dice.real(0.1, flat ? 0.35 : 0.6));
  canvas.fill(shape, colour * (flat ? 1 : dice.real(0.7, 1)));
  canvas.fill(cv::Mat1b((blurred(shape.coverage(), dice.real(0.5, 3)) - 170) * 3), colour);
  if (dice.chance(0.15)) canvas.fill(shape.coverage() * dice.real(0.2, 0.7), photograph(canvas));
  if (dice.chance(0.15)) {  // with writing on it
    Stencil words = canvas.stencil();
    words.stamp(lettering(dice.among(canvas.assets.fonts), draw_words(12, dice)),
                {centre, dice.real(0.3, 0.8), dice.direction()});
    canvas.fill(cv::Mat1b(words.coverage() & shape.coverage()), ink_on(colour, dice));
  }
  canvas.label(Label::kUnseen, shape);
  if (thing) canvas.label(Label::kThing, shape);
}

}  // namespace mazesolve::sim
