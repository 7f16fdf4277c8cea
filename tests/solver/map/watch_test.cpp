// What is noticed when a sheet comes back, or another takes its place.
#include "map/watch.hpp"

#include <array>
#include <opencv2/core.hpp>
#include <utility>

#include "find/finder.hpp"
#include "image/wrap.hpp"
#include "mazesolve/mazesolve.hpp"
#include "simulate/camera.hpp"
#include "simulate/clip.hpp"

#include "../suite.hpp"

namespace mazesolve {
namespace {

/// Mazes of four cells differ by a wall or two, the more so when one may be turned.
START_TEST(a_small_maze_is_not_taken_for_its_near_twin) {
  sim::MazeSpec spec{.shape = _i % 4 == 3 ? sim::Shape::kSquare : sim::Shape::kCircular,
                     .cells = 4,
                     .seed = _i % 4 == 3 ? 1U + _i : 2U + 2 * _i,
                     .ends = sim::Ends::kMarks};
  const sim::Sheet first(spec);
  spec.seed += 100;
  const sim::Moment second{.shot = {}, .sheet = std::make_shared<sim::Sheet>(spec)};
  sim::Camera camera;
  Solver solver;
  solver.process(wrap(camera.film(first, {})));
  solver.process(wrap(camera.film(first, {.sheet_present = false})));
  const std::array frames{camera.film(*second.sheet, {.noise_seed = 1}),
                          camera.film(*second.sheet, {.noise_seed = 2})};
  for (int frame = 0; frame < 16; ++frame) {
    const Result& result = solver.process(wrap(frames.at(frame % 2)));
    ck_assert_msg(result.path.empty() || assess(second, result.path) == sim::Verdict::kRight,
                  "a wrong route in frame %d", frame);
  }
}
END_TEST

START_TEST(a_mark_that_moved_while_the_sheet_was_away_is_found_at_once) {
  sim::Sheet sheet({.ends = sim::Ends::kMarks});
  sim::Camera camera;
  Reading reading = find_maze(wrap(camera.film(sheet, {})), {}).value();
  const bool as_goal = _i == 1;
  if (as_goal) std::swap(reading.start, reading.goal);
  Watch watch(reading);

  const sim::Line route = sheet.route();
  const cv::Point2f place = *std::ranges::min_element(
      sheet.maze().cells, {},
      [&](cv::Point2f cell) { return cv::norm(cell - (route.front() + route.back()) / 2); });
  sheet.move_start(place);
  const cv::Mat3b frame = camera.film(sheet, {});
  watch.inspect({wrap(frame), reading.pose}, true, false);
  const auto moved = as_goal ? watch.moved_marks().goal : watch.moved_marks().start;
  ck_assert(moved.has_value());
  const cv::Point2f truth = sim::Projection(sheet, {}).to_frame(place);
  ck_assert_double_lt(cv::norm(reading.pose.to_frame(moved.value()) - truth), 3);
}
END_TEST

int run() {
  return test::run_suite("map", {{a_small_maze_is_not_taken_for_its_near_twin, 12},
                                 {a_mark_that_moved_while_the_sheet_was_away_is_found_at_once, 2}});
}

}  // namespace
}  // namespace mazesolve

int main() {
  return mazesolve::run();
}
