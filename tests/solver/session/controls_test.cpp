// What the user can ask of the solver: ends, walls, sizes and searches.
#include <limits>
#include <stdexcept>

#include "draw/scene.hpp"
#include "image/geometry.hpp"
#include "rig.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

using sim::Ends;

constexpr Millimetres kSize{2000, 2000};

/// Where a point of the simulated sheet is in `kSize`.
Point in_millimetres(const sim::Sheet& sheet, cv::Point2f point) {
  const cv::Point2f offset = point - sheet.bounds().tl();
  return {offset.x / sheet.bounds().width * kSize.width,
          offset.y / sheet.bounds().height * kSize.height};
}

START_TEST(given_ends_win_over_marks_and_move_with_the_sheet) {
  Rig rig{sim::Sheet({.cells = 10, .ends = Ends::kMarks})};
  sim::Sheet truth = rig.sheet;
  truth.move_start(truth.maze().cells[34]);
  rig.settings.start = rig.in_frame(truth.start());
  for (int i = 0; i < 12; ++i) {
    rig.play();
    ck_assert(rig.is_right_for(truth));
    ck_assert_double_lt(rig.pitches_between(*rig.result.start, truth.start()), 0.1);
    rig.shot.shift.x += 0.008;
    rig.shot.roll += 1;
  }
  rig.settings.start.reset();
  rig.play();
  ck_assert(rig.is_right());
}
END_TEST

START_TEST(an_end_on_a_wall_moves_off_it_and_one_beside_the_maze_is_none) {
  Rig rig{sim::Sheet({.cells = 10})};
  const cv::Point2f on_wall = rig.wall(rig.sheet.wall_with_shortcut().value()).middle();
  rig.settings.start = rig.in_frame(on_wall);
  ck_assert(rig.play().state == State::kSolved);
  ck_assert_double_gt(rig.pitches_between(*rig.result.start, on_wall), 0.05);
  ck_assert_double_lt(rig.pitches_between(*rig.result.start, on_wall), 0.5);
  rig.settings.start = Point{2, 2};
  ck_assert(rig.play().state == State::kNoEnds);
}
END_TEST

START_TEST(a_start_at_either_opening_leads_to_the_other) {
  Rig rig{sim::Sheet({.cells = 10})};
  const cv::Point2f from = _i == 0 ? rig.sheet.start() : rig.sheet.goal();
  rig.settings.start = rig.in_frame(from);
  rig.play();
  ck_assert(rig.is_right());
  ck_assert_double_lt(rig.pitches_between(rig.result.path.front(), from), 0.5);
}
END_TEST

START_TEST(the_next_maze_pins_a_setting_afresh_and_forgets_a_click) {
  Rig rig{sim::Sheet({.cells = 10, .ends = Ends::kNone})};
  rig.settings.goal = rig.in_frame(rig.sheet.goal());
  ck_assert(rig.play().state == State::kNoEnds);
  rig.solver.pick_end(rig.in_frame(rig.sheet.start()), false);
  rig.play();
  ck_assert(rig.is_right());
  rig.sheet = sim::Sheet({.cells = 10, .seed = 8, .ends = Ends::kNone});
  ck_assert(rig.play(kNotice).state == State::kNoEnds);
  ck_assert(!rig.result.start);
  ck_assert_double_lt(distance(*rig.result.goal, *rig.settings.goal), 3);
}
END_TEST

START_TEST(drawn_walls_stay_on_the_paper_and_can_be_rubbed_out) {
  Rig rig{sim::Sheet({.cells = 10})};
  const double length = rig.play().length;
  const sim::Line door = rig.wall(rig.middle_door()).line;
  rig.solver.add_wall(rig.in_frame(door.front()), rig.in_frame(door.back()));
  for (int i = 0; i < 12; ++i) {
    ck_assert(rig.play().state == State::kUnsolvable);
    rig.shot.shift.x += 0.008;
  }
  rig.play();
  rig.solver.erase_wall(rig.in_frame(door.front()), rig.in_frame(door.back()));
  ck_assert_double_eq_tol(rig.play().length, length, 0.01 * length);
  ck_assert(rig.is_right() && !rig.result.scene->drawn_walls);

  sim::Sheet opened = rig.sheet;
  const int shortcut = opened.wall_with_shortcut().value();
  opened.set_wall(shortcut, false);
  const Point middle = rig.in_frame(rig.wall(shortcut).middle());
  rig.solver.erase_wall(middle, middle);
  rig.play(kNotice);
  ck_assert(rig.is_right_for(opened));
  rig.solver.reset();
  ck_assert_double_eq_tol(rig.play().length, length, 0.02 * length);
}
END_TEST

START_TEST(a_start_that_is_walled_in_does_not_hop_out) {
  Rig rig{sim::Sheet({.cells = 10, .ends = Ends::kNone})};
  const cv::Point2f cell = rig.sheet.maze().cells[44];
  rig.settings.start = rig.in_frame(cell);
  rig.settings.goal = rig.in_frame(rig.sheet.goal());
  ck_assert(rig.play().state == State::kSolved);
  const std::vector<int> walls = rig.sheet.maze().inner_walls_by_cell().at(44);
  for (const int wall : walls) {
    rig.solver.add_wall(rig.in_frame(rig.wall(wall).line.front()),
                        rig.in_frame(rig.wall(wall).line.back()));
  }
  ck_assert(rig.play().state == State::kUnsolvable);
}
END_TEST

START_TEST(waypoints_are_within_two_percent_at_35_degrees_of_tilt) {
  Rig rig{sim::Sheet({.cells = 10, .seed = 11U + _i, .ends = Ends::kMarks})};
  rig.shot = {.size = {960, 720},
              .roll = 12. * (_i - 1),
              .tilt = _i == 2 ? 0. : 35.,
              .pan = _i == 2 ? 35. : 0.};
  rig.settings.maze_size = kSize;
  const Result& result = rig.play();
  ck_assert(rig.is_right());
  const double tolerance = 0.02 * kSize.width;
  ck_assert_double_lt(
      distance(result.sheet_path.front(), in_millimetres(rig.sheet, rig.sheet.start())), tolerance);
  ck_assert_double_lt(
      distance(result.sheet_path.back(), in_millimetres(rig.sheet, rig.sheet.goal())), tolerance);
  const sim::Projection projection(rig.sheet, rig.shot);
  for (const Point point : result.path) {
    const Point found = as_point(project(cv::Matx33d(result.homography.data()), as_cv(point)));
    ck_assert_double_lt(
        distance(found, in_millimetres(rig.sheet, projection.to_sheet(as_cv(point)))), tolerance);
  }
  rig.settings.maze_size.reset();
  rig.play();
  const cv::Point2f far = project(cv::Matx33d(result.homography.data()), as_cv(result.corners[2]));
  ck_assert_float_eq_tol(std::max(far.x, far.y), 1, 1e-4);
}
END_TEST

START_TEST(sheet_ends_find_a_way_over_an_empty_floor) {
  Rig rig{sim::Sheet({.shape = sim::Shape::kEmpty, .cells = 10, .ends = Ends::kNone})};
  rig.settings.maze_size = kSize;
  rig.settings.sheet_goal = Point{1700, 1500};
  for (int i = 0; i < 5; ++i) {
    rig.settings.sheet_start = Point{300. + 7 * i, 400};
    ck_assert(rig.play().state == State::kSolved);
    ck_assert_double_lt(distance(rig.result.sheet_path.front(), *rig.settings.sheet_start), 0.1);
    ck_assert_double_lt(distance(rig.result.sheet_path.back(), *rig.settings.sheet_goal), 15);
  }
}
END_TEST

START_TEST(clearance_closes_narrow_gaps_and_keeps_the_path_from_the_walls) {
  Rig rig{sim::Sheet({.cells = 10, .seed = 3, .ends = Ends::kMarks, .loops = 0.08})};
  const int door = rig.sheet.door_with_detour().value();
  const sim::Line line = rig.wall(door).line;
  sim::Sheet closed = rig.sheet;
  closed.set_wall(door, true);
  rig.sheet.add(
      rig.sheet.pen_stroke(line.front(), line.front() + (line.back() - line.front()) * 0.35F));
  rig.settings.maze_size = kSize;
  const double direct = rig.play().length;

  rig.settings.clearance = 68;  // the corridors are about 180 mm wide, and that door about 110
  ck_assert_double_gt(rig.play().length, 1.05 * direct);
  ck_assert(rig.is_right_for(closed));
  const double pixels = rig.settings.clearance / kSize.width * rig.sheet.bounds().width;
  const sim::Projection projection(rig.sheet, rig.shot);
  for (std::size_t i = 1; i < rig.result.path.size(); ++i) {
    const cv::Point2f from = projection.to_sheet(as_cv(rig.result.path[i - 1]));
    const cv::Point2f to = projection.to_sheet(as_cv(rig.result.path[i]));
    for (const sim::Wall& wall : rig.sheet.maze().walls) {
      if (!wall.standing) continue;
      const double room = sim::distance(from, to, wall.line.front(), wall.line.back());
      ck_assert_double_gt(room - rig.sheet.wall_width() / 2, 0.9 * pixels);
    }
  }
  rig.settings.clearance = 120;
  ck_assert(rig.play().state == State::kUnsolvable && rig.result.reason == Reason::kTooNarrow);
}
END_TEST

START_TEST(a_robot_near_a_wall_is_told_where_it_is) {
  Rig rig{sim::Sheet({.cells = 10, .ends = Ends::kMarks})};
  rig.settings.maze_size = kSize;
  rig.settings.clearance = 60;
  rig.settings.sheet_start = Point{45, 900};
  const Result& result = rig.play();
  ck_assert(result.state == State::kSolved);
  ck_assert_double_lt(distance(result.sheet_path[0], *rig.settings.sheet_start), 0.1);
  ck_assert_double_gt(result.sheet_path[1].x, rig.settings.clearance);
}
END_TEST

START_TEST(every_algorithm_solves_once_and_then_rests) {
  Rig rig{sim::Sheet({.cells = 8})};
  for (const Algorithm algorithm :
       {Algorithm::kBfs, Algorithm::kDfs, Algorithm::kAstar, Algorithm::kDijkstra,
        Algorithm::kWavefront, Algorithm::kMorphology, Algorithm::kIncremental}) {
    rig.settings.algorithm = algorithm;
    rig.play();
    ck_assert(rig.is_right());
    ck_assert_uint_eq(rig.play().expanded, 0);
  }
  rig.settings.cost = Cost::kSoftWalls;
  rig.settings.wall_cost = 2;
  ck_assert(rig.play().crosses_walls);
}
END_TEST

START_TEST(the_search_is_revealed_at_the_pace_asked_for) {
  Rig rig{sim::Sheet({.cells = 8})};
  rig.settings.algorithm = Algorithm::kBfs;
  rig.settings.show_search = true;
  rig.settings.search_speed = 7;
  ck_assert_int_eq(rig.play(3).scene->revealed_steps, 21);
  rig.settings.search_speed = -1;
  ck_assert_int_eq(rig.play().scene->revealed_steps, 21);
  rig.solver.step();
  rig.solver.step();
  ck_assert_int_eq(rig.play().scene->revealed_steps, 23);
  rig.solver.restart_search();
  ck_assert_int_eq(rig.play().scene->revealed_steps, 0);
  rig.settings.search_speed = 0;
  rig.play();
  ck_assert_int_eq(rig.result.scene->revealed_steps, rig.result.scene->trace->steps);
}
END_TEST

START_TEST(the_whole_frame_is_solved_pixel_for_pixel) {
  cv::Mat1b picture(20, 40, 255);
  picture(cv::Rect(20, 0, 1, 15)) = 0;
  Settings settings;
  settings.detect = Detect::kFrame;
  settings.algorithm = Algorithm::kBfs;
  settings.start = Point{5, 5};
  settings.goal = Point{35, 5};
  Solver solver;
  const Result first = solver.process(wrap(picture), settings);
  ck_assert(first.path.front() == *settings.start && first.path.back() == *settings.goal);
  ck_assert_double_eq_tol(first.length * picture.cols, 30 + 2 * 10, 1e-3);
  ck_assert_uint_eq(solver.process(wrap(picture), settings).route_id, first.route_id);
  solver.add_wall({20, 14}, {20, 19});
  ck_assert(solver.process(wrap(picture), settings).state == State::kUnsolvable);
  solver.erase_wall({20, 5}, {20, 5});
  ck_assert_double_eq_tol(solver.process(wrap(picture), settings).length * picture.cols, 30, 1e-3);
}
END_TEST

START_TEST(given_ends_lead_through_a_whole_frame_maze_and_not_round_it) {
  const sim::Sheet sheet({.seed = 20U + _i});
  const auto beyond = [&](cv::Point2f end) {
    const cv::Point2f out = end - centre_of(sheet.bounds());
    return as_point(end + out * (0.4F * sheet.pitch() * static_cast<float>(_i % 3) / length(out)));
  };
  Settings settings;
  settings.detect = Detect::kFrame;
  settings.start = beyond(sheet.start());
  settings.goal = beyond(sheet.goal());
  cv::Mat3b picture = sheet.picture();
  const Result result = Solver().process(wrap(picture), settings);
  ck_assert_str_eq(name(sim::check_path(sheet, result.path)).data(), "right");
  ck_assert_double_lt(distance(result.path.front(), *settings.start), 1);
}
END_TEST

START_TEST(a_line_to_nowhere_is_no_wall_and_a_repeated_one_is_kept_once) {
  Rig rig{sim::Sheet({.cells = 8})};
  rig.play();
  const Point middle = rig.in_frame(rig.sheet.maze().cells[27]);
  rig.solver.add_wall(middle, {std::numeric_limits<double>::quiet_NaN(), 0});
  rig.solver.add_wall({0, std::numeric_limits<double>::infinity()}, middle);
  ck_assert(!rig.play().scene->drawn_walls);
  for (int i = 0; i < 5; ++i) rig.solver.add_wall(middle, {middle.x + 5, middle.y});
  ck_assert_uint_eq(rig.play().scene->drawn_walls->size(), 2);
}
END_TEST

START_TEST(an_object_blocks_the_way_where_a_wall_was_rubbed_out) {
  Rig rig{sim::Sheet({.cells = 10})};
  rig.play();
  const sim::Wall& door = rig.wall(rig.middle_door());
  const sim::Line& cells = rig.sheet.maze().cells;
  rig.solver.erase_wall(rig.in_frame(cells[door.cell]), rig.in_frame(cells[door.other]));
  ck_assert(rig.play().state == State::kSolved);
  rig.sheet.add({.from = door.middle(),
                 .to = door.middle(),
                 .width = 0.75F * rig.sheet.pitch(),
                 .color = {40, 40, 200}});
  ck_assert(rig.play(2 * kNotice).reason == Reason::kObstructed);
}
END_TEST

START_TEST(a_better_reading_keeps_the_goal_of_a_robot_that_is_nearly_there) {
  Rig rig{sim::Sheet({.cells = 20})};
  rig.shot.fill = 0.45;
  const sim::Line route = rig.sheet.route();
  const cv::Point2f robot = first_part(route, length(route) - 4 * rig.sheet.pitch()).back();
  rig.settings.start = rig.in_frame(robot);
  const float first_pitch = rig.play().scene->floor->pitch;
  for (; rig.shot.fill < 0.8; rig.shot.fill += 0.005) {
    ck_assert_double_lt(rig.pitches_between(*rig.play().goal, rig.sheet.goal()), 1);
  }
  ck_assert_float_ne(rig.play(kNotice).scene->floor->pitch, first_pitch);  // it was read again
  ck_assert_double_lt(rig.pitches_between(*rig.result.goal, rig.sheet.goal()), 1);
}
END_TEST

START_TEST(senseless_settings_give_no_path_and_do_no_harm) {
  Rig rig{sim::Sheet({.cells = 8})};
  ck_assert(conflict({}).empty());
  const unsigned maze = rig.play().maze_id;
  std::array<Settings, 5> senseless{};
  senseless[0].clearance = 10;
  senseless[1].algorithm = Algorithm::kBfs;
  senseless[1].cost = Cost::kGradient;
  senseless[2].algorithm = Algorithm::kMorphology;
  senseless[2].cost = Cost::kColorStrict;
  senseless[3].maze_size = Millimetres{100, -1};
  senseless[4].sheet_goal = Point{std::numeric_limits<double>::quiet_NaN(), 0};
  for (const Settings& settings : senseless) {
    ck_assert(!conflict(settings).empty());
    rig.settings = settings;
    ck_assert(rig.play().reason == Reason::kBadSettings && rig.result.path.empty());
  }
  rig.settings = {};
  ck_assert_uint_eq(rig.play().maze_id, maze);
  ck_assert(rig.is_right());
}
END_TEST

START_TEST(refuses_a_frame_without_pixels_or_of_the_wrong_size_or_layout) {
  const cv::Mat1b small(4, 40, 255);
  const cv::Mat1b sound(16, 16, 255);
  Image flat = wrap(sound);
  flat.pixel_aspect = 0;
  Image halved = wrap(sound);
  halved.channels[0].shift_x = 1;
  for (const Image& frame : {Image{.width = 16, .height = 16}, wrap(small), flat, halved}) {
    bool refused = false;
    try {
      Solver().process(frame);
    } catch (const std::invalid_argument&) {
      refused = true;
    }
    ck_assert(refused);
  }
}
END_TEST

}  // namespace
}  // namespace mazesolve::test

int main() {
  using namespace mazesolve::test;  // NOLINT(google-build-using-namespace)
  return run_suite("controls", {{given_ends_win_over_marks_and_move_with_the_sheet},
                                {an_end_on_a_wall_moves_off_it_and_one_beside_the_maze_is_none},
                                {a_start_at_either_opening_leads_to_the_other, 2},
                                {the_next_maze_pins_a_setting_afresh_and_forgets_a_click},
                                {drawn_walls_stay_on_the_paper_and_can_be_rubbed_out},
                                {a_start_that_is_walled_in_does_not_hop_out},
                                {waypoints_are_within_two_percent_at_35_degrees_of_tilt, 3},
                                {sheet_ends_find_a_way_over_an_empty_floor},
                                {clearance_closes_narrow_gaps_and_keeps_the_path_from_the_walls},
                                {a_robot_near_a_wall_is_told_where_it_is},
                                {every_algorithm_solves_once_and_then_rests},
                                {the_search_is_revealed_at_the_pace_asked_for},
                                {the_whole_frame_is_solved_pixel_for_pixel},
                                {given_ends_lead_through_a_whole_frame_maze_and_not_round_it, 6},
                                {a_line_to_nowhere_is_no_wall_and_a_repeated_one_is_kept_once},
                                {an_object_blocks_the_way_where_a_wall_was_rubbed_out},
                                {a_better_reading_keeps_the_goal_of_a_robot_that_is_nearly_there},
                                {senseless_settings_give_no_path_and_do_no_harm},
                                {refuses_a_frame_without_pixels_or_of_the_wrong_size_or_layout}});
}
