#include "simulate/training/surroundings.hpp"

#include <algorithm>

#include "simulate/training/patterns.hpp"
#include "simulate/training/textures.hpp"

namespace mazesolve::sim {
namespace {

/// A box, a cable, a paper or a picture. The canvas's view is the thing's own, with it at the
/// origin.
void paint_clutter(Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Rect2f box({-1, -dice.log(0.1, 1)}, cv::Point2f(1, 0.5F));
  const Colour colour =
      dice.chance(0.4) ? dice.among({Colour::all(20), Colour::all(230)}) : any_colour(dice);
  switch (dice.weighted({4, 2, 1, 3, 2})) {
    case 0: {
      Stencil thing = canvas.stencil();
      thing.box(box);
      if (dice.chance(0.4))
        canvas.cast_shadow(thing.coverage(), dice.jitter(3), dice.real(1, 5), 0.4F);
      canvas.fill(thing, colour);
      if (dice.chance(0.4))
        paint_text(padded(box, -0.1F), dice.log(0.08, 0.4), ink_on(colour, dice), canvas);
      break;
    }
    case 1: {
      Line cable{{}};
      const float curl = dice.normal(0.15);
      for (int i = 0; i < 20; ++i)
        cable.push_back(cable.back() + cv::Point2f(heading(curl * i)) * 0.3F);
      canvas.fill(canvas.stencil().polyline(cable, dice.log(0.02, 0.25)), colour);
      break;
    }
    case 2:
      canvas.fill(canvas.stencil().disc({}, 1), colour);
      break;
    case 3:
      canvas.draw_figure({{}, 2.5F});
      break;
    default: {
      canvas.fill(canvas.stencil().box(padded(box, 0.1F)), colour);
      const float cell = dice.log(0.08, 0.3);
      canvas.view = canvas.view.moved({}, {cell, 0});
      paint_decoy({box.tl() / cell, box.br() / cell}, canvas);
    }
  }
}

/// A strip of the page along one side of `bounds`, as a view with the maze above its x axis.
struct Margin {
  View view;
  float length = 0;
  float depth = 0;
};

Margin margin_of(int side, const cv::Rect2f& bounds, const cv::Rect2f& page, const View& view) {
  const auto corners = corners_of(bounds);
  const cv::Point2f run = corners.at(side) - corners.at((side + 1) % 4);
  const std::array depths{bounds.y - page.y, page.br().x - bounds.br().x,
                          page.br().y - bounds.br().y, bounds.x - page.x};
  return {view.moved(corners.at((side + 1) % 4), run / length(run)), length(run), depths.at(side)};
}

void furnish(const Margin& margin, const Colour& ink, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const float gap = dice.log(0.12, 2);
  const float room = margin.depth - gap;
  if (room < 0.3F) return;
  const float from = dice.real(-0.1, 0.6) * margin.length;
  const cv::Rect2f box(from, gap, dice.real(0.3, 1) * (margin.length - from), room);
  switch (dice.weighted({5, 4, 0.7, 0.7})) {
    case 0:
      paint_text({box.tl(), cv::Size2f(box.width, dice.real(0, room))},
                 std::min(room, margin.length * dice.log(0.02, 0.1)), ink, canvas);
      break;
    case 1:
      for (int count = dice.whole(1, 3); count > 0; --count) {
        const float height = std::min(room, margin.length * dice.log(0.08, 0.45));
        canvas.draw_figure({{dice.real(0, margin.length), gap + 0.4F * height}, height, {-1, 0}});
      }
      break;
    case 2:
      paint_decoy(box + cv::Point2f(0, 0.5F), canvas);
      break;
    default:
      canvas.fill(canvas.stencil().line({0, gap}, {margin.length, gap}, dice.log(0.03, 0.3)), ink);
  }
}

}  // namespace

void paint_background(Canvas& canvas) {
  Dice& dice = canvas.dice;
  const View page_view = canvas.view;
  const cv::Size size = page_view.size;
  if (dice.chance(0.25)) {
    canvas.picture = photograph(canvas);
  } else {
    const Colour colour =
        dice.among({wood_colour(dice), any_colour(dice), any_colour(dice), dark_colour(dice)});
    canvas.picture = material(size, colour, dice.log(0.02, 0.3), dice.log(6, 40), dice);
  }
  const auto side = static_cast<float>(size.width);
  const cv::Point2f aligned = dice.direction();
  for (int count = dice.chance(0.35) ? 0 : dice.whole(1, 12); count > 0; --count) {
    const cv::Point2f axis = dice.chance(0.5) ? aligned : dice.direction();
    canvas.view =
        View{size}.moved(dice.within(cv::Rect({}, size)), axis * (side * dice.log(0.05, 0.45)));
    paint_clutter(canvas);
  }
  canvas.view = page_view;
}

void paint_mat(const cv::Rect2f& page, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Rect2f mat = padded(page, page.width * dice.log(0.05, 1));
  const Colour colour = dice.chance(0.75) ? dark_colour(dice) : paper_colour(dice);
  canvas.fill(canvas.stencil().box(mat), colour);
  if (dice.chance(0.6)) paint_furniture(padded(page, dice.log(0.01, 0.5)), mat, canvas);
}

Colour paint_page(const cv::Rect2f& page, bool photographed, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const float pitch = canvas.view.scale_at(centre_of(page));
  const Colour colour = dice.chance(0.84)  ? paper_colour(dice)
                        : dice.chance(0.5) ? dark_colour(dice)
                                           : any_colour(dice);
  Stencil sheet = canvas.stencil();
  sheet.box(page);
  if (!photographed) {
    canvas.fill(sheet, colour);
    if (dice.chance(0.08)) {  // printed over a pale picture
      canvas.fill(sheet.coverage() * dice.real(0.1, 0.35), photograph(canvas));
    } else if (dice.chance(0.06)) {
      const cv::Mat1f patches =
          cloud(canvas.view.size, dice.log(40, 200), dice) * dice.log(0.3, 30);
      canvas.fill(sheet.coverage(), two_tone(colour, mix(colour, any_colour(dice), 0.4F), patches));
    }
    return colour;
  }
  canvas.cast_shadow(sheet.coverage(), dice.jitter(1.5), dice.real(0.5, 3), dice.real(0, 0.5));
  const float depth = dice.log(0.003, brightness(colour) < 100 ? 0.3 : 0.035);
  canvas.fill(sheet.coverage(),
              material(canvas.view.size, colour * 0.93, depth, std::max(pitch, 8.F), dice));
  Stencil creases = canvas.stencil();
  for (int count = dice.chance(0.15) ? dice.whole(1, 4) : 0; count > 0; --count) {
    const cv::Point2f through = dice.within(page);
    const cv::Point2f along = dice.among({dice.direction(), {1, 0}, {0, 1}}) * page.width;
    creases.line(through - along, through + along, dice.real(0.5, 3) / pitch);
  }
  canvas.fill(creases.coverage() & sheet.coverage(), dice.among({Colour(), Colour::all(255)}),
              dice.real(0.03, 0.13));
  return colour;
}

void paint_corner_figures(const cv::Rect2f& bounds, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Mat1b& inside = canvas.label(Label::kInside);
  const cv::Mat4b bare = canvas.picture.clone();
  const float height = bounds.width * dice.real(0.15, 0.35);
  for (const cv::Point2f corner : corners_of(padded(bounds, -height / 3))) {
    const cv::Point pixel = canvas.view(corner);
    if (cv::Rect({}, inside.size()).contains(pixel) && inside(pixel) == 0 && dice.chance(0.7))
      canvas.draw_figure({corner, height});
  }
  canvas.fill(inside, bare);
}

void paint_furniture(const cv::Rect2f& bounds, const cv::Rect2f& page, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const View view = canvas.view;
  const Colour ground = canvas.colour_at(bounds.tl() - cv::Point2f(0.1F, 0.1F));
  const Colour ink = ink_on(ground, dice);
  const float gap = dice.log(0.35, 2.5);
  if (dice.chance(0.08)) {  // a patterned border
    Stencil within = canvas.stencil();
    within.box(padded(bounds, gap));
    const cv::Mat1b border = canvas.stencil().box(page).coverage() - within.coverage();
    canvas.fill(border, dice.chance(0.5) ? photograph(canvas) : rainbow(view.size, dice));
    if (dice.chance(0.5))
      canvas.fill(canvas.stencil().frame(padded(bounds, gap), dice.log(0.04, 0.3)), ink);
  } else if (dice.chance(bounds.width < 6 ? 0.05 : 0.2)) {
    canvas.fill(canvas.stencil().frame(padded(bounds, gap + 0.2F), dice.log(0.03, 0.4)), ink);
  }
  if (dice.chance(0.05)) {
    const float side = bounds.width * dice.log(0.04, 0.12);
    const bool coded = dice.chance(0.5);
    const Colour colour = colour_on(ground, dice);
    for (const cv::Point2f corner : corners_of(padded(bounds, side * dice.real(0.6, 1.2)))) {
      if (coded) paint_fiducial(corner, side, canvas);
      if (!coded) canvas.fill(canvas.stencil().box(padded({corner, corner}, side / 2)), colour);
    }
  }
  const double busy = dice.among({0., 0.3, 0.5, 0.8});
  for (int side = 0; side < 4; ++side) {
    if (!dice.chance(busy)) continue;
    const Margin margin = margin_of(side, bounds, page, view);
    canvas.view = margin.view;
    furnish(margin, dice.chance(0.7) ? ink : colour_on(ground, dice), canvas);
  }
  canvas.view = view;
}

}  // namespace mazesolve::sim
