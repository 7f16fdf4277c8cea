// Single pictures, of each kind that is to be read and each that is to be refused.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <string>

#include "find/finder.hpp"
#include "find/strokes.hpp"
#include "image/imgproc.hpp"
#include "image/luma.hpp"
#include "image/wrap.hpp"
#include "mazesolve/mazesolve.hpp"
#include "simulate/camera.hpp"
#include "simulate/frame.hpp"
#include "simulate/oracle.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

using sim::Ends;
using sim::Pen;
using sim::Shape;
using sim::Sheet;

const cv::Scalar kBlack = cv::Scalar::all(25);
const cv::Scalar kWhite = cv::Scalar::all(240);

Result solve(const cv::Mat3b& picture, const Settings& settings = {}) {
  sim::Frame frame(picture, sim::Format::kI420);
  return Solver().process(frame.image(), settings);
}

void expect_right(sim::Verdict verdict, const Result& result) {
  ck_assert_msg(verdict == sim::Verdict::kRight, "%s (%s %s)", name(verdict).data(),
                name(result.state).data(), name(result.reason).data());
}

/// `picture` is the sheet's own, perhaps drawn over or extended to the right and below.
void expect_route(const Sheet& sheet, const cv::Mat3b& picture, const Settings& settings = {}) {
  const Result result = solve(picture, settings);
  expect_right(sim::check_path(sheet, result.path), result);
}

void expect_route(const Sheet& sheet, const sim::Shot& shot) {
  const Result result = solve(sim::Camera().film(sheet, shot));
  expect_right(sim::check_path(sheet, shot, result.path), result);
}

void expect_state(const cv::Mat3b& picture, State state) {
  ck_assert_str_eq(name(solve(picture).state).data(), name(state).data());
}

Settings given_ends(const Sheet& sheet) {
  Settings settings;
  settings.start = {sheet.start().x, sheet.start().y};
  settings.goal = {sheet.goal().x, sheet.goal().y};
  return settings;
}

unsigned seed(int repeat) {
  return 700 + static_cast<unsigned>(repeat);
}

START_TEST(reads_every_shape_in_every_pen_with_every_kind_of_ends) {
  const auto shape = static_cast<Shape>(_i % 4);
  const Sheet sheet(
      {.shape = shape, .cells = 10 + _i % 5, .seed = seed(_i), .ends = static_cast<Ends>(_i / 16)},
      {.pen = static_cast<Pen>(_i / 4 % 4), .title = "Find the way"});
  expect_route(sheet, {.size = {800, 600},
                       .fill = 0.6,
                       .roll = _i * 47.0,
                       .tilt = _i % 3 * 12.0,
                       .pan = _i % 2 * 10.0});
}
END_TEST

START_TEST(reads_hard_views) {
  const std::array<sim::Shot, 6> shots{
      {{.tilt = 55},
       {.fill = 0.25, .shift = {0.3, -0.25}},
       {.shadow = {.depth = 0.6, .direction = 30, .softness = 0.01}},
       {.exposure = 0.3, .noise = 5},
       {.vignette = 0.8},
       {.flicker = 0.3}}};
  expect_route(Sheet({.seed = seed(_i)}), shots.at(_i));
}
END_TEST

START_TEST(reads_any_ink) {
  const std::array<sim::Look, 5> looks{{{.pitch = 44, .wall_width = 0.025F},
                                        {.wall_width = 0.5F},
                                        {.ink = cv::Vec3b(190, 190, 190)},
                                        {.ink = cv::Vec3b(110, 30, 0)},
                                        {.ink = cv::Vec3b(60, 220, 240)}}};
  const Sheet sheet({.seed = seed(_i)}, looks.at(_i));
  expect_route(sheet, sheet.picture());
}
END_TEST

START_TEST(reads_thick_walls_whatever_their_number) {
  const Sheet sheet({.cells = 8 + _i, .seed = seed(_i)}, {.pitch = 20, .wall_width = 0.4F});
  expect_route(sheet, sheet.picture());
}
END_TEST

START_TEST(reads_from_four_cells_to_corridors_a_few_pixels_wide) {
  expect_route(Sheet({.cells = 4, .seed = seed(_i)}), {.roll = 8});
  expect_route(Sheet({.cells = 90, .seed = seed(_i)}, {.pitch = 16, .wall_width = 0.2F}),
               {.size = {1280, 960}, .fill = 0.8, .tilt = 25});
}
END_TEST

START_TEST(reads_a_bitmap_with_no_margin) {
  const int cells = 5 + 20 * _i;
  const Sheet sheet({.cells = cells, .seed = seed(_i)}, {.pitch = 8, .wall_width = 0.5F});
  const cv::Mat1b walls = sheet.wall_mask();
  cv::Mat3b bitmap(cv::Size(sheet.bounds().size() / 4.F) + cv::Size(1, 1));
  for (int i = 0; i < static_cast<int>(bitmap.total()); ++i) {
    const cv::Point2f pixel = cv::Point(i % bitmap.cols, i / bitmap.cols);
    bitmap(i) = cv::Vec3b::all(255 - walls(sheet.bounds().tl() + pixel * 4));
  }
  const Result result = solve(bitmap);
  std::vector<cv::Point2f> path;
  path.reserve(result.path.size());
  for (const Point point : result.path)
    path.push_back(sheet.bounds().tl() + cv::Point2f(cv::Point2d(point.x, point.y)) * 4);
  expect_right(sim::check_path(sheet, path), result);
}
END_TEST

START_TEST(sees_past_ruled_and_grainy_paper) {
  const Sheet sheet({.seed = seed(_i)}, {.wall_width = 0.16F});
  cv::Mat3b picture = sheet.picture();
  cv::Mat1b shade(picture.size(), uchar{0});
  for (int at = 5; at < std::max(picture.cols, picture.rows); at += 21) {
    shade.row(at % picture.rows) = 65;
    if (_i == 1) shade.col(at % picture.cols) = 65;
  }
  if (_i == 2) cv::RNG(1).fill(shade, cv::RNG::UNIFORM, 0, 90);
  cv::Mat3b grey;
  cv::cvtColor(shade, grey, cv::COLOR_GRAY2BGR);
  expect_route(sheet, picture - grey);
}
END_TEST

START_TEST(does_not_leak_through_pinholes_or_faint_walls) {
  const Sheet sheet({.seed = seed(_i)});
  cv::Mat3b picture = sheet.picture();
  const cv::Point weak = sheet.maze().walls[*sheet.wall_with_shortcut()].middle();
  if (_i % 2 == 0) {
    cv::circle(picture, weak, 3, kWhite, cv::FILLED);
  } else {
    cv::Mat3b part = picture(cv::Rect(weak - cv::Point(11, 11), cv::Size(23, 23)));
    part = cv::max(part, cv::Scalar::all(195));
  }
  expect_route(sheet, picture);
}
END_TEST

START_TEST(keeps_out_of_filled_areas) {
  const Sheet sheet({.cells = 16, .seed = seed(_i), .loops = 0.15});
  cv::Mat3b picture = sheet.picture();
  const cv::Point middle = sheet.route()[sheet.route().size() / 2];
  cv::circle(picture, middle, 48, kBlack, cv::FILLED);
  const Result result = solve(picture);
  ck_assert(result.state != State::kSearching);
  for (const Point point : result.path)
    ck_assert(std::hypot(point.x - middle.x, point.y - middle.y) > 46);
}
END_TEST

START_TEST(ignores_what_is_round_the_maze) {
  const Sheet sheet({.cells = 8, .seed = seed(_i)}, {.margin = 0.3F, .title = "Puzzle corner"});
  const cv::Rect maze = sheet.bounds();
  const auto around = [&](int by) { return maze - cv::Point(by, by) + cv::Size(2 * by, 2 * by); };
  cv::Mat3b picture;
  cv::copyMakeBorder(sheet.picture(), picture, 0, 0, 0, 300, cv::BORDER_REPLICATE);
  const std::array<std::function<void()>, 6> surroundings{
      [&] {  // a card on a grid, which reaches round it and so makes a corridor of its margin
        const cv::Mat3b card = picture(around(26)).clone();
        const cv::Rect grid(around(66).tl(), around(66).br() - cv::Point(130, 0));
        for (int i = 0; i < 9; ++i) {
          cv::rectangle(picture,
                        cv::Rect(grid.x + i % 3 * grid.width / 3, grid.y + i / 3 * grid.height / 3,
                                 grid.width / 3, grid.height / 3),
                        kBlack, 3);
        }
        card.copyTo(picture(around(26)));
      },
      [&] { cv::rectangle(picture, around(30), kBlack, 3); },
      [&] {  // a card against black, with lettering under it
        const cv::Mat3b card = picture(around(8)).clone();
        picture.setTo(kBlack);
        card.copyTo(picture(around(8)));
        cv::putText(picture, "Robot zone", {maze.x, maze.br().y + 40}, cv::FONT_HERSHEY_SIMPLEX, 1,
                    kWhite, 2);
      },
      [&] {  // a grid beside it
        for (int i = 0; i < 81; ++i) {
          cv::rectangle(picture,
                        cv::Rect(maze.br().x + 40 + i % 9 * 30, maze.y + i / 9 * 30, 31, 31),
                        kBlack, 2);
        }
      },
      [&] {  // registration marks
        const cv::Rect box = around(24);
        for (const cv::Point corner :
             {box.tl(), box.br(), {box.x, box.br().y}, {box.br().x, box.y}}) {
          cv::circle(picture, corner, 10, {40, 40, 220}, cv::FILLED);
        }
      },
      [&] {  // a smaller maze
        const cv::Mat3b other = Sheet({.cells = 6}, {.pitch = 22}).picture();
        other.copyTo(picture(cv::Rect({picture.cols - other.cols, 0}, other.size())));
      }};
  surroundings.at(_i)();
  expect_route(sheet, picture);
}
END_TEST

START_TEST(takes_marks_of_any_colour) {
  const std::array<std::array<cv::Scalar, 2>, 3> colours{
      {{{{200, 60, 30}, {40, 40, 210}}}, {{kBlack, kBlack}}, {{{30, 70, 20}, {0, 140, 255}}}}};
  const Sheet sheet({.seed = seed(_i), .ends = Ends::kNone});
  cv::Mat3b picture = sheet.picture();
  const int radius = _i < 3 ? 9 : 15;  // clear of the walls, or touching them
  cv::circle(picture, sheet.start(), radius, colours.at(_i % 3)[0], cv::FILLED, cv::LINE_AA);
  cv::circle(picture, sheet.goal(), radius, colours.at(_i % 3)[1], cv::FILLED, cv::LINE_AA);
  Result result = solve(picture);
  if (_i % 3 == 1 && result.start &&
      std::hypot(result.start->x - sheet.start().x, result.start->y - sheet.start().y) > 64) {
    std::reverse(result.path.begin(), result.path.end());  // two black marks have no order
  }
  expect_right(sim::check_path(sheet, result.path), result);
}
END_TEST

START_TEST(sees_past_letters_in_the_openings) {
  const Sheet sheet({.seed = seed(_i)});
  cv::Mat3b picture = sheet.picture();
  for (const cv::Point end : {sheet.start(), sheet.goal()}) {
    cv::putText(picture, "S", end + cv::Point(-7, 7), cv::FONT_HERSHEY_SIMPLEX, 0.7, kBlack, 2);
  }
  expect_route(sheet, picture);
}
END_TEST

/// Two spurs make a bay of the outline, and in it a patch of mottled grey lies by the exit.
cv::Mat3b with_a_pale_picture(const Sheet& sheet, cv::RNG& random) {
  cv::Mat3b picture = sheet.picture();
  const cv::Rect maze = sheet.bounds();
  cv::line(picture, maze.br(), maze.br() + cv::Point(90, 90), kBlack, 4);
  cv::line(picture, {maze.x, maze.br().y}, {maze.x - 90, maze.br().y + 90}, kBlack, 4);
  cv::Mat1b grain(picture.size() / 3);
  random.fill(grain, cv::RNG::UNIFORM, 0, 256);
  cv::resize(grain, grain, picture.size());
  cv::Mat1b patch(picture.size(), uchar{0});
  const cv::Point beside{random.uniform(-70, 70), random.uniform(-70, 70)};
  cv::circle(patch, cv::Point(sheet.goal()) + beside, random.uniform(60, 110), 255, cv::FILLED);
  patch(cv::boundingRect(sheet.wall_mask())) = 0;
  cv::Mat3b mottled;
  cv::min(picture, cv::Scalar::all(165), mottled);
  mottled.copyTo(picture, patch & (grain > 120));
  return picture;
}

START_TEST(a_pale_picture_by_an_opening_is_no_part_of_the_maze) {
  constexpr int kSheets = 120;
  int solved = 0;
  for (int i = 0; i < kSheets; ++i) {
    const Sheet sheet({.cells = 10, .seed = seed(i)}, {.margin = 0.5F});
    cv::RNG random(seed(i));
    Result result = solve(with_a_pale_picture(sheet, random));
    if (result.state != State::kSolved) continue;
    // It may go on into the picture, once it has left by the right way.
    const double bottom = sheet.goal().y;
    const auto out = std::ranges::find_if(result.path, [&](Point at) { return at.y > bottom; });
    if (out != result.path.begin() && out != result.path.end()) {
      const Point in = out[-1];
      *out = {std::lerp(in.x, out->x, (bottom - in.y) / (out->y - in.y)), bottom};
      result.path.erase(out + 1, result.path.end());
    }
    expect_right(sim::check_path(sheet, result.path), result);
    ++solved;
  }
  ck_assert_int_ge(solved, kSheets * 2 / 5);
}
END_TEST

START_TEST(a_pinhole_does_not_cut_off_a_stretch_of_the_outer_wall) {
  const Sheet sheet({.cells = 40, .seed = seed(_i)}, {.pitch = 12, .wall_width = 0.15F});
  cv::Mat3b picture = sheet.picture();
  const cv::Point door = sheet.start();
  const int away = door.x < picture.cols / 2 ? 66 : -66;
  picture(cv::Rect(door.x + away, door.y - 3, 1, 7)).setTo(kWhite);
  expect_route(sheet, picture);
}
END_TEST

START_TEST(clutter_does_not_starve_a_large_maze) {
  const Sheet sheet({.cells = 150, .seed = seed(_i)}, {.pitch = 12});
  expect_route(sheet, {.size = {3840, 2160}, .fill = 0.75, .roll = 3.0 * _i, .tilt = 12});
}
END_TEST

START_TEST(no_survey_shrinks_the_largest_frame_further_than_the_sampler_can) {
  for (const Hypothesis hypothesis : hypotheses({kMaxFrameSide, kMaxFrameSide})) {
    ck_assert_int_le(hypothesis.shrink, kMaxShrink);
  }
}
END_TEST

START_TEST(a_wall_that_changes_colour_stays_a_wall) {
  const Sheet sheet({.seed = seed(_i)}, {.wall_width = 0.16F, .ink = cv::Vec3b(70, 70, 70)});
  cv::Mat3b picture = sheet.picture();
  const cv::Point stain = sheet.maze().walls[*sheet.wall_with_shortcut()].middle();
  const cv::Rect area(stain - cv::Point(13, 13), cv::Size(27, 27));
  picture(area).setTo(cv::Scalar(60 - 6 * _i, 60 - 4 * _i, 96 + 10 * _i), sheet.wall_mask()(area));
  picture(area) += cv::Scalar(-4, -4, 10);
  expect_route(sheet, picture);
}
END_TEST

START_TEST(thick_walls_with_no_margin_are_not_taken_for_the_floor) {
  const Sheet sheet({.seed = seed(_i)}, {.pitch = 40, .wall_width = 0.56F});
  const cv::Rect maze = cv::boundingRect(sheet.wall_mask());
  Result result = solve(sheet.picture()(maze).clone());
  for (Point& point : result.path) point = {point.x + maze.x, point.y + maze.y};
  expect_right(sim::check_path(sheet, result.path), result);
}
END_TEST

START_TEST(shows_no_route_through_a_hairline_that_a_mark_hides) {
  const Sheet sheet({.cells = 10, .seed = seed(_i), .ends = Ends::kMarks},
                    {.pitch = 60, .wall_width = 0.03F});
  cv::Mat3b picture = sheet.picture();
  const auto fill_cell = [&](cv::Point middle, const cv::Scalar& colour) {
    picture(cv::Rect(middle - cv::Point(29, 29), cv::Size(59, 59))).setTo(colour);
  };
  fill_cell(sheet.start(), {30, 120, 20});
  fill_cell(sheet.goal(), {20, 20, 230});
  expect_route(sheet, picture);

  cv::GaussianBlur(picture, picture, {}, 1.5);
  const Result result = solve(picture);
  ck_assert(result.state != State::kSearching);
  if (result.state == State::kSolved) expect_right(sim::check_path(sheet, result.path), result);
}
END_TEST

/// Rubs out `cells` of the left or right wall of a square maze, from `row` down.
void open_side(const Sheet& sheet, cv::Mat3b& picture, bool left, int row, int cells) {
  const cv::Rect maze = sheet.bounds();
  const int pitch = cvRound(sheet.pitch());
  picture(
      cv::Rect((left ? maze.x : maze.br().x) - 4, maze.y + row * pitch + 3, 9, cells * pitch - 6))
      .setTo(kWhite);
}

START_TEST(a_third_door_is_no_flaw_though_two_are_wider) {
  const Sheet sheet({.seed = seed(_i), .ends = Ends::kNone});
  cv::Mat3b picture = sheet.picture();
  open_side(sheet, picture, true, 1, 2);
  open_side(sheet, picture, false, 8, 2);
  expect_state(picture, State::kSolved);
  open_side(sheet, picture, true, 8, 1);
  expect_state(picture, State::kNoEnds);
}
END_TEST

START_TEST(two_near_spots_in_a_broken_outline_are_ends_only_if_green_and_red) {
  const Sheet sheet({.seed = seed(_i)});
  cv::Mat3b picture = sheet.picture();
  open_side(sheet, picture, true, 5, 1);
  const auto put_spot = [&](float pitches, const cv::Scalar& colour) {
    const cv::Point spot = sim::first_part(sheet.route(), pitches * sheet.pitch()).back();
    cv::circle(picture, spot, 7, colour, cv::FILLED);
  };
  for (const float pitches : {2.F, 5.F}) put_spot(pitches, {40, 40, 220});
  ck_assert(solve(picture).state != State::kSolved);
  put_spot(2, {40, 170, 40});
  expect_state(picture, State::kSolved);
}
END_TEST

START_TEST(a_figure_at_an_opening_outweighs_a_stain) {
  const Sheet sheet({.seed = seed(_i)}, {.margin = 0.3F});
  cv::Mat3b picture = sheet.picture();
  cv::circle(picture, sheet.start() - cv::Point2f(0, sheet.pitch()), 12, {40, 170, 40}, cv::FILLED);
  const cv::Point stain = sheet.maze().cells[65];
  const cv::Vec3b paper = picture(stain);
  cv::circle(picture, stain, 11, cv::Scalar(paper) - cv::Scalar(22 + 2 * _i, 22 + 2 * _i, 0),
             cv::FILLED);
  expect_route(sheet, picture);
}
END_TEST

START_TEST(the_ends_of_a_margin_are_no_openings) {
  const Sheet sheet({.cells = 8, .seed = seed(_i), .ends = Ends::kNone}, {.margin = 0.3F});
  const cv::Rect maze = sheet.bounds();
  cv::Mat3b picture = sheet.picture();
  // A line beside the maze, as of the paper's edge, and a door from the margin between them.
  cv::line(picture, maze.tl() - cv::Point(30, 0), {maze.x - 30, maze.br().y}, kBlack, 4);
  picture(cv::Rect(maze.x - 4, maze.y + 3 * 32 + 3, 9, 26)).setTo(kWhite);
  ck_assert(solve(picture).state != State::kSolved);
}
END_TEST

START_TEST(given_ends_find_a_board_whose_rim_is_lost_in_the_dark) {
  const Sheet sheet({.cells = 5, .seed = seed(_i), .ends = Ends::kNone}, {.pitch = 80});
  cv::Mat3b picture = sheet.picture();
  picture.setTo(kBlack, ~sheet.inside_mask());
  expect_route(sheet, picture, given_ends(sheet));
}
END_TEST

START_TEST(says_why_there_is_no_route) {
  const Sheet closed({.cells = 8, .seed = seed(_i), .ends = Ends::kNone}, {.title = "No way in"});
  expect_state(closed.picture(), State::kNoEnds);
  expect_route(closed, closed.picture(), given_ends(closed));

  Sheet sheet({.seed = seed(_i)});
  const sim::Shot half_out{.shift = {0.3, 0}};
  ck_assert_str_eq(name(solve(sim::Camera().film(sheet, half_out)).reason).data(), "cropped");
  sheet.set_wall(sheet.doors_on_route()[sheet.doors_on_route().size() / 2], true);
  expect_state(sheet.picture(), State::kUnsolvable);
}
END_TEST

START_TEST(shows_no_wrong_route_through_a_hand_or_a_blur) {
  const Sheet sheet({.shape = static_cast<Shape>(_i % 3),
                     .seed = seed(_i),
                     .ends = _i % 2 == 0 ? Ends::kMarks : Ends::kOpenings},
                    {.pen = static_cast<Pen>(_i / 3 % 3)});
  const cv::Point2f palm = sheet.route()[sheet.route().size() * (_i % 4 + 1) / 5];
  for (const sim::Shot& shot : {sim::Shot{.hand = sim::Hand{.palm = palm, .direction = 40.0 * _i}},
                                sim::Shot{.defocus = 3 + _i % 4 * 1.5}}) {
    const Result result = solve(sim::Camera().film(sheet, shot));
    if (result.state == State::kSolved)
      expect_right(sim::check_path(sheet, shot, result.path), result);
  }
}
END_TEST

/// Things with lines, cells or blocks that are not mazes.
cv::Mat3b decoy(int kind, cv::RNG& random) {
  cv::Mat3b picture(480, 640);
  picture.setTo(kWhite);
  const auto grid = [&](int count, int side, const std::function<void(cv::Rect, int, int)>& draw) {
    for (int i = 0; i < count * count; ++i) {
      draw({100 + i % count * side, 40 + i / count * side, side + 1, side + 1}, i % count,
           i / count);
    }
  };
  const auto box = [&](cv::Rect cell, bool filled) {
    cv::rectangle(picture, cell, kBlack, filled ? cv::FILLED : 2);
  };
  const auto letters = [&](int count, cv::Point at) {
    std::string text;
    for (int i = 0; i < count; ++i)
      text += i % 6 == 5 ? ' ' : static_cast<char>(random.uniform('a', 'z'));
    cv::putText(picture, text, at, cv::FONT_HERSHEY_SIMPLEX, 0.7, kBlack, 2);
  };
  const std::array<std::function<void()>, 8> kinds{
      [&] {
        grid(9, 44, [&](cv::Rect cell, int, int) {
          box(cell, false), letters(random.uniform(0, 2), cell.tl() + cv::Point(15, 30));
        });
      },
      [&] { grid(13, 30, [&](cv::Rect cell, int, int) { box(cell, random.uniform(0, 5) == 0); }); },
      [&] {
        grid(8, 50, [&](cv::Rect cell, int x, int y) {
          if ((x + y) % 2 == 0) box(cell, true);
        });
      },
      [&] {
        grid(29, 13, [&](cv::Rect cell, int, int) {
          if (random.uniform(0, 2) == 0) box(cell, true);
        });
      },
      [&] {
        for (int y = 40; y < 460; y += 24) letters(44, {30, y});
      },
      [&] {
        grid(9, 44,
             [&](cv::Rect cell, int, int y) { box(cell + cv::Point(y % 2 * 22, 0), false); });
      },
      [&] {
        for (int x = 120; x < 500; x += random.uniform(10, 22))
          box({x, 100, random.uniform(2, 8), 250}, true);
      },
      [&] {
        picture = sim::Camera().film(
            Sheet(),
            {.size = {1280, 720}, .roll = random.uniform(0.0, 90.0), .sheet_present = false});
      }};
  kinds.at(kind)();
  return picture;
}

START_TEST(refuses_what_is_not_a_maze) {
  cv::RNG random(seed(_i));
  expect_state(decoy(_i % 8, random), State::kSearching);
}
END_TEST

START_TEST(a_stream_reads_a_fine_maze_over_several_frames) {
  const Sheet sheet({.cells = 90, .seed = 3}, {.pitch = 10, .wall_width = 0.2F});
  Finder finder;
  std::optional<Reading> reading;
  for (int frame = 0; frame < 60 && !reading; ++frame) {
    cv::Mat3b picture = sheet.picture();
    reading = finder.search(wrap(picture), {});
    picture.setTo(kBlack);  // the frame was only lent
  }
  ck_assert(reading && reading->age > 0 && reading->doubt == Reason::kNone && reading->start);
  const cv::Point2f start = reading->pose.to_frame(reading->start->at);
  ck_assert(std::min(cv::norm(start - sheet.start()), cv::norm(start - sheet.goal())) <
            sheet.pitch());
}
END_TEST

}  // namespace

int run() {
  return run_suite("find", {{reads_every_shape_in_every_pen_with_every_kind_of_ends, 64},
                            {reads_hard_views, 6},
                            {reads_any_ink, 5},
                            {reads_thick_walls_whatever_their_number, 26},
                            {reads_from_four_cells_to_corridors_a_few_pixels_wide, 3},
                            {reads_a_bitmap_with_no_margin, 3},
                            {sees_past_ruled_and_grainy_paper, 3},
                            {does_not_leak_through_pinholes_or_faint_walls, 6},
                            {keeps_out_of_filled_areas, 3},
                            {ignores_what_is_round_the_maze, 6},
                            {takes_marks_of_any_colour, 6},
                            {sees_past_letters_in_the_openings, 3},
                            {a_pale_picture_by_an_opening_is_no_part_of_the_maze},
                            {a_pinhole_does_not_cut_off_a_stretch_of_the_outer_wall, 20},
                            {clutter_does_not_starve_a_large_maze, 6},
                            {no_survey_shrinks_the_largest_frame_further_than_the_sampler_can},
                            {a_wall_that_changes_colour_stays_a_wall, 4},
                            {thick_walls_with_no_margin_are_not_taken_for_the_floor, 6},
                            {shows_no_route_through_a_hairline_that_a_mark_hides, 6},
                            {a_third_door_is_no_flaw_though_two_are_wider, 3},
                            {two_near_spots_in_a_broken_outline_are_ends_only_if_green_and_red, 3},
                            {a_figure_at_an_opening_outweighs_a_stain, 8},
                            {the_ends_of_a_margin_are_no_openings, 3},
                            {given_ends_find_a_board_whose_rim_is_lost_in_the_dark, 3},
                            {says_why_there_is_no_route, 4},
                            {shows_no_wrong_route_through_a_hand_or_a_blur, 36},
                            {refuses_what_is_not_a_maze, 24},
                            {a_stream_reads_a_fine_maze_over_several_frames}});
}

}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
