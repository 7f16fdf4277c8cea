#include "search/router.hpp"
#include "image/imgproc.hpp"

#include <cmath>

#include "../targets.hpp"
#include "grid_floor.hpp"
#include "search/clearance.hpp"
#include "search/polyline.hpp"
#include "simulate/sheet.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

using Path = std::vector<cv::Point2f>;

struct Scale {
  int pitch;
  int wall_width;
};
constexpr std::array<Scale, 8> kScales{
    {{2, 1}, {3, 1}, {5, 1}, {8, 4}, {11, 2}, {16, 3}, {24, 12}, {40, 3}}};
constexpr int kScaleCount = kScales.size();

double length_of(const Path& path) {
  return cv::arcLength(path, false);
}

/// Calls `visit` with the pixel under each quarter of a pixel along the path.
template <typename Visit>
void walk(const Path& path, Visit visit) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    const int steps = cvCeil(4 * cv::norm(path[i] - path[i - 1])) + 1;
    for (int step = 0; step <= steps; ++step) {
      visit(cv::Point(path[i - 1] + (path[i] - path[i - 1]) * step / steps));
    }
  }
}

float least_clearance(const Floor& floor, const Path& path) {
  float least = INFINITY;
  walk(path, [&](cv::Point pixel) { least = std::min(least, floor.clearance(pixel)); });
  return least;
}

void assert_joins(const Floor& floor, const Path& path, cv::Point start, cv::Point goal) {
  ck_assert(!path.empty() && path.front() == cv::Point2f(start) &&
            path.back() == cv::Point2f(goal));
  bool open = true;
  walk(path, [&](cv::Point pixel) {
    open = open && cv::Rect({}, floor.open.size()).contains(pixel) && floor.open(pixel) != 0;
  });
  ck_assert_msg(open, "the path leaves the open floor");
}

bool floods(const Floor& floor, cv::Point start, cv::Point goal) {
  if (floor.open(start) == 0) return false;
  cv::Mat1b flooded = floor.open.clone();
  cv::floodFill(flooded, start, 1);
  return flooded(goal) == 1;
}

Floor floor_of(const cv::Mat1b& walls, float pitch, float wall_width) {
  Floor floor;
  floor.walls = walls;
  floor.inside = cv::Mat1b(walls.size(), 255);
  floor.pitch = pitch;
  floor.wall_width = wall_width;
  floor.measure();
  return floor;
}

Path route(const Floor& floor, cv::Point start, cv::Point goal) {
  Router router(floor);
  router.solve(floor, start, goal);
  assert_joins(floor, router.path(), start, goal);
  return router.path();
}

/// A wall, a blot or a scratch comes or goes, or an end creeps or jumps.
void change_something(GridFloor& maze, Router& router, cv::Point& start, cv::Point& goal,
                      cv::RNG& random) {
  const cv::Rect map({}, maze.floor.open.size());
  const auto few = [&] { return random.uniform(1, cvRound(maze.floor.pitch) + 1); };
  cv::Point& end = random.uniform(0, 3) == 0 ? goal : start;
  switch (random.uniform(0, 6)) {
    case 0: {
      const cv::Point corner(random.uniform(0, map.width), random.uniform(0, map.height));
      const cv::Size size{few(), few()};
      router.update(maze.floor, maze.paint({corner, size}, random.uniform(0, 3) == 0));
      break;
    }
    case 1: {
      const cv::Point crept = end + cv::Point{random.uniform(-3, 4), random.uniform(-3, 4)};
      if (map.contains(crept)) end = crept;
      break;
    }
    case 2:
      end = maze.middle(maze.any_cell(random));
      break;
    default:
      router.update(maze.floor, maze.toggle(maze.any_wall(random)));
  }
}

START_TEST(a_repair_equals_a_search_from_scratch) {
  constexpr int kRounds = 400;
  const auto [pitch, wall_width] = kScales.at(_i % kScaleCount);
  cv::RNG random(_i + 1);
  const int cells = std::max(5, 70 / pitch);
  GridFloor maze({cells + 2, cells}, pitch, wall_width, 0.3, random);
  Router router(maze.floor);
  cv::Point start = maze.middle({0, 0});
  cv::Point goal = maze.middle(maze.last_cell());
  int solvable = 0;
  for (int round = 0; round < kRounds; ++round) {
    for (int changes = random.uniform(1, 3); changes > 0; --changes) {
      change_something(maze, router, start, goal, random);
    }
    router.solve(maze.floor, start, goal);
    Router fresh(maze.floor);
    fresh.solve(maze.floor, start, goal);
    ck_assert_msg(router.cost() == fresh.cost(), "round %d", round);
    ck_assert_int_eq(!router.path().empty(), floods(maze.floor, start, goal));
    if (router.path().empty()) continue;
    assert_joins(maze.floor, router.path(), start, goal);
    const double fresh_length = length_of(fresh.path());
    ck_assert_double_eq_tol(length_of(router.path()), fresh_length, 0.1 * fresh_length + pitch);
    ++solvable;
  }
  ck_assert(solvable > kRounds / 10 && solvable < kRounds);
}
END_TEST

START_TEST(noise_of_any_size_is_connected_as_a_flood_says) {
  cv::RNG random(_i + 1);
  for (int round = 0; round < 300; ++round) {
    cv::Mat1b noise(random.uniform(1, 40), random.uniform(1, 40));
    random.fill(noise, cv::RNG::UNIFORM, 0, 100);
    const Floor floor = floor_of(noise < random.uniform(0, 45), random.uniform(2.F, 20.F), 1);
    Router router(floor);
    for (int pair = 0; pair < 5; ++pair) {
      const cv::Point start{random.uniform(0, noise.cols), random.uniform(0, noise.rows)};
      const cv::Point goal{random.uniform(0, noise.cols), random.uniform(0, noise.rows)};
      router.solve(floor, start, goal);
      ck_assert_int_eq(!router.path().empty(), floods(floor, start, goal));
      if (!router.path().empty()) assert_joins(floor, router.path(), start, goal);
    }
  }
}
END_TEST

START_TEST(the_route_is_short_centred_and_has_few_points) {
  const auto [pitch, wall_width] = kScales.at(_i);
  cv::RNG random(_i + 1);
  for (int round = 0; round < 10; ++round) {
    const GridFloor maze({16, 14}, pitch, wall_width, 0.02 * round, random);
    const Path path = route(maze.floor, maze.middle({0, 0}), maze.middle(maze.last_cell()));
    const double shortest = maze.shortest_way({0, 0}, maze.last_cell());
    ck_assert_double_lt(length_of(path), 1.1 * shortest);
    ck_assert_double_gt(least_clearance(maze.floor, path), 0.38 * (pitch - wall_width) - 0.5);
    ck_assert_double_lt(path.size(), 3 * shortest / pitch);
  }
}
END_TEST

START_TEST(curved_and_slanting_corridors_are_measured_fairly) {
  constexpr std::array kShapes{sim::Shape::kCircular, sim::Shape::kHexagonal,
                               sim::Shape::kTriangular};
  for (unsigned seed = 1; seed <= 6; ++seed) {
    const sim::Sheet sheet({.shape = kShapes.at(_i),
                            .cells = 15,
                            .seed = seed,
                            .ends = sim::Ends::kNone,
                            .loops = 0.15},
                           {.pitch = static_cast<float>(6 + 5 * seed)});
    const Floor floor = floor_of(sheet.wall_mask(), sheet.pitch(), sheet.wall_width());
    const Path path = route(floor, sheet.start(), sheet.goal());
    const Path truth = sheet.route();
    ck_assert_double_lt(length_of(path), 1.05 * length_of(truth));
    ck_assert_float_gt(least_clearance(floor, path), 0.8 * least_clearance(floor, truth) - 1);
  }
}
END_TEST

START_TEST(work_follows_the_change) {
  cv::RNG random(1);
  GridFloor maze({30, 30}, 16, 3, 0.1, random);
  cv::Point start = maze.middle({0, 0});
  cv::Point goal = maze.middle(maze.last_cell());
  Router router(maze.floor);
  const unsigned afresh = router.solve(maze.floor, start, goal);
  ck_assert_uint_gt(afresh, 1000);
  ck_assert_uint_eq(router.solve(maze.floor, start, goal), 0);
  router.update(maze.floor, {{}, maze.floor.open.size()});
  ck_assert_uint_eq(router.solve(maze.floor, start, goal), 0);

  start.x += 2;
  ck_assert_uint_lt(router.solve(maze.floor, start, goal), afresh / 50);
  --goal.x;  // the start's wave sets out
  router.solve(maze.floor, start, goal);
  --goal.x;
  ck_assert_uint_lt(router.solve(maze.floor, start, goal), afresh / 50);

  constexpr int kEdits = 100;
  unsigned repairs = 0;
  for (int edit = 0; edit < kEdits; ++edit) {
    const GridFloor::Wall wall = maze.any_wall(random);
    for (int twice = 0; twice < 2; ++twice) {
      router.update(maze.floor, maze.toggle(wall));
      repairs += router.solve(maze.floor, start, goal);
    }
  }
  ck_assert_uint_lt(repairs / (2 * kEdits), afresh / 10);
}
END_TEST

START_TEST(a_wall_drawn_bit_by_bit_costs_little_after_the_first) {
  cv::RNG random(5);
  GridFloor maze({30, 30}, 16, 3, 0.1, random);
  const cv::Point start = maze.middle({0, 0});
  const cv::Point goal = maze.middle(maze.last_cell());
  Router router(maze.floor);
  const unsigned afresh = router.solve(maze.floor, start, goal);
  const cv::Point place = router.path()[router.path().size() * (_i + 1) / 5];
  unsigned repairs = 0;
  constexpr int kBits = 20;
  for (int bit = 0; bit < kBits; ++bit) {
    router.update(maze.floor,
                  maze.paint({place + cv::Point(bit - 10, bit - 10), cv::Size(2, 2)}, true));
    const unsigned expanded = router.solve(maze.floor, start, goal);
    ck_assert_uint_lt(expanded, afresh);
    repairs += expanded;
  }
  ck_assert_uint_lt(repairs / kBits, afresh / 10);
}
END_TEST

START_TEST(stretches_away_from_a_change_do_not_move) {
  cv::RNG random(2);
  GridFloor maze({20, 20}, 16, 3, 0, random);
  const cv::Point goal = maze.middle(maze.last_cell());
  Router router(maze.floor);
  router.solve(maze.floor, maze.middle({0, 0}), goal);
  const auto assert_kept_away_from = [&](const Path& before, cv::Point2f change) {
    for (const cv::Point2f& point : before) {
      if (cv::norm(point - change) < 6 * maze.floor.pitch) continue;
      ck_assert_msg(std::ranges::find(router.path(), point) != router.path().end(),
                    "%g,%g moved after a change at %g,%g", point.x, point.y, change.x, change.y);
    }
  };
  Path before = router.path();
  const cv::Point start = maze.middle({0, 0}) + cv::Point(3, 1);
  router.solve(maze.floor, start, goal);
  assert_kept_away_from(before, start);

  before = router.path();
  const cv::Point speck = before[before.size() / 2];
  router.update(maze.floor, maze.paint({speck + cv::Point(2, 2), cv::Size(1, 1)}, true));
  router.solve(maze.floor, start, goal);
  ck_assert(router.path() != before);
  assert_kept_away_from(before, speck);

  // A wall comes and goes.
  before = router.path();
  const cv::Point place = before[before.size() / 3];
  const cv::Rect blot(place - cv::Point(12, 12), cv::Size(25, 25));
  const cv::Mat1b covered = maze.floor.walls(blot).clone();
  router.update(maze.floor, maze.paint(blot, true));
  router.solve(maze.floor, start, goal);
  ck_assert(router.path().empty());
  covered.copyTo(maze.floor.walls(blot));
  router.update(maze.floor, maze.floor.measure(blot));
  router.solve(maze.floor, start, goal);
  assert_kept_away_from(before, place);
}
END_TEST

START_TEST(a_room_is_crossed_in_a_straight_line) {
  const int pitch = _i == 0 ? 16 : 150;
  cv::Mat1b walls(8 * pitch, 10 * pitch, uchar{0});
  cv::rectangle(walls, {{}, walls.size()}, 255);
  const Path path = route(floor_of(walls, pitch, 1), {pitch, pitch}, {9 * pitch, 4 * pitch});
  ck_assert_uint_eq(path.size(), 2);
}
END_TEST

START_TEST(side_openings_do_not_bend_a_straight_corridor) {
  cv::Mat1b walls(100, 400, 255);
  walls(cv::Rect(2, 40, 396, 21)) = 0;
  for (int x = 30; x < 360; x += 48) walls(cv::Rect(x, 2, 21, 40)) = 0;
  const Path path = route(floor_of(walls, 24, 3), {12, 50}, {387, 50});
  for (const cv::Point2f& point : path) ck_assert_float_eq_tol(point.y, 50, 1);
}
END_TEST

START_TEST(a_narrow_corridor_is_taken_when_it_is_shorter) {
  cv::Mat1b walls(120, 440, 255);
  walls(cv::Rect(10, 10, 420, 90)) = 0;
  walls(cv::Rect(40, 40, 360, 48)) = 255;  // leaves 30 pixels above and 12 below
  const Path path = route(floor_of(walls, 33, 3), {25, 85}, {415, 85});
  ck_assert_double_lt(length_of(path), 410);
}
END_TEST

START_TEST(the_trace_shows_what_was_expanded) {
  cv::RNG random(3);
  GridFloor maze({12, 12}, 16, 3, 0, random);
  const cv::Point start = maze.middle({0, 0});
  const cv::Point goal = maze.middle(maze.last_cell());
  Router router(maze.floor);
  router.solve(maze.floor, start, goal);
  router.solve(maze.floor, start, goal);
  const Trace whole = router.trace();
  ck_assert(whole.reached(goal) >= 0 && whole.reached(goal) < whole.reached(start));
  ck_assert_int_lt(whole.reached(start), whole.steps);
  ck_assert_double_eq_tol(whole.cost(start), router.cost(), 16);
  ck_assert_int_eq(cv::countNonZero((whole.reached >= 0) & ~maze.floor.open), 0);

  router.update(maze.floor, maze.paint({start + cv::Point(4, 4), cv::Size(1, 1)}, true));
  router.solve(maze.floor, start, goal);
  const int repaired = cv::countNonZero(router.trace().reached >= 0);
  ck_assert(repaired > 0 && repaired < cv::countNonZero(whole.reached >= 0) / 10);
}
END_TEST

START_TEST(a_chain_along_the_walls_is_centred) {
  cv::Mat1b walls(140, 140, 255);
  walls(cv::Rect(10, 10, 120, 21)) = 0;
  walls(cv::Rect(109, 10, 21, 120)) = 0;
  const Floor floor = floor_of(walls, 24, 3);
  std::vector<cv::Point> chain;
  for (int x = 20; x < 109; ++x) chain.emplace_back(x, 30);
  for (int y = 30; y <= 120; ++y) chain.emplace_back(109, y);

  const Path path = centred(floor, chain);
  assert_joins(floor, path, chain.front(), chain.back());
  walk(path, [&](cv::Point pixel) {
    if (pixel.x > 45 && pixel.y < 95) ck_assert_float_gt(floor.clearance(pixel), 8.5);
  });
}
END_TEST

START_TEST(waypoints_are_few_and_clear_of_the_walls) {
  cv::RNG random(4);
  const GridFloor maze({14, 14}, 24, 3, 0.05, random);
  const cv::Point start = maze.middle({0, 0});
  const cv::Point goal = maze.middle(maze.last_cell());
  const Path path = route(maze.floor, start, goal);
  const Path points = waypoints(maze.floor, path);
  assert_joins(maze.floor, points, start, goal);
  ck_assert_uint_lt(points.size(), path.size() / 2);
  ck_assert_float_gt(least_clearance(maze.floor, points), 0.28 * maze.floor.corridor_width());
}
END_TEST

START_TEST(clearance_is_the_same_for_many_points_as_for_one) {
  cv::RNG random(_i + 1);
  cv::Mat1b noise(random.uniform(2, 60), random.uniform(2, 60));
  random.fill(noise, cv::RNG::UNIFORM, 0, 100);
  const Floor floor = floor_of(noise < 3, 20, 1);
  const Clearance clearance(floor);
  std::vector<float> x(25 * Clearance::kBatch);
  std::vector<float> y(x.size());
  for (std::vector<float>* axis : {&x, &y}) random.fill(*axis, cv::RNG::UNIFORM, -5, 65);
  on_every_target([&](const char* target) {
    std::vector<float> values(x.size());
    clearance.at(x, y, values);
    for (std::size_t i = 0; i < x.size(); ++i) {
      ck_assert_msg(std::abs(values[i] - clearance({x[i], y[i]})) < 1e-4, "%s", target);
    }
  });
}
END_TEST

int run() {
  return run_suite("search", {{a_repair_equals_a_search_from_scratch, 2 * kScaleCount},
                              {noise_of_any_size_is_connected_as_a_flood_says, 4},
                              {the_route_is_short_centred_and_has_few_points, kScaleCount},
                              {curved_and_slanting_corridors_are_measured_fairly, 3},
                              {work_follows_the_change},
                              {a_wall_drawn_bit_by_bit_costs_little_after_the_first, 4},
                              {stretches_away_from_a_change_do_not_move},
                              {a_room_is_crossed_in_a_straight_line, 2},
                              {side_openings_do_not_bend_a_straight_corridor},
                              {a_narrow_corridor_is_taken_when_it_is_shorter},
                              {the_trace_shows_what_was_expanded},
                              {a_chain_along_the_walls_is_centred},
                              {waypoints_are_few_and_clear_of_the_walls},
                              {clearance_is_the_same_for_many_points_as_for_one, 10}});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
