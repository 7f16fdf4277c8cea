// The scenes. The numbers in them are stage directions: frames, degrees and the units of `Shot`.
#include "simulate/scenes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace mazesolve::sim {
namespace {

/// The share of a frame's time for which the shutter is open.
constexpr double kShutter = 0.5;

/// Eases from 0 at frame `begin` to 1 at `end`.
double ease(double frame, double begin, double end) {
  const double share = std::clamp((frame - begin) / (end - begin), 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

/// The share of the scene that has been played.
double progress(const Take& take) {
  return take.frame / take.stage.script->frames;
}

/// Rises from 0 to 1 and falls back, `times` in the scene.
double swell(const Take& take, int times = 1) {
  return (1 - std::cos(kTurn * times * progress(take))) / 2;
}

void expect_during(Take& take, double begin, double end, Expect expect) {
  if (take.frame >= begin && take.frame < end) take.moment.expect = expect;
}

/// The maze's width in frame pixels, were it seen from straight above.
double maze_pixels(const Take& take) {
  const Shot& shot = take.moment.shot;
  const cv::Size2d maze = take.moment.sheet->bounds().size();
  return shot.fill * std::min<double>(shot.size.width, shot.size.height * maze.aspectRatio());
}

double pitch_pixels(const Take& take) {
  return maze_pixels(take) * take.moment.sheet->pitch() / take.moment.sheet->bounds().width;
}

/// A camera in the hand; `haste` and `reach` are 1 for a steady one.
void sway(Take& take, double reach = 1, double haste = 1) {
  const auto drift = [&](double time, double period) {
    const double angle = kTurn * haste * time / period + take.stage.phase * period;
    return reach * (std::sin(angle) + 0.25 * std::sin(2.7 * angle));
  };
  const auto shift = [&](double time) {
    return cv::Point2d(0.022 * drift(time, 113), 0.016 * drift(time, 89));
  };
  Shot& shot = take.moment.shot;
  shot.shift += shift(take.time);
  shot.roll += 2 * drift(take.time, 131);
  shot.tilt += 2.5 * drift(take.time, 151);
  shot.pan += 2.5 * drift(take.time, 103);
  shot.fill *= 1 + 0.015 * drift(take.time, 173);
  const cv::Point2d moved = shift(take.time + kShutter / 2) - shift(take.time - kShutter / 2);
  shot.motion += cv::Point2d(moved.x * shot.size.width, moved.y * shot.size.height);
}

/// `away(frame)` is 0 with the sheet in place, and -1 or 1 with it out of view to that side.
template <typename Away>
void slide(Take& take, const Away& away) {
  Shot& shot = take.moment.shot;
  const double out_of_view = 0.6 * shot.size.width / maze_pixels(take) + 1;
  shot.slide.x = out_of_view * away(take.frame);
  shot.motion.x += out_of_view * maze_pixels(take) *
                   (away(take.frame + kShutter / 2) - away(take.frame - kShutter / 2));
  if (std::abs(away(take.frame)) >= 1) {
    shot.sheet_present = false;
    shot.motion = {};
    take.moment.expect = Expect::kNoPath;
  }
}

/// `place` is in the maze's widths and heights from its corner; `reach` is 0 for a hand that has
/// drawn back out of view.
void reach_in(Take& take, cv::Point2d place, double reach) {
  if (reach <= 0) return;
  const cv::Rect2d maze = take.moment.sheet->bounds();
  Hand hand;
  const double out_of_view = 0.6 * take.moment.shot.size.height / maze_pixels(take) + 0.7;
  hand.palm = maze.tl() + cv::Point2d(place.x * maze.width, place.y * maze.height) +
              heading(radians(hand.direction)) * ((1 - reach) * out_of_view * maze.width);
  take.moment.shot.hand = hand;
}

void show_second_sheet(Take& take) {
  take.moment.sheet = take.stage.second;
  if (!take.stage.second_has_route) take.moment.expect = Expect::kNoPath;
}

void tripod(Take& /*take*/) {}

void handheld(Take& take) {
  sway(take);
}

void shaky(Take& take) {
  take.moment.shot.fill = 0.66;
  sway(take, 2, 5);
}

void tilt(Take& take) {
  take.moment.shot.tilt = std::lerp(take.moment.shot.tilt, 58, swell(take));
}

void spin(Take& take) {
  take.moment.shot.fill = 0.6;
  take.moment.shot.roll += 360 * progress(take);
}

void curl(Take& take) {
  take.moment.shot.fill = 0.66;
  take.moment.shot.curl = 0.03 + 0.13 * swell(take);
  take.moment.shot.wave = 0.012 * swell(take, 2);
  sway(take);
}

void wide_angle(Take& take) {
  take.moment.shot.focal = 0.55;
  take.moment.shot.barrel = 0.35;
  take.moment.shot.shift.x = 0.12 * std::sin(kTurn * progress(take));
  sway(take);
}

void close_up(Take& take) {
  take.moment.shot.fill *= std::pow(3, swell(take));
  take.moment.shot.shift = 0.25 * swell(take) * heading(kTurn * progress(take));
  sway(take);
}

void shadow(Take& take) {
  take.moment.shot.shadow = {
      .depth = 0.55, .edge = {0.3 - 0.6 * swell(take), 0}, .direction = 25, .softness = 0.05};
  sway(take);
}

void glare(Take& take) {
  take.moment.shot.glare = {.strength = 1.2 * ease(swell(take), 0, 0.3),
                            .centre = {0.6 * progress(take) - 0.3, 0.15 - 0.3 * progress(take)}};
  sway(take);
}

void flicker(Take& take) {
  take.moment.shot.flicker = 0.25;
  take.moment.shot.flicker_phase = kTurn * take.time * 100 / kClipRate;  // twice the mains' 50 Hz
  take.moment.shot.exposure = 1.1 - 0.45 * (ease(take.frame, 30, 33) - ease(take.frame, 60, 66));
  sway(take);
}

void dim(Take& take) {
  take.moment.shot.exposure = 0.25;
  take.moment.shot.noise = 5;
  sway(take);
}

void focus(Take& take) {
  take.moment.shot.defocus = 0.11 * pitch_pixels(take) * swell(take, 2);
  take.moment.shot.fill *= 1 + 0.015 * swell(take, 2);  // a lens breathes as it focuses
  sway(take);
}

void passing_hand(Take& take) {
  sway(take);
  reach_in(take, {1.1 - 1.2 * ease(take.frame, 15, 75), 0.45},
           ease(take.frame, 8, 25) - ease(take.frame, 68, 85));
}

void resting_hand(Take& take) {
  reach_in(take, {0.55, 0.58}, ease(take.frame, 8, 25) - ease(take.frame, 125, 142));
}

void obstacle(Take& take) {
  constexpr double kPutDown = 20;
  constexpr double kTakenAway = 70;
  constexpr double kRest = 2 * kGrace;  // it must first be seen to stay
  sway(take);
  const bool present = take.frame >= kPutDown && take.frame < kTakenAway;
  if (present) show_second_sheet(take);
  take.moment.before = present ? take.stage.first : take.stage.second;
  expect_during(take, kPutDown, kPutDown + kRest, Expect::kSettling);
  expect_during(take, kTakenAway, kTakenAway + kRest, Expect::kSettling);
}

void edit_wall(Take& take) {
  constexpr double kBegin = 25;
  constexpr double kEnd = 33;
  if (take.frame >= kEnd) {
    show_second_sheet(take);
  } else if (take.frame > kBegin && take.stage.wall) {
    const double done = (take.frame - kBegin) / (kEnd - kBegin);
    auto sheet = std::make_shared<Sheet>(*take.stage.first);
    const bool draws = take.stage.script->plot == Plot::kPen;
    sheet->set_wall_share(*take.stage.wall, static_cast<float>(draws ? done : 1 - done));
    take.moment.sheet = sheet;
  }
  // A wall that is half drawn may be read either way.
  const bool half_drawn = take.frame < kEnd && take.stage.script->plot == Plot::kPen;
  take.moment.before = half_drawn ? take.stage.second : take.stage.first;
  expect_during(take, kBegin, kEnd + kGrace, Expect::kSettling);
}

void edit(Take& take) {
  sway(take);
  edit_wall(take);
}

void edit_in_shadow(Take& take) {
  edit(take);
  if (!take.stage.wall) return;
  // The shadow creeps over the wall before it is edited.
  const Sheet& sheet = *take.stage.first;
  Shot& shot = take.moment.shot;
  const cv::Point2d wall =
      Projection(sheet, shot).to_frame(sheet.maze().walls[*take.stage.wall].middle());
  const double lead = 0.15 - 0.25 * (ease(take.frame, 0, 20) - ease(take.frame, 70, 90));
  shot.shadow = {.depth = 0.55,
                 .edge = {wall.x / shot.size.width - 0.5 + lead, wall.y / shot.size.height - 0.5},
                 .direction = 25,
                 .softness = 0.05};
}

void edit_on_curl(Take& take) {
  curl(take);
  edit_wall(take);
}

void token(Take& take) {
  constexpr double kSpeed = 0.1;  // pitches a frame
  sway(take);
  auto sheet = std::make_shared<Sheet>(*take.stage.first);
  const double walked = std::min(kSpeed * sheet->pitch() * std::max(take.frame - kGrace, 0.0),
                                 0.7 * length(take.stage.route));
  sheet->move_start(first_part(take.stage.route, static_cast<float>(walked)).back());
  take.moment.sheet = sheet;
}

void slide_in(Take& take) {
  sway(take);
  expect_during(take, 0, 35 + kGrace, Expect::kRouteOrNone);
  slide(take, [](double frame) { return ease(frame, 0, 35) - 1; });
}

void blurred_start(Take& take) {
  take.moment.shot.defocus = 0.3 * pitch_pixels(take) * (1 - ease(take.frame, 10, 30));
  sway(take);
  expect_during(take, 0, 30 + kGrace, Expect::kRouteOrNone);
}

void covered_start(Take& take) {
  sway(take);
  reach_in(take, {0.55, 0.55}, 1 - ease(take.frame, 20, 35));
  if (take.moment.shot.hand) take.moment.shot.hand->size = 0.4;
  expect_during(take, 0, 35 + kGrace, Expect::kRouteOrNone);
}

void approach(Take& take) {
  take.moment.shot.fill *= std::pow(8, ease(take.frame, 0, 45) - 1);
  sway(take);
  expect_during(take, 0, 40 + kGrace, Expect::kRouteOrNone);
}

void swap(Take& take) {
  constexpr double kSwapped = 45;
  sway(take);
  if (take.frame >= kSwapped) show_second_sheet(take);
  expect_during(take, kSwapped, kSwapped + kGrace, Expect::kRouteOrNone);
}

void leave_return(Take& take) {
  sway(take);
  expect_during(take, 20, 75 + kGrace, Expect::kRouteOrNone);
  slide(take, [](double frame) { return ease(frame, 20, 38) - ease(frame, 57, 75); });
}

void empty_desk(Take& take) {
  sway(take);
  take.moment.shot.sheet_present = false;
  take.moment.expect = Expect::kNoPath;
}

constexpr std::array<Script, 30> kScripts{{
    {{"tripod", "A fixed camera"}, 90, tripod},
    {{"handheld", "A camera in a steady hand"}, 90, handheld},
    {{"shaky", "A shaking camera, with motion blur"}, 90, shaky},
    {{"tilt", "The camera tilts to 58 degrees and back"}, 90, tilt},
    {{"spin", "The camera turns a full circle"}, 120, spin},
    {{"curl", "The paper bends and ripples"}, 90, curl},
    {{"wide-angle", "A lens with barrel distortion"}, 90, wide_angle},
    {{"close-up", "So near that most of the maze is out of view"}, 120, close_up},
    {{"shadow", "The edge of a shadow crosses the maze"}, 90, shadow},
    {{"glare", "A reflection burns out part of the maze"}, 90, glare},
    {{"flicker", "Bands of mains flicker, and jumps in exposure"}, 90, flicker},
    {{"dim", "A dim room and a noisy sensor"}, 90, dim},
    {{"focus", "The focus hunts"}, 90, focus},
    {{"passing-hand", "A hand passes over the maze"}, 90, passing_hand},
    {{"resting-hand", "A hand rests on the maze"}, 150, resting_hand},
    {{"obstacle", "An object blocks the route for a while", true}, 110, obstacle, Plot::kObstacle},
    {{"pen", "A wall is drawn across the route", true}, 90, edit, Plot::kPen},
    {{"pen-shadow", "A wall is drawn in shadow", true}, 90, edit_in_shadow, Plot::kPen},
    {{"pen-curl", "A wall is drawn on bending paper", true}, 90, edit_on_curl, Plot::kPen},
    {{"eraser", "A wall is rubbed out, which opens a shortcut", true}, 90, edit, Plot::kEraser},
    {{"eraser-shadow", "A wall is rubbed out in shadow", true}, 90, edit_in_shadow, Plot::kEraser},
    {{"eraser-curl", "A wall is rubbed out on bending paper", true},
     90,
     edit_on_curl,
     Plot::kEraser},
    {{"token", "The start mark walks along the route", true}, 90, token, Plot::kToken},
    {{"slide-in", "The sheet slides in from the side"}, 75, slide_in},
    {{"blurred-start", "The camera starts out of focus"}, 75, blurred_start},
    {{"covered-start", "A hand covers the maze at first"}, 75, covered_start},
    {{"approach", "The camera comes from far away"}, 75, approach},
    {{"swap", "Another maze takes the sheet's place", true}, 90, swap, Plot::kSwap},
    {{"leave-return", "The sheet leaves and comes back"}, 105, leave_return},
    {{"empty-desk", "No maze at all"}, 60, empty_desk},
}};

}  // namespace

std::span<const Script> scripts() {
  return kScripts;
}

}  // namespace mazesolve::sim
