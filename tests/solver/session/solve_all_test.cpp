// Every maze of a page, against the generator's own routes.
#include <algorithm>
#include <array>
#include <opencv2/core.hpp>
#include <stdexcept>
#include <vector>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/wrap.hpp"
#include "mazesolve/mazesolve.hpp"
#include "simulate/oracle.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

constexpr int kMazeSide = 360;  // pixels
constexpr int kMargin = 80;

/// Mazes of mixed shapes and pitches, in rows.
struct Page {
  Page(cv::Size grid, int gutter, cv::RNG& random)
      : picture(grid * (kMazeSide + gutter) + cv::Size(2 * kMargin, 2 * kMargin),
                cv::Vec3b::all(255)) {
    constexpr std::array kShapes{sim::Shape::kSquare, sim::Shape::kSquare, sim::Shape::kCircular,
                                 sim::Shape::kHexagonal};
    for (int i = 0; i < grid.area(); ++i) {
      const int cells = random.uniform(8, 20);
      const sim::Sheet& sheet = sheets.emplace_back(
          sim::MazeSpec{
              .shape = kShapes.at(random(kShapes.size())), .cells = cells, .seed = random},
          sim::Look{.pitch = static_cast<float>(kMazeSide) / static_cast<float>(cells),
                    .paper = cv::Vec3b::all(255)});
      const cv::Point corner = cv::Point(i % grid.width, i / grid.width) * (kMazeSide + gutter);
      origins.push_back(corner + cv::Point(kMargin, kMargin) - cv::Point(sheet.bounds().tl()));
      cv::Mat3b place = picture({origins.back(), sheet.size()});
      place &= sheet.picture();
    }
  }

  void add_rules_and_titles(int gutter) {
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      const cv::Point corner = origins[i] + cv::Point(sheets[i].bounds().tl());
      const cv::Size cell(kMazeSide + gutter, kMazeSide + gutter);
      cv::rectangle(picture, cv::Rect(corner - cv::Point(gutter, gutter) / 2, cell), {}, 2);
      cv::putText(picture, "Puzzle", corner - cv::Point(0, 25), cv::FONT_HERSHEY_SIMPLEX, 0.7, {},
                  2);
    }
  }

  [[nodiscard]] sim::Verdict judge(std::size_t maze, std::vector<Point> path) const {
    for (Point& point : path) point = {point.x - origins[maze].x, point.y - origins[maze].y};
    return check_path(sheets[maze], path);
  }

  cv::Mat3b picture;
  std::vector<sim::Sheet> sheets;
  std::vector<cv::Point> origins;  ///< of those
};

const cv::Size kGrids[] = {{2, 1}, {1, 2}, {2, 2}, {2, 3}};

START_TEST(each_maze_gets_its_own_route_in_reading_order) {
  cv::RNG random(_i + 1);
  const int gutter = _i < 4 ? 40 : 120;
  Page page(kGrids[_i % std::size(kGrids)], gutter, random);
  if (_i >= 8) page.add_rules_and_titles(gutter);
  const std::vector<Result> results = solve_all(wrap(page.picture));
  ck_assert_uint_eq(results.size(), page.sheets.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    ck_assert_uint_eq(results[i].maze_id, i + 1);
    ck_assert_int_eq(results[i].width, page.picture.cols);
    ck_assert_str_eq(name(page.judge(i, results[i].path)).data(),
                     name(sim::Verdict::kRight).data());
  }
}
END_TEST

START_TEST(a_stream_turns_to_the_maze_that_is_picked) {
  cv::RNG random(_i + 1);
  const Page page(kGrids[_i % 2], _i < 2 ? 40 : 160, random);
  Solver solver;
  Result result;
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      cv::Mat3b noise(page.picture.size());
      random.fill(noise, cv::RNG::UNIFORM, 0, 6);
      result = solver.process(wrap(cv::Mat3b(page.picture - noise)));
    }
  };
  play(1);
  for (const std::size_t maze : {0, 1, 0}) {
    const cv::Point2f middle =
        centre_of(page.sheets[maze].bounds()) + cv::Point2f(page.origins[maze]);
    solver.pick_maze({middle.x, middle.y});
    play(1);
    const unsigned id = result.maze_id;
    // Neither the margin nor the same maze is another.
    for (const Point again : {Point{5, 5}, Point{middle.x, middle.y}}) {
      solver.pick_maze(again);
      play(15);
      ck_assert_uint_eq(result.maze_id, id);
      ck_assert(page.judge(maze, result.path) == sim::Verdict::kRight);
    }
  }
}
END_TEST

START_TEST(a_maze_that_is_alone_gets_the_solvers_result) {
  cv::RNG random(_i + 20);
  const Page page({1, 1}, 0, random);
  const std::vector<Result> results = solve_all(wrap(page.picture));
  ck_assert_uint_eq(results.size(), 1);
  ck_assert(results[0].state == State::kSolved);
  ck_assert(results[0].path == Solver().process(wrap(page.picture)).path);
}
END_TEST

START_TEST(a_blank_page_has_none) {
  ck_assert(solve_all(wrap(cv::Mat1b(_i == 0 ? 8 : 600, 400, 255))).empty());
}
END_TEST

START_TEST(settings_for_one_maze_are_refused) {
  Settings settings;
  ck_assert(conflict_with_all(settings).empty());
  settings.start = Point{10, 10};
  try {
    solve_all(wrap(cv::Mat1b(64, 64, 255)), settings);
    ck_abort_msg("it was not refused");
  } catch (const std::invalid_argument& refusal) {
    ck_assert(refusal.what() == conflict_with_all(settings));
  }
}
END_TEST

}  // namespace
}  // namespace mazesolve::test

int main() {
  using namespace mazesolve::test;  // NOLINT(google-build-using-namespace)
  return run_suite("solve-all", {{each_maze_gets_its_own_route_in_reading_order, 12},
                                 {a_stream_turns_to_the_maze_that_is_picked, 4},
                                 {a_maze_that_is_alone_gets_the_solvers_result, 3},
                                 {a_blank_page_has_none, 2},
                                 {settings_for_one_maze_are_refused}});
}
