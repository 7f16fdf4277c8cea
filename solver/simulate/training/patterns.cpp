#include "simulate/training/patterns.hpp"

#include <algorithm>

#include "simulate/training/textures.hpp"

namespace mazesolve::sim {
namespace {

/// Calls `visit(cell, column and row)` for the cells of a grid over `box` that are in view.
template <typename Visit>
void for_each_cell(const cv::Rect2f& box, cv::Size2f step, const View& view, Visit visit) {
  constexpr int kMost = 110;  // each way
  const cv::Size count(std::clamp(cvRound(box.width / step.width), 1, kMost),
                       std::clamp(cvRound(box.height / step.height), 1, kMost));
  for (int y = 0; y < count.height; ++y) {
    for (int x = 0; x < count.width; ++x) {
      const cv::Point2f at(static_cast<float>(x) * step.width, static_cast<float>(y) * step.height);
      const cv::Rect2f cell(box.tl() + at, step);
      if (view.shows(centre_of(cell), step.width)) visit(cell, cv::Point(x, y));
    }
  }
}

void add_block(Stencil& stencil, const cv::Rect2f& cell, float share = 1) {
  stencil.line(centre_of(cell), centre_of(cell) + cv::Point2f(cell.width / 100, 0),
               share * cell.width, true);
}

/// A sudoku, a crossword, a table or a board for games.
void paint_grid(const cv::Rect2f& box, const Colour& ink, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Size2f step(dice.chance(0.25) ? dice.real(1.2, 4) : 1, 1);
  const float line = dice.log(0.02, 0.12);
  const int bold = dice.among({3, 3, 5, 1000});
  const double written = dice.among({0., 0.35, 0.35, 0.9});
  const double filled = dice.among({0., 0., 0.15, 0.3});
  const bool stones = dice.chance(0.25);
  const Font& font = dice.among(canvas.assets.fonts);
  Stencil print = canvas.stencil();
  for_each_cell(box, step, canvas.view, [&](const cv::Rect2f& cell, cv::Point index) {
    print.frame(cell, line);
    if (index.x % bold == 0) print.line(cell.tl(), {cell.x, cell.br().y}, 2.5F * line);
    if (index.y % bold == 0) print.line(cell.tl(), {cell.br().x, cell.y}, 2.5F * line);
    if (dice.chance(filled)) {
      stones ? print.disc(cell.tl(), 0.9F) : print.box(cell);
    } else if (dice.chance(written)) {
      print.stamp(
          lettering(font, step.width > 1 ? draw_words(4, dice) : std::to_string(dice.whole(1, 9))),
          {centre_of(cell), 0.55F});
    }
  });
  canvas.fill(print, ink);
}

/// QR, Data Matrix and Aztec codes, chessboards and stacked bar codes.
void paint_code(const cv::Rect2f& box, const Colour& ink, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const int kind = dice.weighted({4, 3, 2, 2, 2});
  const float module = kind == 3 ? 1 : std::min(0.5F, box.height / 16);
  const cv::Point last(cvRound(box.width / module) - 1, cvRound(box.height / module) - 1);
  const auto ring = [](cv::Point off) { return std::max(std::abs(off.x), std::abs(off.y)); };
  const auto is_dark = [&](cv::Point at) {
    const int eye = std::min({ring(at - cv::Point(3, 3)), ring(at - cv::Point(last.x - 3, 3)),
                              ring(at - cv::Point(3, last.y - 3))});
    if (kind == 0 && eye <= 4) return eye != 2 && eye != 4;
    if (kind == 1 && (at.x == 0 || at.y == last.y)) return true;
    if (kind == 1 && (at.y == 0 || at.x == last.x)) return (at.x + at.y) % 2 == 0;
    if (kind == 2 && ring(at - last / 2) <= 5) return ring(at - last / 2) % 2 == 0;
    if (kind == 3) return (at.x + at.y) % 2 == 0;
    if (kind == 4) return scramble(at.x * 1000 + (at.x < 8 ? 0 : at.y / 3)) % 2 == 0;
    return dice.chance(0.5);
  };
  Stencil print = canvas.stencil();
  for_each_cell(box, {module, module}, canvas.view, [&](const cv::Rect2f& cell, cv::Point index) {
    if (is_dark(index)) add_block(print, cell, 1.06F);
  });
  canvas.fill(print, ink);
}

/// Keys, windows and tiles.
void paint_keys(const cv::Rect2f& box, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const Colour body = any_colour(dice);
  const Colour key = colour_on(body, dice);
  const float share = dice.real(0.6, 0.93);
  const float stagger = dice.among({0.F, 0.3F, 0.5F});
  const bool lettered = dice.chance(0.6);
  const Font& font = dice.among(canvas.assets.fonts);
  Stencil keys = canvas.stencil();
  Stencil letters = canvas.stencil();
  for_each_cell(box, {1, 1}, canvas.view, [&](cv::Rect2f cell, cv::Point index) {
    cell.x += std::fmod(stagger * static_cast<float>(index.y), 1.F);
    add_block(keys, cell, share);
    if (lettered) letters.stamp(lettering(font, draw_words(1, dice)), {centre_of(cell), 0.35F});
  });
  canvas.fill(canvas.stencil().box(padded(box, 0.7F)), body);
  canvas.fill(keys.coverage(), material(canvas.view.size, key, dice.log(0.02, 0.3), 10, dice));
  canvas.fill(letters, ink_on(key, dice));
}

/// Tracks on a circuit board, or loose strokes and rings.
void paint_tracks(const cv::Rect2f& box, const Colour& ink, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const float width = dice.log(0.05, 0.3);
  const bool curly = dice.chance(0.4);
  Stencil print = canvas.stencil();
  for (int count = std::min(cvCeil(box.area() * dice.log(0.1, 0.7)), 250); count > 0; --count) {
    cv::Point2f at = dice.within(box);
    double course = kTurn * dice.whole(0, 7) / 8;
    if (!curly) print.disc(at, width * dice.real(2, 4));
    for (int bends = dice.whole(1, 5); bends > 0; --bends) {
      const cv::Point2f next =
          at + cv::Point2f(heading(course)) * (curly ? 0.35F : dice.real(0.3, 2));
      print.line(std::exchange(at, next), next, width);
      course += curly ? dice.normal(0.9) : kTurn * dice.whole(-1, 1) / 8;
    }
  }
  canvas.fill(print, ink);
}

/// Empty frames, boxes and shapes, as on forms and packages.
void paint_boxes(const cv::Rect2f& box, const Colour& ink, Canvas& canvas) {
  Dice& dice = canvas.dice;
  Stencil print = canvas.stencil();
  const float line = dice.log(0.03, 0.2);
  if (dice.chance(0.7)) print.frame(box, line);
  for (int count = dice.whole(0, 7); count > 0; --count) {
    const cv::Rect2f part(Line{dice.within(box)}.front(), dice.within(box));
    switch (dice.weighted({2, 2, 2, 2, 1})) {
      case 0:
        print.frame(part, line);
        break;
      case 1:
        print.line({box.x, part.y}, {box.br().x, part.y}, line);
        break;
      case 2:
        paint_text(part, dice.log(0.15, 0.7), ink, canvas);
        break;
      case 3:
        print.polygon(
            star(centre_of(part), dice.direction() * (part.height / 3), dice.whole(3, 8), 1));
        break;
      default:
        paint_fiducial(centre_of(part), part.height, canvas);
    }
  }
  canvas.fill(print, ink);
}

}  // namespace

cv::Mat1b draw_pattern(const cv::Rect2f& box, float step, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const int kind = dice.weighted({4, 1.5, step < 0.6F ? 4. : 1});
  const float line = std::min(dice.log(0.015, 0.075), step / 5);
  const float dot = std::min(step * dice.real(0.2, 0.65), 0.2F);
  Stencil pattern = canvas.stencil();
  for_each_cell(box, {step, step}, canvas.view, [&](const cv::Rect2f& cell, cv::Point index) {
    if (kind == 2) {
      pattern.disc(step < 0.6F ? centre_of(cell) : cell.tl(), dot);
      return;
    }
    pattern.line(cell.tl(), {cell.br().x, cell.y}, line);
    if (kind == 0 || (index.x + index.y) % 2 == 0)
      pattern.line(cell.tl(), {cell.x, cell.br().y}, line);
  });
  return pattern.coverage();
}

void paint_ruling(const cv::Rect2f& box, float step, float opacity, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Rect2f shown = box & canvas.view.visible();
  const cv::Point2f phase = dice.chance(0.5) ? cv::Point2f() : dice.within({0, 0, step, step});
  const float line = std::min(step * dice.log(0.025, 0.09), 0.08F);
  const bool squared = dice.chance(0.7);
  Stencil ruling = canvas.stencil();
  for (int i = cvCeil(shown.y / step); i < cvFloor(shown.br().y / step); ++i) {
    const float y = phase.y + step * static_cast<float>(i);
    ruling.line({shown.x, y}, {shown.br().x, y}, line);
  }
  for (int i = cvCeil(shown.x / step); squared && i < cvFloor(shown.br().x / step); ++i) {
    const float x = phase.x + step * static_cast<float>(i);
    ruling.line({x, shown.y}, {x, shown.br().y}, line);
  }
  canvas.fill(ruling, mix(hsv(dice.real(170, 260), 0.7F, 0.7F), Colour::all(50), dice.real(0, 1)),
              std::min(opacity, 1.F));
}

std::string draw_words(int characters, Dice& dice) {
  constexpr std::string_view kLetters = "eeettaaooiinnsshhrrdlcumwfgypbvkxz";
  const bool capitals = characters == 1 || dice.chance(0.25);
  std::string words;
  for (int i = 0; i < characters; ++i) {
    const char letter = kLetters[dice.random.next() % kLetters.size()];
    const bool space = i > 0 && words.back() != ' ' && dice.chance(0.18);
    words += space ? ' ' : static_cast<char>(capitals || i == 0 ? letter - 'a' + 'A' : letter);
  }
  return words;
}

void paint_text(const cv::Rect2f& box, float line_height, const Colour& ink, Canvas& canvas) {
  constexpr int kMostLines = 30;
  constexpr int kMostCharacters = 60;
  Dice& dice = canvas.dice;
  const Font& font = dice.among(canvas.assets.fonts);
  const int characters = std::clamp(cvRound(1.8F * box.width / line_height), 2, kMostCharacters);
  const float leading = dice.real(1.05, 1.8) * line_height;
  Stencil print = canvas.stencil();
  for (int line = 0; line < std::clamp(cvFloor(box.height / leading), 1, kMostLines); ++line) {
    const cv::Point2f centre(centre_of(box).x,
                             box.y + line_height / 2 + leading * static_cast<float>(line));
    if (!canvas.view.shows(centre, box.width / 2)) continue;
    print.stamp(lettering(font, draw_words(characters, dice)), {centre, line_height});
  }
  canvas.fill(print, ink);
}

void paint_fiducial(cv::Point2f centre, float side, Canvas& canvas) {
  const cv::Rect2f box = padded({centre, centre}, side / 2);
  canvas.fill(canvas.stencil().box(padded(box, side / 8)), Colour::all(245));
  canvas.fill(canvas.stencil().box(box), Colour::all(15));
  Stencil bits = canvas.stencil();
  for_each_cell(padded(box, -side / 6), {side / 6, side / 6}, canvas.view,
                [&](const cv::Rect2f& cell, cv::Point) {
                  if (canvas.dice.chance(0.5)) add_block(bits, cell);
                });
  canvas.fill(bits, Colour::all(245));
}

void paint_decoy(const cv::Rect2f& box, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const Colour ink = ink_on(canvas.colour_at(centre_of(box)), dice);
  switch (dice.weighted({5, 4, 2, 2, 2, 3, 1.5})) {
    case 0:
      return paint_grid(box, ink, canvas);
    case 1:
      return paint_code(box, ink, canvas);
    case 2:
      return paint_keys(box, canvas);
    case 3:
      return paint_tracks(box, ink, canvas);
    case 4:
      return paint_boxes(box, ink, canvas);
    case 5:
      return paint_text(box, std::max(dice.log(0.4, 1.5), box.height / 40), ink, canvas);
    default:
      canvas.fill(draw_pattern(box, dice.real(0.5, 1), canvas), ink);
  }
}

}  // namespace mazesolve::sim
