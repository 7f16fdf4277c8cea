// The kinds of picture whose walls are to be found and read.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "find/finder.hpp"
#include "image/wrap.hpp"
// Check comes last.
#include "mask/morphology.hpp"
#include "stills.hpp"

namespace mazesolve::test {
namespace {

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
  // Blocks of solid wall stand where dead ends were, and a blot lies on the route.
  Sheet sheet({.cells = 16, .seed = seed(_i)});
  const sim::Line route = sheet.route();
  const sim::Line cells = sheet.maze().cells;
  for (std::size_t cell = 0; cell < cells.size(); cell += 7) {
    const auto near = [&](cv::Point2f at) {
      return distance(at, cells[cell]) < 1.6F * sheet.pitch();
    };
    if (std::ranges::any_of(route, near)) continue;
    sim::Stroke block = sheet.pen_stroke(cells[cell], cells[cell] + cv::Point2f(0.1F, 0));
    block.width = sheet.pitch();
    block.block = true;
    sheet.add(block);
  }
  ck_assert(!sheet.added().empty());
  cv::Mat3b picture = sheet.picture();
  expect_route(sheet, picture);
  cv::circle(picture, route[route.size() / 2], 48, kBlack, cv::FILLED);
  expect_state(picture, State::kUnclear);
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
  // The margin within the grid is as good a corridor as any, so there it may be refused.
  if (_i == 0 &&
      std::ranges::contains(std::array{State::kNoEnds, State::kUnclear}, solve(picture).state))
    return;
  expect_route(sheet, picture);
}
END_TEST

START_TEST(clutter_does_not_starve_a_large_maze) {
  const Sheet sheet({.cells = 150, .seed = seed(_i)}, {.pitch = 12});
  expect_route(sheet, {.size = {3840, 2160}, .fill = 0.75, .roll = 3.0 * _i, .tilt = 12});
}
END_TEST

START_TEST(takes_frames_of_every_shape_within_the_limits) {
  const std::array<cv::Size, 4> sizes{{{kMinFrameSide, kMinFrameSide},
                                       {kMaxFrameSide, kMinFrameSide},
                                       {kMinFrameSide + 1, kMaxFrameSide},
                                       {kMaxFrameSide, kMaxFrameSide / 2}}};
  cv::Mat1b noise(sizes.at(_i));
  cv::RNG(seed(_i)).fill(noise, cv::RNG::UNIFORM, 0, 256);
  ck_assert(!find_maze(wrap(noise), {}));
}
END_TEST

START_TEST(a_broad_black_border_is_wall) {
  const Sheet sheet({.cells = 24, .seed = seed(_i), .ends = Ends::kMarks},
                    {.pitch = 11, .wall_width = 0.25F, .margin = 0.04F});
  cv::Mat3b picture = sheet.picture();
  picture.setTo(kBlack, ~sheet.inside_mask());
  expect_route(sheet, picture);
  const Reading reading = find_maze(wrap(picture), {}).value();
  ck_assert_int_eq(cv::countNonZero(reading.floor.open & local_min(reading.picture.luma < 40, 1)),
                   0);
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

/// The paper is the wall, so the maze has no outer line.
START_TEST(reads_dark_corridors_as_wide_as_the_walls) {
  const Sheet sheet({.cells = 14 + 2 * _i, .seed = seed(_i), .ends = Ends::kNone},
                    {.pitch = 24, .wall_width = 0.5F});
  cv::Mat3b picture = sheet.picture();
  cv::Mat3b dark(picture.size(), cv::Vec3b::all(240));
  const cv::Rect maze = sheet.bounds();
  dark(maze) = ~picture(maze) + cv::Scalar::all(25);
  dark = cv::min(dark, cv::Scalar::all(240));
  cv::GaussianBlur(dark, dark, {}, 0.8);
  expect_route(sheet, dark, given_ends(sheet));
}
END_TEST

START_TEST(given_ends_find_a_board_whose_rim_is_lost_in_the_dark) {
  const Sheet sheet({.cells = 5, .seed = seed(_i), .ends = Ends::kNone}, {.pitch = 80});
  cv::Mat3b picture = sheet.picture();
  picture.setTo(kBlack, ~sheet.inside_mask());
  expect_route(sheet, picture, given_ends(sheet));
}
END_TEST

START_TEST(a_line_along_the_route_is_no_wall) {
  const std::array<cv::Scalar, 3> colours{{{120, 120, 120}, {150, 60, 40}, {60, 60, 220}}};
  const Sheet sheet({.shape = static_cast<Shape>(_i % 2), .seed = seed(_i)});
  cv::Mat3b picture = sheet.picture();
  cv::RNG random(seed(_i));
  std::vector<cv::Point> line;
  for (const cv::Point point : sheet.route())
    line.push_back(point + cv::Point{random.uniform(-3, 4), random.uniform(-3, 4)});
  cv::polylines(picture, line, false, colours.at(_i % 3), 1 + _i % 3, cv::LINE_AA);
  expect_route(sheet, picture);
}
END_TEST

START_TEST(reads_walls_that_differ_from_the_floor_only_in_hue) {
  const Sheet sheet({.cells = 6, .seed = seed(_i), .ends = Ends::kNone},
                    {.pitch = 60,
                     .wall_width = 0.18F,
                     .ink = cv::Vec3b(235, 165, 70),
                     .paper = cv::Vec3b(95, 140, 180)});
  expect_route(sheet, sheet.picture(), given_ends(sheet));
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
  ck_assert(reading && reading->age > 0 && !reading->doubt && reading->start);
  const cv::Point2f start = reading->pose.to_frame(reading->start->at);
  // The budget decides when the answer comes, and not which.
  const Reading at_once = find_maze(wrap(sheet.picture()), {}).value();
  ck_assert(cv::norm(reading->floor.walls, at_once.floor.walls) == 0 &&
            reading->start->at == at_once.start->at);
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
                            {clutter_does_not_starve_a_large_maze, 6},
                            {takes_frames_of_every_shape_within_the_limits, 4},
                            {a_broad_black_border_is_wall, 2},
                            {a_wall_that_changes_colour_stays_a_wall, 4},
                            {thick_walls_with_no_margin_are_not_taken_for_the_floor, 6},
                            {reads_dark_corridors_as_wide_as_the_walls, 4},
                            {given_ends_find_a_board_whose_rim_is_lost_in_the_dark, 3},
                            {a_line_along_the_route_is_no_wall, 6},
                            {reads_walls_that_differ_from_the_floor_only_in_hue, 3},
                            {a_stream_reads_a_fine_maze_over_several_frames}});
}

}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
