// Runs examples/robot, and holds the track that it prints against the arena's true walls.
#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "../../examples/robot/arena.hpp"
#include "examples/program.hpp"
#include "simulate/sheet.hpp"
#include "track/aruco.hpp"

// clang-format off
#include "solver/suite.hpp"
// clang-format on

namespace mazesolve::test {
namespace {

float least_distance(const sim::Line& track, cv::Point2f from, cv::Point2f to) {
  float least = Arena::kSide;
  for (std::size_t i = 1; i < track.size(); ++i) {
    least = std::min(least, sim::distance(track[i - 1], track[i], from, to));
  }
  return least;
}

START_TEST(the_robot_drives_round_a_new_wall_to_the_goal_and_touches_nothing) {
  constexpr int kCells = 6;
  // A sheet pixel is a millimetre.
  sim::Sheet sheet({.cells = kCells, .seed = 3, .ends = sim::Ends::kMarks, .loops = 0.1},
                   {.pitch = float{Arena::kSide} / kCells});
  const auto on_sheet = [&sheet](Vector point) {
    return sheet.bounds().tl() + cv::Point2f(cv::Point2d(point.real(), point.imag()));
  };
  const sim::Line first_route = sheet.route();
  const sim::Stroke wall = sheet.pen_stroke(on_sheet(Arena::kWallFrom), on_sheet(Arena::kWallTo));
  ck_assert_float_eq_tol(sheet.wall_width(), Arena::kWallWidth, 0.5);
  static_assert(Arena::kRobotRadius >= sim::Robot::kReach * Arena::kSide / kCells - 0.5);
  sheet.add(wall);
  ck_assert(sheet.blocks(first_route));

  const Outcome outcome = run({g_getenv("MAZESOLVE_ROBOT")});
  ck_assert_msg(outcome.status == 0 && outcome.err.empty(), "%d %s", outcome.status,
                outcome.err.c_str());
  sim::Line track;
  std::vector<double> to_go;
  std::istringstream words(outcome.out);
  for (std::string word; words >> word;) {
    double x = 0;
    double y = 0;
    if (word == "route" && words >> x) to_go.push_back(x);
    if (word == "at" && words >> x >> y) track.push_back(on_sheet({x, y}));
  }
  ck_assert(!track.empty() && !to_go.empty());
  ck_assert_float_lt(sim::distance(track.front(), sheet.start()), Arena::kRobotRadius);
  ck_assert_float_lt(sim::distance(track.back(), sheet.goal()), Arena::kRobotRadius / 2);
  ck_assert_float_lt(sim::length(track), 1.6 * sim::length(sheet.route()));
  // It set out on the short route, and only later learned of the long one.
  ck_assert_double_lt(to_go.front(), sim::length(first_route));
  ck_assert_double_gt(std::ranges::max(to_go), sim::length(first_route));

  const double touching = Arena::kRobotRadius + sheet.wall_width() / 2;
  ck_assert_float_gt(least_distance(track, wall.from, wall.to), touching);
  for (const sim::Stroke& stroke : sheet.drawing().strokes) {
    ck_assert_float_gt(least_distance(track, stroke.from, stroke.to), touching);
  }
}
END_TEST

START_TEST(an_unknown_option_gets_the_usage) {
  const Outcome outcome = run({g_getenv("MAZESOLVE_ROBOT"), "--fast"});
  ck_assert_int_eq(outcome.status, 2);
  ck_assert(outcome.err.starts_with("usage"));
}
END_TEST

}  // namespace
}  // namespace mazesolve::test

int main() {
  const mazesolve::test::Scratch scratch;
  return mazesolve::test::run_suite(
      "robot", {{mazesolve::test::the_robot_drives_round_a_new_wall_to_the_goal_and_touches_nothing,
                 mazesolve::has_aruco() ? 1 : 0},
                {mazesolve::test::an_unknown_option_gets_the_usage}});
}
