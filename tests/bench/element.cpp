// The whole element, from its sink pad to its source pad.
#include <gst/check/gstharness.h>
#include <malloc.h>

#include <algorithm>
#include <future>
#include <string_view>

#include "common/owned.hpp"
#include "common/scene_field.hpp"
#include "footage.hpp"
#include "measure.hpp"
#include "track/aruco.hpp"

namespace mazesolve::bench {
namespace {

constexpr int kSettling = 10;  // frames after the first, which are not yet ordinary ones
constexpr int kTracked = 150;
constexpr const char* kUsual = "element/1080p/NV12";
constexpr const char* kTextbook = "textbook/1080p";

constexpr std::array<std::pair<sim::Format, const char*>, 4> kFormats{
    {{sim::Format::kNv12, "NV12"},
     {sim::Format::kI420, "I420"},
     {sim::Format::kYuy2, "YUY2"},
     {sim::Format::kBgrx, "BGRx"}}};

double heap_megabytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

/// One element, with frames pushed through it on the calling thread.
class Feed {
 public:
  Feed(const std::string& element, const std::string& format, cv::Size size)
      : harness_(gst_harness_new_parse(element.c_str()), gst_harness_teardown) {
    const std::string caps = "video/x-raw,framerate=30/1,format=" + format +
                             ",width=" + std::to_string(size.width) +
                             ",height=" + std::to_string(size.height) +
                             (format == "BGRx" || format == "GRAY8" ? "" : ",colorimetry=bt601");
    gst_harness_set_src_caps_str(harness_.get(), caps.c_str());
  }

  /// Returns the milliseconds that it took. `buffer` becomes the output.
  double push(Owned<GstBuffer>& buffer) {
    GST_BUFFER_DURATION(buffer.get()) = GST_SECOND / 30;
    GST_BUFFER_PTS(buffer.get()) = frames_++ * GST_SECOND / 30;
    const double time = time_of([&] { gst_harness_push(harness_.get(), buffer.release()); });
    buffer.reset(gst_harness_try_pull(harness_.get()));
    require(buffer != nullptr, "an output frame");
    return time;
  }

 private:
  std::unique_ptr<GstHarness, void (*)(GstHarness*)> harness_;
  guint64 frames_ = 0;
};

bool has_state(const Owned<GstBuffer>& buffer, std::string_view state) {
  return gst_structure_get_string(maze_fields(buffer.get()), "state") == state;
}

struct Showing {
  Take take{};
  std::string element = "mazesolve";
  const char* state = "solved";  ///< of the last frame; null for another element
  int first = kSettling;         ///< the frames that count
  int end = kSettling + kTracked;
};

Outcome play(const Showing& showing, const Footage& footage) {
  const Take& take = showing.take;
  const auto* format =
      std::ranges::find(kFormats, take.format, &decltype(kFormats)::value_type::first);
  // A batch is filled before any of it is pushed, so that each frame has left the caches.
  std::vector<Owned<GstBuffer>> batch(footage.frames.size());
  const std::size_t size = footage.frames[0].bytes().size();
  for (Owned<GstBuffer>& buffer : batch)
    buffer.reset(gst_buffer_new_allocate(nullptr, size, nullptr));

  Outcome outcome;
  const double heap_before = heap_megabytes();
  Feed feed(showing.element, format->second, {take.resolution.width, take.resolution.height});
  for (int time = 0; time < showing.end; ++time) {
    const std::size_t slot = time % batch.size();
    for (int i = 0; slot == 0 && i < std::ssize(batch); ++i) {
      batch[i].reset(
          gst_buffer_copy_region(batch[i].get(), GST_BUFFER_COPY_MEMORY, 0, size));  // no meta
      gst_buffer_fill(batch[i].get(), 0, footage.frames[footage.index_at(time + i)].bytes().data(),
                      size);
    }
    const double milliseconds = feed.push(batch[slot]);
    if (time >= showing.first) outcome.milliseconds.push_back(milliseconds);
    if (showing.state == nullptr) continue;
    outcome.megabytes = std::max(outcome.megabytes, heap_megabytes() - heap_before);
    require(time + 1 < showing.end || has_state(batch[slot], showing.state), showing.state);
  }
  return outcome;
}

void add_showing(const std::string& name, std::vector<std::string> rivals, const Showing& showing) {
  add(name, std::move(rivals), [=] { return play(showing, Footage(showing.take)); });
}

/// The frames of several plays of the same footage, one after another or all at once.
Outcome play_many(const Showing& showing, int count, std::launch policy) {
  const Footage footage(showing.take);
  std::vector<std::future<Outcome>> plays;
  plays.reserve(count);
  for (int i = 0; i < count; ++i)
    plays.push_back(std::async(policy, [&] { return play(showing, footage); }));
  Outcome all;
  for (std::future<Outcome>& one : plays) {
    std::ranges::copy(one.get().milliseconds, std::back_inserter(all.milliseconds));
  }
  return all;
}

void add_tracked_frames() {
  add_showing("videobalance/1080p", {},
              {.element = "videobalance contrast=1.2 saturation=1.2", .state = nullptr});
  add_showing(kUsual, {kTextbook, "videobalance/1080p", "copy/1080p"}, {});
  for (const Resolution& resolution : kResolutions) {
    const std::string prefix = std::string("element/") + resolution.name + "/";
    for (const auto& [format, name] : kFormats) {
      if (prefix + name == kUsual) continue;
      std::vector<std::string> rivals{prefix + "NV12"};
      if (format == sim::Format::kNv12)
        rivals = {std::string("textbook/") + resolution.name, kUsual};
      add_showing(prefix + name, rivals, {.take = {.resolution = resolution, .format = format}});
    }
  }
  for (const int cells : {10, 60, 100, 200}) {
    const Resolution resolution = cells > 100 ? kUltraHd : kFullHd;  // for corridors of 7 pixels
    add_showing("cells/" + std::to_string(cells) + "/" + resolution.name, {kUsual},
                {.take = {.resolution = resolution, .cells = cells}});
  }
  for (const std::string view : {"rectified", "walls"}) {
    add_showing("view/" + view, {kUsual}, {.element = "mazesolve view=" + view});
  }
  if (has_aruco()) {
    add_showing("robot/marker", {kTextbook, kUsual},
                {.take = {.cells = 6, .robot = true},
                 .element = "mazesolve start-marker=7 maze-size=<1800,1800> clearance=100"});
  }
  add("eight-streams", {kUsual}, [] { return play_many({}, 8, std::launch::async); });
}

void add_events() {
  add("first-lock", {kTextbook},
      [] { return play_many({.first = 0, .end = 1}, 7, std::launch::deferred); });
  const auto add_scene = [](const char* scene, int cells) {
    constexpr int kFrames = 88;
    add_showing("scene/" + std::string(scene) + "/" + std::to_string(cells), {kTextbook},
                {.take = {.scene = scene, .cells = cells, .frames = kFrames}, .end = kFrames});
  };
  for (const char* scene : {"shaky", "passing-hand", "pen", "swap"}) add_scene(scene, 18);
  for (const char* scene : {"pen", "swap"}) add_scene(scene, 100);
  add("first-frame/empty-desk", {kTextbook}, [] {
    return play_many({.take = {.scene = "empty-desk"}, .state = "searching", .first = 0, .end = 1},
                     5, std::launch::deferred);
  });
  add_showing("scene/empty-desk", {kTextbook},
              {.take = {.scene = "empty-desk"}, .state = "searching", .first = 1});
}

/// Each search is the first frame of a new element.
Outcome solve_puzzle(const Puzzle& puzzle, const std::string& properties) {
  const auto text = [](cv::Point point) {
    return "\"<" + std::to_string(point.x) + "," + std::to_string(point.y) + ">\"";
  };
  Outcome outcome;
  for (int i = 0; i < 5; ++i) {
    Feed feed("mazesolve detect=frame " + properties + " start=" + text(puzzle.start) +
                  " goal=" + text(puzzle.goal),
              "GRAY8", puzzle.picture.size());
    Owned<GstBuffer> buffer(gst_buffer_new_memdup(puzzle.picture.data, puzzle.picture.total()));
    outcome.milliseconds.push_back(feed.push(buffer));
    require(has_state(buffer, "solved"), "solved");
  }
  return outcome;
}

void add_searches() {
  for (const int side : kPuzzleSides) {
    const std::string size = std::to_string(side);
    add("search/bfs/" + size, {"leptonica/binary/" + size},
        [=] { return solve_puzzle(binary_puzzle(side), "algorithm=bfs"); });
    add("search/dijkstra/" + size, {"leptonica/grey/" + size},
        [=] { return solve_puzzle(grey_puzzle(side), "algorithm=dijkstra cost=gradient"); });
  }
}

}  // namespace

void add_element() {
  add_tracked_frames();
  add_events();
  add_searches();
}

}  // namespace mazesolve::bench
