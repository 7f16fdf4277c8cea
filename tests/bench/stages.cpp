// Each stage of the solver by itself, at 1080p.
#include <opencv2/core.hpp>

#include "find/finder.hpp"
#include "footage.hpp"
#include "image/sample.hpp"
#include "map/watch.hpp"
#include "mazesolve/mazesolve.hpp"
#include "measure.hpp"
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
  return repeat(kFrames, [&](int i) { require(tracker.follow(footage.at(i + 1)), "the sheet"); });
}

Outcome track_lost(Footage& /*footage*/, const Reading& reading) {
  Footage other({.cells = 29});
  Tracker tracker(reading);
  return repeat(kFrames, [&](int i) { require(!tracker.follow(other.at(i)), "no sheet"); });
}

Outcome watch(Footage& footage, const Reading& reading) {
  Tracker tracker(reading);
  Watch watch(reading);
  Outcome outcome;
  for (int i = 1; i <= kFrames; ++i) {
    const Image frame = footage.at(i);
    require(tracker.follow(frame), "the sheet");
    outcome.milliseconds.push_back(
        time_of([&] { watch.inspect({frame, tracker.pose()}, false, false); }));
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
}

}  // namespace mazesolve::bench
