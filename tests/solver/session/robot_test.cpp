// Robots with a body, markers, and balls.
#include <algorithm>
#include <array>
#include <iterator>

#include "../props.hpp"
#include "arena.hpp"
#include "image/imgproc.hpp"
#include "map/guide_line.hpp"
#include "track/aruco.hpp"
#include "track/dictionaries.hpp"

// clang-format off
#include "../suite.hpp"
// clang-format on

namespace mazesolve::test {
namespace {

constexpr double kClose = 8;  // millimetres: two pixels of the frame

void expect_route_from_robot(const Rig& rig) {
  ck_assert_msg(rig.result.state == State::kSolved, "%s", name(rig.result.reason).data());
  ck_assert_double_lt(position_error(rig), kClose);
  ck_assert(rig.is_right());
}

double turn_between(double a, double b) {
  return std::abs(std::remainder(a - b, 360));
}

sim::Stroke disc(cv::Point2f at, float width, const cv::Vec3b& color) {
  return {.from = at, .to = at, .width = width, .color = color};
}

/// Whether the map has a wall at `point`, in sheet pixels.
bool has_wall_at(const Rig& rig, cv::Point2f point) {
  const WallMap map = wall_map(rig.result).value_or(WallMap());
  const Point at = millimetres(point, outside_of(rig.sheet));
  const long x = std::lround((at.x - map.origin.x) / map.resolution);
  const long y = std::lround((at.y - map.origin.y) / map.resolution);
  return map.pixels.at(y * map.width + x) == WallMap::kWall;
}

START_TEST(a_disc_on_a_chassis_is_the_robot_standing_or_driving) {
  const std::array<cv::Vec3b, 3> colors{{{46, 42, 40}, {150, 70, 30}, {120, 120, 120}}};
  Rig rig = arena(1 + _i);
  rig.sheet.set_robot({.heading = 40.F * static_cast<float>(_i), .color = colors.at(_i)});
  rig.settings.occlusion = Occlusion::kBlock;
  const sim::Line route = rig.sheet.route();
  for (int frame = 0; frame < 50; ++frame) {
    if (frame > 12)
      rig.sheet.move_start(along(route, rig.sheet, 0.06F * static_cast<float>(frame - 12)));
    rig.play();
    expect_route_from_robot(rig);
  }
}
END_TEST

START_TEST(a_parked_robot_sets_off_whenever_its_start_is_given) {
  enum When { kAtOnce, kAfterTheLock, kAfterItArrives };
  Rig rig = arena(4);
  const float pitch = rig.sheet.pitch();
  const cv::Point2f at = rig.sheet.start();
  const Strokes box{{.from = at,
                     .to = at + cv::Point2f(0.05F * pitch, 0),
                     .width = 0.5F * pitch,
                     .color = {40, 40, 40},
                     .block = true}};
  const sim::Sheet bare({.cells = 6, .seed = 4, .ends = sim::Ends::kNone, .loops = 0.1},
                        {.pitch = pitch});
  const auto play = [&](const sim::Sheet& shown, int frames) {
    for (int i = 0; i < frames; ++i, ++rig.shot.noise_seed) rig.show(shown, rig.shot);
  };
  rig.settings.sheet_goal = millimetres(rig.sheet.goal(), outside_of(rig.sheet));
  if (_i == kAfterItArrives) play(bare, 2);
  if (_i != kAtOnce) play(with(bare, box), kNotice);
  rig.settings.sheet_start = millimetres(at, outside_of(rig.sheet));
  play(with(bare, box), _i == kAtOnce ? 1 : kNotice);
  expect_route_from_robot(rig);
  play(with(bare, box), 4 * kNotice);
  expect_route_from_robot(rig);
}
END_TEST

START_TEST(a_wall_that_the_robot_touches_stays) {
  Rig rig = arena(5 + _i);
  const sim::Wall& wall = rig.wall(rig.sheet.wall_with_shortcut().value_or(0));
  const cv::Point2f cell = rig.sheet.maze().cells[wall.cell];
  const cv::Point2f at = wall.middle() + (cell - wall.middle()) * 0.6F;
  rig.sheet.move_start(at);
  rig.sheet.set_robot({});
  rig.settings.clearance = 0;
  rig.play();
  expect_route_from_robot(rig);
  for (const float part : {0.3F, 0.4F, 0.5F, 0.6F, 0.7F}) {
    ck_assert(has_wall_at(rig, wall.line.front() + (wall.line.back() - wall.line.front()) * part));
  }
  ck_assert(!has_wall_at(rig, at + (cell - wall.middle()) * 0.4F));
}
END_TEST

START_TEST(an_obstacle_stays_while_the_robot_is_beside_it) {
  Rig rig = arena(2);
  rig.sheet.set_robot({});
  rig.play(2);
  const sim::Line route = rig.sheet.route();
  const cv::Point2f place = along(route, rig.sheet, 2.5F);
  rig.sheet.add(disc(place, 0.3F * rig.sheet.pitch(), {160, 60, 20}));
  rig.play(kNotice);
  for (int frame = 0; frame < 60; ++frame) {
    rig.sheet.move_start(along(route, rig.sheet, std::min(0.06F * static_cast<float>(frame), 2.F)));
    rig.play();
    ck_assert_msg(has_wall_at(rig, place), "frame %d", frame);
  }
}
END_TEST

START_TEST(a_given_end_does_not_leave_a_closed_cell_or_enter_from_outside) {
  Rig rig{.sheet = sim::Sheet({.cells = 10, .seed = 2, .ends = sim::Ends::kNone, .loops = 0.3})};
  constexpr int kCell = 44;
  for (int wall = 0; wall < std::ssize(rig.sheet.maze().walls); ++wall) {
    if (rig.wall(wall).cell == kCell || rig.wall(wall).other == kCell)
      rig.sheet.set_wall(wall, true);
  }
  const cv::Rect2f bounds = rig.sheet.bounds();
  const cv::Point2f outside(bounds.x - 0.45F * rig.sheet.pitch(),
                            bounds.y + 2.5F * rig.sheet.pitch());
  rig.settings.start = rig.in_frame(_i == 0 ? rig.sheet.maze().cells[kCell] : outside);
  rig.settings.goal = rig.in_frame(rig.sheet.goal());
  rig.play();
  ck_assert(rig.result.scene != nullptr);
  ck_assert(rig.result.path.empty());
  rig.settings.start = rig.in_frame(rig.sheet.start());
  rig.solver.reset();
  rig.play();
  ck_assert(rig.is_right());
}
END_TEST

START_TEST(a_marker_gives_the_position_and_the_heading_in_every_frame) {
  const std::array dictionaries{MarkerDictionary::k4x4Of50, MarkerDictionary::k5x5Of100,
                                MarkerDictionary::kAprilTag36h11};
  Rig rig = arena(1 + _i);
  rig.shot.size = {1280, 960};
  rig.settings.start_marker = 7;
  rig.settings.marker_dictionary = dictionaries.at(_i);
  const sim::Line route = rig.sheet.route();
  for (int frame = 0; frame < 30; ++frame) {
    const auto time = static_cast<float>(frame);
    const float heading = -90 + 13 * time;
    rig.sheet.set_robot({.heading = heading, .marker = 7, .dictionary = dictionaries.at(_i)});
    rig.sheet.move_start(along(route, rig.sheet, 0.08F * time));
    rig.shot.roll += 0.3;
    rig.play();
    expect_route_from_robot(rig);
    ck_assert_double_lt(turn_between(rig.result.heading.value_or(NAN), heading), 2);
  }
  ck_assert_uint_eq(rig.result.maze_id, 1);
}
END_TEST

START_TEST(a_robot_whose_marker_is_hidden_gets_no_route_until_it_is_found_again) {
  Rig rig = arena(3);
  rig.sheet.set_robot({.marker = 7});
  rig.settings.start_marker = 7;
  rig.play(2);
  rig.sheet.set_robot({.marker = 8});
  rig.play(5);
  ck_assert(rig.result.state == State::kUnclear && rig.result.reason == Reason::kNoMarker);
  ck_assert(!rig.result.heading && !rig.result.start && rig.result.sheet_path.empty());
  rig.sheet.move_start(along(rig.sheet.route(), rig.sheet, 4));
  rig.sheet.set_robot({.marker = 7});
  rig.play(kNotice);
  expect_route_from_robot(rig);
}
END_TEST

START_TEST(markers_are_ends_and_never_walls) {
  Rig rig = arena(6);
  const float pitch = rig.sheet.pitch();
  sim::Sheet shown({.cells = 6, .seed = 6, .ends = sim::Ends::kNone, .loops = 0.1},
                   {.pitch = pitch});
  const std::array places{rig.sheet.start(), rig.sheet.goal(),
                          along(rig.sheet.route(), rig.sheet, 3)};
  for (int id = 0; id < 3; ++id) {
    shown = with(
        shown, sim::marker_strokes(MarkerDictionary::k4x4Of50, id, places.at(id), 0.5F * pitch, 0));
  }
  rig.settings.start_marker = 0;
  rig.settings.goal_marker = 1;
  for (int frame = 0; frame < 2 * kNotice; ++frame, ++rig.shot.noise_seed) {
    rig.show(shown, rig.shot);
    expect_route_from_robot(rig);
    ck_assert_double_lt(
        distance(rig.result.sheet_path.back(), millimetres(places[1], outside_of(shown))), kClose);
  }
  ck_assert(!has_wall_at(rig, places[2] + cv::Point2f(0.21F * pitch, 0)));
}
END_TEST

START_TEST(the_table_of_dictionaries_is_the_librarys) {
  const auto dictionary = static_cast<MarkerDictionary>(_i);
  const DictionaryInfo& info = info_of(dictionary);
  ck_assert_int_eq(marker_cells(dictionary, info.markers - 1).cols, info.bits + 2);
  Settings settings;
  settings.marker_dictionary = dictionary;
  settings.goal_marker = info.markers - 1;
  ck_assert(conflict(settings).empty());
  ++settings.goal_marker;
  ck_assert(conflict(settings).starts_with("goal-marker") &&
            conflict(settings).contains(info.name));
}
END_TEST

START_TEST(markers_are_refused_by_a_build_without_them) {
  Settings settings;
  settings.start_marker = 0;
  ck_assert(conflict(settings).contains("aruco"));
}
END_TEST

/// A tilting board of ten cells, with a ball that is shown on top of it.
struct Board {
  Rig rig{.sheet = sim::Sheet({.cells = 10, .seed = 3, .ends = sim::Ends::kNone, .loops = 0.1},
                              {.pitch = 40, .paper = cv::Vec3b(170, 205, 228)})};
  cv::Vec3b ball{50, 40, 200};
  Strokes print{};

  void show(bool with_ball = true) {
    ++rig.shot.noise_seed;
    sim::Sheet shown = with(rig.sheet, print);
    if (with_ball) shown.add(disc(rig.sheet.start(), 0.5F * rig.sheet.pitch(), ball));
    rig.show(shown, rig.shot);
  }
  void follow_from_start() {
    rig.settings.follow_start = true;
    rig.settings.start = rig.in_frame(rig.sheet.start());
    rig.settings.goal = rig.in_frame(rig.sheet.goal());
  }
  [[nodiscard]] bool starts_at_ball() const {
    return !rig.result.path.empty() &&
           rig.pitches_between(rig.result.path.front(), rig.sheet.start()) < 0.25;
  }
};

START_TEST(a_ball_is_followed_as_the_board_tilts) {
  const std::array<cv::Vec3b, 3> colors{{{50, 40, 200}, {40, 36, 36}, {105, 105, 105}}};
  Board board{.ball = colors.at(_i)};
  Rig& rig = board.rig;
  board.follow_from_start();
  const sim::Line route = rig.sheet.route();
  for (int frame = 0; frame < 50; ++frame) {
    board.show();
    ck_assert_msg(board.starts_at_ball() && rig.is_right(), "frame %d: %s", frame,
                  name(rig.result.reason).data());
    // It rolls along the walls, not down the middle.
    const cv::Point2f aside = cv::Point2f(1, 1) * (0.18F * rig.sheet.pitch());
    rig.sheet.move_start(along(route, rig.sheet, 0.25F * static_cast<float>(frame)) + aside);
    rig.shot.tilt = 10 * std::cos(frame / 8.0);
    rig.shot.exposure = 1 - 0.005 * frame;
  }
}
END_TEST

START_TEST(a_clicked_ball_that_is_taken_away_is_lost_and_then_found_elsewhere) {
  Board board;
  Rig& rig = board.rig;
  rig.settings.follow_start = true;
  board.show();
  rig.solver.pick_end(rig.in_frame(rig.sheet.start()), false);
  rig.solver.pick_end(rig.in_frame(rig.sheet.goal()), false);
  board.show();
  ck_assert(board.starts_at_ball());
  for (int frame = 0; frame < 2 * kNotice; ++frame) board.show(false);
  ck_assert(rig.result.reason == Reason::kLostStart && rig.result.path.empty());
  rig.sheet.move_start(along(rig.sheet.route(), rig.sheet, 9));
  for (int frame = 0; frame < kNotice; ++frame) board.show();
  ck_assert(board.starts_at_ball() && rig.is_right());
}
END_TEST

START_TEST(a_ball_is_led_round_holes_and_over_the_guide_line) {
  Board board{.ball = {50, 40, 200}};
  Rig& rig = board.rig;
  rig.sheet = sim::Sheet({.cells = 6, .seed = 2U + _i, .ends = sim::Ends::kNone, .loops = 0.1},
                         {.pitch = 70, .wall_width = 0.14F, .paper = cv::Vec3b(170, 205, 228)});
  const float pitch = rig.sheet.pitch();
  board.print = attempt(rig.sheet, {30, 30, 30}, 0.03F + 0.01F * static_cast<float>(_i));
  const sim::Line route = rig.sheet.route();
  std::vector<cv::Point2f> holes;
  for (int far = 2; far < cvFloor(length(route) / pitch) - 1; far += 2) {
    holes.push_back(along(route, rig.sheet, static_cast<float>(far)) +
                    cv::Point2f(0.12F, -0.12F) * pitch);
    board.print.push_back(disc(holes.back(), 0.4F * pitch, {20, 20, 24}));
  }
  board.follow_from_start();
  board.show();
  ck_assert_msg(board.starts_at_ball(), "%s", name(rig.result.reason).data());
  ck_assert(rig.is_right());
  const sim::Projection projection(rig.sheet, rig.shot);
  for (std::size_t i = 1; i < rig.result.path.size(); ++i) {
    for (const cv::Point2f hole : holes) {
      ck_assert_float_gt(
          sim::distance(hole, hole, projection.to_sheet(as_cv(rig.result.path[i - 1])),
                        projection.to_sheet(as_cv(rig.result.path[i]))),
          0.2F * pitch);
    }
  }
}
END_TEST

START_TEST(a_thin_line_is_a_guide_only_among_holes_and_thicker_walls) {
  Reading reading;
  Floor& floor = reading.floor;
  floor.pitch = 40;
  floor.walls = cv::Mat1b(300, 300, uchar{0});
  floor.inside = cv::Mat1b(300, 300, uchar{0});
  floor.inside({2, 2, 296, 296}) = 255;
  const cv::Point on_guide(150, 90);
  const cv::Point on_seam(150, 25);
  for (const int y : {50, 130, 190, 250}) cv::line(floor.walls, {40, y}, {260, y}, 255, 8);
  const std::vector<cv::Point> zigzag{{60, 110}, {100, 70}, {135, 105}, {170, 70}, {210, 110}};
  const cv::Point on_thin_wall(120, 220);
  cv::polylines(floor.walls, zigzag, false, 255, 2);
  const cv::Point on_straight_piece(270, 110);
  cv::line(floor.walls, {216, 110}, {280, 110}, 255, 2);
  cv::line(floor.walls, {60, on_thin_wall.y}, {200, on_thin_wall.y}, 255, 2);
  cv::line(floor.walls, {25, on_seam.y}, {275, on_seam.y}, 255, 2);
  const std::vector<Hole> holes{{{60, 160}, 9}, {{120, 160}, 9}, {{180, 160}, 9}, {{240, 220}, 9}};
  const cv::Mat1b guide = find_guide_line(reading, holes);
  ck_assert(!guide.empty() && guide(on_guide) != 0 && guide(on_seam) == 0 && guide(130, 150) == 0);
  ck_assert_int_eq(guide(on_thin_wall), 0);
  ck_assert_int_ne(guide(on_straight_piece), 0);
  ck_assert(find_guide_line(reading, std::span(holes).first(2)).empty());
  // Specks are no holes, and walls that are a few pixels wide differ by chance.
  ck_assert(find_guide_line(reading, std::vector<Hole>(4, {{60, 160}, 3})).empty());
  floor.walls = 0;
  for (const int y : {50, 130, 190, 250}) cv::line(floor.walls, {40, y}, {260, y}, 255, 2);
  cv::polylines(floor.walls, zigzag, false, 255, 1);
  ck_assert(find_guide_line(reading, holes).empty());
  // Thin walls in a thick frame.
  floor.walls = 0;
  cv::rectangle(floor.walls, {0, 0, 300, 300}, 255, 16);
  for (const int y : {50, 90, 130, 190, 250}) cv::line(floor.walls, {0, y}, {260, y}, 255, 2);
  ck_assert(find_guide_line(reading, holes).empty());
}
END_TEST

int run() {
  const int marked = has_aruco() ? 1 : 0;
  return run_suite(
      "robot",
      {{a_disc_on_a_chassis_is_the_robot_standing_or_driving, 3},
       {a_parked_robot_sets_off_whenever_its_start_is_given, 3},
       {a_wall_that_the_robot_touches_stays, 3},
       {an_obstacle_stays_while_the_robot_is_beside_it},
       {a_given_end_does_not_leave_a_closed_cell_or_enter_from_outside, 2},
       {a_marker_gives_the_position_and_the_heading_in_every_frame, 3 * marked},
       {a_robot_whose_marker_is_hidden_gets_no_route_until_it_is_found_again, marked},
       {markers_are_ends_and_never_walls, marked},
       {the_table_of_dictionaries_is_the_librarys, marked * static_cast<int>(kDictionaries.size())},
       {markers_are_refused_by_a_build_without_them, 1 - marked},
       {a_ball_is_followed_as_the_board_tilts, 3},
       {a_clicked_ball_that_is_taken_away_is_lost_and_then_found_elsewhere},
       {a_ball_is_led_round_holes_and_over_the_guide_line, 3},
       {a_thin_line_is_a_guide_only_among_holes_and_thicker_walls}});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
