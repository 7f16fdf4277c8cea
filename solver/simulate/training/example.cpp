#include "simulate/training/example.hpp"

#include <algorithm>

#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "network/close_up.hpp"
#include "simulate/training/attempts.hpp"
#include "simulate/training/built.hpp"
#include "simulate/training/covers.hpp"
#include "simulate/training/exposure.hpp"
#include "simulate/training/floors.hpp"
#include "simulate/training/patterns.hpp"
#include "simulate/training/signs.hpp"
#include "simulate/training/surroundings.hpp"

namespace mazesolve::sim {
namespace {

int draw_cells(Medium medium, Framing framing, Dice& dice) {
  if (framing == Framing::kSigns) return dice.whole(4, 6);
  if (medium == Medium::kBuilt) return cvRound(dice.log(3.4, 15));
  if (medium == Medium::kHand) return cvRound(dice.log(3.4, dice.chance(0.8) ? 13 : 28));
  return cvRound(dice.log(dice.chance(0.3) ? 3.6 : 7, framing == Framing::kScene ? 85 : 36));
}

/// Puts the page's point `focus` at the pixel `at`. `slant` is the sine of the camera's tilt.
View look_at(cv::Point2f focus, cv::Point2f at, float pitch, float roll, float slant, int side,
             Dice& dice) {
  const cv::Point2d turn = heading(roll) * pitch;
  const cv::Point2d far = dice.direction();
  const double squash = std::sqrt(1 - slant * slant) - 1;
  const cv::Point2d depth = far * (slant / (side * dice.real(1.2, 2.5)));
  const cv::Matx33d tilt(1 + squash * far.x * far.x, squash * far.x * far.y, 0,
                         squash * far.x * far.y, 1 + squash * far.y * far.y, 0, depth.x, depth.y,
                         1);
  cv::Matx33d homography = scaling(1, 1, at) * tilt *
                           cv::Matx33d(turn.x, -turn.y, 0, turn.y, turn.x, 0, 0, 0, 1) *
                           scaling(1, 1, -focus);
  return {{side, side}, homography, dice.chance(0.12) ? dice.log(0.03, 0.5) : 0};
}

View frame_scene(const cv::Rect2f& bounds, bool photographed, int side, Dice& dice) {
  const auto pixels = static_cast<float>(side);
  const float span =
      pixels * (photographed && dice.chance(0.5) ? dice.log(0.14, 0.8) : dice.real(0.55, 1.3));
  const float pitch = std::max(span / bounds.width, 1.3F);
  const float play = std::abs(pixels - pitch * bounds.width) / 2 + 0.05F * pixels;
  const cv::Point2f at = dice.within(padded({pixels / 2, pixels / 2, 0, 0}, play));
  if (!photographed) return look_at(centre_of(bounds), at, pitch, 0, 0, side, dice);
  const float roll = dice.chance(0.65) ? dice.normal(0.08) : dice.real(0, kTurn);
  return look_at(centre_of(bounds), at, pitch, roll, dice.real(0, dice.chance(0.3) ? 0.85 : 0.4),
                 side, dice);
}

/// Small mazes are read at a larger pitch. `landmark` is a place that is worth having in view.
View frame_sheet(const cv::Rect2f& bounds, cv::Point2f landmark, bool photographed, int side,
                 Dice& dice) {
  const float usual = std::clamp(230 / bounds.width, 11.5F, 27.F);
  const float pitch = std::clamp(usual * std::exp(dice.normal(0.2)), 6.5F, 40.F);
  const auto pixels = static_cast<float>(side);
  const float reach = pixels / pitch / 2;
  const cv::Point2f play(std::abs(bounds.width / 2 + 2 - reach),
                         std::abs(bounds.height / 2 + 2 - reach));
  const cv::Rect2f allowed(centre_of(bounds) - play, centre_of(bounds) + play);
  cv::Point2f focus = dice.within(allowed);
  if (dice.chance(0.6)) {
    focus = landmark + dice.jitter(reach / 3);
    focus = {std::clamp(focus.x, allowed.x, allowed.br().x),
             std::clamp(focus.y, allowed.y, allowed.br().y)};
  }
  const float roll = dice.chance(photographed ? 0.22 : 0.05)
                         ? dice.real(0, kTurn)
                         : dice.normal(photographed ? 0.03 : 0.006);
  const float slant = dice.real(0, !photographed ? 0.2 : dice.chance(0.25) ? 0.75 : 0.35);
  return look_at(focus, {pixels / 2, pixels / 2}, pitch, roll, slant, side, dice);
}

/// How many pairs of ends a maze gets. Only a part of a large one is in view, and ends would be
/// too rare to learn if it had just two.
int draw_pairs(int cells, Framing framing, Dice& dice) {
  if (framing == Framing::kSigns) return 2;
  return framing == Framing::kSheet && cells > 9 ? dice.whole(1, cells / 4) : 1;
}

/// The cells of the starts and the goals, in turn.
std::vector<int> draw_ends(const Layout& layout, int pairs, Dice& dice) {
  const Maze& maze = layout.maze;
  const int last = static_cast<int>(maze.cells.size()) - 1;
  std::vector cells{0, last};
  if (dice.chance(0.6)) cells = {dice.whole(0, last / 3), dice.whole(2 * last / 3, last)};
  if (layout.centre != kOutside) cells[1] = layout.centre;
  while (std::ssize(cells) < 2 * pairs) cells.push_back(dice.whole(0, last));
  for (std::size_t i = 0; i < std::min(layout.doors.size(), cells.size()); ++i) {
    cells[i] = maze.walls[layout.doors[i]].cell;
  }
  return cells;
}

void paint_maze(const Layout& layout, const WallStyle& style, const std::vector<int>& ends,
                Signage signage, Canvas& canvas) {
  Dice& dice = canvas.dice;
  const bool built = layout.medium == Medium::kBuilt;
  if (built && layout.rectilinear && dice.chance(layout.doors.empty() ? 0.45 : 0.1))
    paint_housing(layout, style, canvas);
  paint_floor(layout, style, canvas);
  if (layout.medium == Medium::kPrint && dice.chance(0.5))
    paint_corner_figures(layout.bounds, canvas);
  const bool things = dice.chance(built ? 0.25 : 0.04);
  if (things) paint_things(layout, style, canvas);
  // A tilting labyrinth has holes and a guide line.
  const bool traced = !layout.free_form && dice.chance(built ? (things ? 0.6 : 0.04) : 0.18);
  const bool over_walls = !built && dice.chance(0.5);
  if (traced && !over_walls) paint_attempts(layout, style, ends, canvas);
  paint_signs(layout, style, ends, signage, canvas);
  paint_walls(layout, style, canvas);
  if (traced && over_walls) paint_attempts(layout, style, ends, canvas);
}

/// The coverage of a piece of clip art, or of a few bold letters.
cv::Mat1b draw_silhouette(Canvas& canvas) {
  Dice& dice = canvas.dice;
  cv::Mat1b shape;
  if (canvas.assets.clip_art.empty() || dice.chance(0.25)) {
    shape = lettering(dice.among(canvas.assets.fonts), draw_words(dice.whole(1, 3), dice));
  } else {
    cv::extractChannel(dice.among(canvas.assets.clip_art), shape, 3);
  }
  return local_max(shape, dice.whole(1, 3));
}

cv::Rect2f draw_page(const cv::Rect2f& bounds, Dice& dice) {
  const auto margin = [&] { return 1 + bounds.width * dice.log(0.04, 0.8); };
  return {bounds.tl() - cv::Point2f{margin(), margin()},
          bounds.br() + cv::Point2f{margin(), margin()}};
}

void note_truth(const Layout& layout, const std::vector<int>& ends, const View& view,
                Example& example) {
  const auto in_picture = [&](Line line) {
    std::ranges::transform(line, line.begin(), view);
    return line;
  };
  for (const Wall& wall : layout.maze.walls) {
    if (wall.standing) example.walls.push_back(in_picture(wall.line));
  }
  Line route = layout.route(ends[0], ends[1]);
  if (route.size() > 1 && layout.doors.size() == 2) {  // a room's door may be far from its middle
    route.insert(route.begin(), layout.maze.walls[layout.doors[0]].middle());
    route.push_back(layout.maze.walls[layout.doors[1]].middle());
  }
  if (route.size() > 1 && !layout.free_form && layout.medium != Medium::kTubes)
    example.route = in_picture(route);
  example.pitch = view.scale_at(centre_of(layout.bounds));
  example.shows_ends = layout.doors.size() == 2;
}

/// Ends the picture at the edges of `area`, as the frame's edge does.
void crop(const cv::Mat1b& area, Example& example) {
  example.picture.seen = area > 127;
  for (cv::Mat1b& label : example.labels) label &= example.picture.seen;
}

}  // namespace

Example draw_example(Framing framing, int side, const Assets& assets, unsigned seed) {
  Canvas canvas(View{{side, side}}, assets, seed);
  Dice& dice = canvas.dice;
  const auto medium =
      static_cast<Medium>(framing == Framing::kSigns ? dice.weighted({60, 32, 5, 0, 3})
                                                     : dice.weighted({39, 25, 8, 7, 21}));
  const bool photographed = dice.chance(framing == Framing::kSigns ? 0.3
                                        : medium == Medium::kBuilt ? 1
                                        : medium == Medium::kHand  ? 0.85
                                                                   : 0.5);
  const int cells = draw_cells(medium, framing, dice);
  const int pairs = draw_pairs(cells, framing, dice);
  const int doors = pairs * dice.weighted({medium == Medium::kBuilt ? 90. : 30, 15, 54, 1});
  const Layout layout = draw_layout(medium, cells, doors, draw_silhouette(canvas), dice);
  const cv::Rect2f& bounds = layout.bounds;
  const std::vector<int> ends = draw_ends(layout, pairs, dice);
  canvas.view = framing == Framing::kScene
                    ? frame_scene(bounds, photographed, side, dice)
                    : frame_sheet(bounds, layout.maze.cells[ends.at(dice.whole(0, 1))],
                                  photographed, side, dice);
  if (framing == Framing::kSigns) {
    const cv::Point2f middle = cv::Point(side, side) / 2;
    const float across =
        static_cast<float>(side) / (bounds.width + (doors > 0 ? 5 : 1)) * dice.real(0.7, 1.1);
    canvas.view =
        look_at(centre_of(bounds), middle, across,
                dice.chance(0.15) ? dice.real(0, kTurn) : dice.normal(0.03), 0.2F, side, dice);
  }
  const float pitch = canvas.view.scale_at(centre_of(bounds));

  const bool card = framing != Framing::kSigns && dice.chance(cells < 8 ? 0.35 : 0.2);
  const cv::Rect2f page =
      card ? padded(bounds, (medium == Medium::kBlocks ? 0.3F : 0.09F) + dice.log(0.03, 0.6))
           : draw_page(bounds, dice);
  if (photographed || dice.chance(0.15)) paint_background(canvas);
  Colour ground = canvas.colour_at(centre_of(bounds));
  if (medium != Medium::kBuilt || dice.chance(0.35)) {
    if (dice.chance(card ? 0.55 : 0.15)) paint_mat(page, canvas);
    ground = paint_page(page, photographed, canvas);
  }
  const WallStyle style = draw_wall_style(layout, ground, canvas);
  if (pitch > 3 && dice.chance(medium == Medium::kHand ? 0.4 : 0.02)) {
    const float step = std::max(dice.among({1.F, 1.F, 0.5F, dice.log(0.3, 1.6)}), 2.5F / pitch);
    const float boldest = std::min(0.25F + 6 * style.width, 1.F) *
                          std::abs(brightness(style.ink) - brightness(ground)) / 200;
    paint_ruling(page, step, std::min(boldest, 1.F) * dice.real(0.3, 1.15), canvas);
  }
  paint_furniture(padded(bounds, style.width / 2), page, canvas);

  Example example;
  if (dice.chance(framing == Framing::kScene ? 0.3 : 0.09)) {
    if (dice.chance(0.3)) paint_background(canvas);
    if (dice.chance(0.15)) canvas.draw_figure({centre_of(bounds), 1.3F * bounds.width});
    if (dice.chance(0.7)) paint_decoy(bounds, canvas);
  } else {
    paint_maze(layout, style, ends,
               framing == Framing::kSigns ? Signage::kLettered
               : card                     ? Signage::kSparing
                                          : Signage::kUsual,
               canvas);
    note_truth(layout, ends, canvas.view, example);
    if (cells < 30 && page.br().x > bounds.br().x + 2 && dice.chance(0.1)) {  // a worksheet
      const View view = canvas.view;
      const Layout other = draw_layout(medium, cells, doors, {}, dice);
      canvas.view = view.moved({bounds.br().x + dice.log(0.9, 4) - other.bounds.x, 0}, {1, 0});
      canvas.fill(canvas.stencil().box(padded(other.bounds, 0.6F)), ground);
      paint_maze(other, style, draw_ends(other, pairs, dice), Signage::kSparing, canvas);
      canvas.view = view;
    }
  }
  if (dice.chance(photographed ? 0.2 : 0.05)) paint_stains(bounds, canvas);
  if (dice.chance(photographed ? 0.24 : 0.04)) paint_cover(bounds, style.floor, canvas);
  if (photographed) photograph_scene(pitch, canvas);

  // A cover matters only where it may hide a part of a maze.
  canvas.label(Label::kUnseen) &= local_max(canvas.label(Label::kInside), cvCeil(pitch / 2));

  example.picture = digitise(pitch, canvas);
  example.labels = canvas.labels;
  // A file is often cut close round the maze or at its page, and a photograph sometimes is.
  if (dice.chance(photographed ? 0.08 : 0.55)) {
    const float margin =
        style.width / 2 + (dice.chance(0.5) ? dice.real(-0.02, 0.05) : dice.log(0.05, 1.5));
    cv::Rect2f frame = dice.chance(0.75) ? padded(bounds, margin) : page;
    // Its edge may be the outer wall.
    if (dice.chance(medium == Medium::kBlocks ? 0.35 : 0.1))
      frame = padded(bounds, -style.width / 2 - 0.03F);
    crop(canvas.stencil().box(frame).coverage(), example);
  } else if (dice.chance(0.3)) {
    const auto margin = [&] {
      return dice.chance(0.06) ? dice.real(-2, 0) : dice.log(0.1, 2 * bounds.width);
    };
    canvas.view = canvas.view.moved({}, heading(dice.normal(0.02)));
    const cv::Rect2f frame{bounds.tl() - cv::Point2f{margin(), margin()},
                           bounds.br() + cv::Point2f{margin(), margin()}};
    crop(canvas.stencil().box(frame).coverage(), example);
  }
  return example;
}

std::vector<Example> close_ups(const Example& example, unsigned seed) {
  const auto label = [&](Label which) { return example.labels.at(static_cast<int>(which)); };
  Dice dice(seed);
  std::vector<Example> signs;
  for (const Blob& mark : Blobs(label(Label::kMark) > 127, Blobs::Joining::kCorners)) {
    const bool start = cv::countNonZero(label(Label::kStart)(mark.box)) > 0;
    const bool goal = cv::countNonZero(label(Label::kGoal)(mark.box)) > 0;
    if ((start && goal) || cv::countNonZero(label(Label::kUnseen)(mark.box)) > 0) continue;
    // The reader knows a sign's place and size only roughly.
    const cv::Point2f centre = mark.centre + dice.jitter(0.07 * mark.extent());
    Example& sign = signs.emplace_back();
    sign.picture = close_up(as_image(example.picture), cv::Matx33d::eye(), centre,
                            mark.extent() / 2 * dice.log(0.7, 1.45), example.pitch);
    for (cv::Mat1b& plane : sign.labels) plane = cv::Mat1b(kSignSide, kSignSide, uchar{0});
    sign.labels.at(static_cast<int>(Label::kStart)) = start ? 255 : 0;
    sign.labels.at(static_cast<int>(Label::kGoal)) = goal ? 255 : 0;
    cv::circle(sign.labels.at(static_cast<int>(Label::kMark)), {kSignSide / 2, kSignSide / 2},
               kSignSide / 8, 255, cv::FILLED);
  }
  return signs;
}

}  // namespace mazesolve::sim
