// Each stage of the solver by itself, at 1080p.
#include <opencv2/core.hpp>

#include "../solver/search/grid_floor.hpp"
#include "find/finder.hpp"
#include "footage.hpp"
#include "image/sample.hpp"
#include "map/watch.hpp"
#include "mazesolve/mazesolve.hpp"
#include "measure.hpp"
#include "search/router.hpp"
#include "track/tracker.hpp"

namespace mazesolve::bench {
namespace {

constexpr int kFrames = 200;
constexpr int kSlowJobs = 9;

/// `run` gets the usual footage, and the reading of its first frame.
void add_stage(const std::string& name, Outcome (*run)(Footage&, const Reading&)) {
  add("stage/" + name, {}, [=] {
    Footage footage({});
    const std::optional<Reading> reading = find_maze(footage.at(0), {});
    require(reading.has_value(), "a maze");
    return run(footage, reading.value());
  });
}

Outcome shrink(Footage& footage, const Reading& /*reading*/) {
  cv::Mat1b luma;
  return repeat(kFrames, [&](int i) { shrink_luma(footage.at(i), 2, luma); });
}

Outcome sample(Footage& footage, const Reading& reading) {
  cv::Mat1b luma;
  const cv::Rect map({}, reading.picture.luma.size());
  return repeat(kFrames, [&](int i) { sample_luma(footage.at(i), reading.pose, map, luma); });
}

Outcome find(Footage& footage, const Reading& /*reading*/) {
  return repeat(kSlowJobs,
                [&](int i) { require(find_maze(footage.at(i), {}).has_value(), "a maze"); });
}

Outcome lock(Footage& /*footage*/, const Reading& reading) {
  return repeat(kSlowJobs, [&](int /*i*/) { const Tracker tracker(reading); });
}

Outcome track(Footage& footage, const Reading& reading) {
  Tracker tracker(reading);
  return repeat(kFrames,
                [&](int i) { require(tracker.follow(footage.at(i + 1)).found, "the sheet"); });
}

Outcome track_lost(Footage& /*footage*/, const Reading& reading) {
  Footage other({.cells = 29});
  Tracker tracker(reading);
  return repeat(kFrames, [&](int i) { require(!tracker.follow(other.at(i)).found, "no sheet"); });
}

Outcome watch(Footage& footage, const Reading& reading) {
  Tracker tracker(reading);
  Watch watch(reading);
  Outcome outcome;
  for (int i = 1; i <= kFrames; ++i) {
    const Image frame = footage.at(i);
    require(tracker.follow(frame).found, "the sheet");
    outcome.milliseconds.push_back(time_of([&] { watch.inspect({frame, tracker.pose()}, false); }));
  }
  return outcome;
}

Outcome draw(Footage& footage, const Reading& /*reading*/) {
  Solver solver;
  std::vector<Result> results;
  results.reserve(footage.frames.size());
  for (sim::Frame& frame : footage.frames) results.push_back(solver.process(frame.image()));
  require(results.back().state == State::kSolved, "a route");
  Painter painter;
  return repeat(kFrames, [&](int i) { painter.draw(footage.at(i), results[footage.index_at(i)]); });
}

/// With loops, so that a new wall on the route leaves a detour to find.
test::GridFloor large_grid() {
  cv::RNG random(1);
  return {{100, 100}, 8, 2, 0.05, random};
}

void solve(Router& router, const test::GridFloor& grid) {
  router.solve(grid.floor, grid.middle({0, 0}), grid.middle(grid.last_cell()));
}

Outcome route_afresh() {
  const test::GridFloor grid = large_grid();
  return repeat(kSlowJobs, [&](int /*i*/) {
    Router router(grid.floor);
    solve(router, grid);
    require(!router.path().empty(), "a route");
  });
}

/// Draws a wall across the route and rubs it out, at places all along it: the edits that cost most.
Outcome route_repair() {
  constexpr int kPlaces = 100;
  test::GridFloor grid = large_grid();
  Router router(grid.floor);
  solve(router, grid);
  const std::vector<cv::Point2f> route = router.path();
  Outcome outcome;
  for (int place = 1; place < kPlaces; ++place) {
    const auto cell_at = [&](std::size_t i) {
      return cv::Point(cvFloor(route[i].x / grid.floor.pitch),
                       cvFloor(route[i].y / grid.floor.pitch));
    };
    std::size_t i = route.size() * place / kPlaces;
    while (cell_at(i) == cell_at(i - 1)) --i;
    const cv::Point leg = cell_at(i) - cell_at(i - 1);
    const bool south = std::abs(leg.y) > std::abs(leg.x);
    const test::GridFloor::Wall wall{cell_at(leg.x + leg.y > 0 ? i - 1 : i), south};
    for (int edit = 0; edit < 2; ++edit) {
      const cv::Rect changed = grid.toggle(wall);
      outcome.milliseconds.push_back(time_of([&] {
        router.update(grid.floor, changed);
        solve(router, grid);
      }));
    }
  }
  return outcome;
}

}  // namespace

void add_stages() {
  add_stage("shrink", shrink);
  add_stage("sample-map", sample);
  add_stage("find", find);
  add_stage("lock", lock);
  add_stage("track", track);
  add_stage("track-lost", track_lost);
  add_stage("watch", watch);
  add_stage("draw", draw);
  add("route/afresh", {}, route_afresh);
  add("route/repair", {"route/afresh"}, route_repair);
}

}  // namespace mazesolve::bench
