#include <opencv2/imgproc.hpp>

#include "common/scene_field.hpp"
#include "draw/scene.hpp"
#include "picture.hpp"
#include "search/classic/searches.hpp"
#include "simulate/camera.hpp"
#include "simulate/clip.hpp"

#include "harness.hpp"

namespace mazesolve::test {
namespace {

constexpr int kPassesPerFrame = 66;
constexpr int kFar = 1 << 28;
constexpr const char* kExactBlue = "path-color=0xff0000ff tolerance=0 softness=0 ";

/// `glmazewave` between RGBA pictures in memory.
class Filter {
 public:
  explicit Filter(const std::string& properties, const std::string& before = "")
      : harness_(
            gst_harness_new_parse((before + "glupload ! glcolorconvert ! glmazewave name=wave " +
                                   properties + " ! gldownload")
                                      .c_str())),
        wave_(gst_bin_get_by_name(GST_BIN(harness_->element), "wave")) {
    gst_harness_set_sink_caps_str(harness_.get(), "video/x-raw,format=RGBA");
  }

  /// Sends `picture` that many times, and returns the last output.
  cv::Mat4b operator()(const cv::Mat4b& picture, int frames = 1) {
    if (std::exchange(size_, picture.size()) != picture.size()) {
      gst_harness_set_src_caps(
          harness_.get(),
          gst_caps_new_simple("video/x-raw", "format", G_TYPE_STRING, "RGBA", "width", G_TYPE_INT,
                              picture.cols, "height", G_TYPE_INT, picture.rows, "framerate",
                              GST_TYPE_FRACTION, 30, 1, nullptr));
    }
    for (int frame = 0; frame < frames; ++frame) {
      GstBuffer* input = gst_buffer_new_memdup(picture.data, picture.total() * picture.elemSize());
      ck_assert_int_eq(gst_harness_push(harness_.get(), input), GST_FLOW_OK);
      output_.reset(gst_harness_pull(harness_.get()));
    }
    const Owned<GstCaps> caps(gst_pad_get_current_caps(harness_->sinkpad));
    const GstVideoInfo info = info_of(caps.get());
    cv::Mat4b output(info.height, info.width);
    gst_buffer_extract(output_.get(), 0, output.data, output.total() * output.elemSize());
    return output;
  }

  void emit(const char* signal) { g_signal_emit_by_name(wave_.get(), signal); }
  [[nodiscard]] GstElement* element() const { return wave_.get(); }
  [[nodiscard]] GstBuffer* output() const { return output_.get(); }

 private:
  Harness harness_;
  Owned<GstElement> wave_;
  Owned<GstBuffer> output_;
  cv::Size size_;
};

cv::Mat1i distances_from(const cv::Mat1b& walls, cv::Point root) {
  cv::Mat1i distances(walls.size(), kFar);
  distances(root) = 0;
  std::vector<cv::Point> queue{root};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const cv::Point& step : {cv::Point(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      const cv::Point next = queue[i] + step;
      if (!cv::Rect({}, walls.size()).contains(next) || walls(next) != 0 || distances(next) < kFar)
        continue;
      distances(next) = distances(queue[i]) + 1;
      queue.push_back(next);
    }
  }
  return distances;
}

/// For each pixel, how much longer than the shortest way is the shortest one through it.
cv::Mat1i excess_of(const MazePicture& maze) {
  const cv::Mat1i from_start = distances_from(maze.walls, maze.start);
  return from_start + distances_from(maze.walls, maze.goal) - from_start(maze.goal);
}

std::vector<cv::Point> wavefront(const MazePicture& maze) {
  Settings settings;
  settings.algorithm = Algorithm::kWavefront;
  const Grid grid({.size = maze.walls.size(), .closed = maze.walls});
  return search_grid(grid, settings, maze.start, maze.goal).chain;
}

cv::Mat1b where_differ(const cv::Mat4b& a, const cv::Mat4b& b) {
  cv::Mat4b difference;
  cv::absdiff(a, b, difference);
  cv::Mat1b same;
  cv::inRange(difference, cv::Scalar(), cv::Scalar(), same);
  return ~same;
}

bool equal(const cv::Mat& a, const cv::Mat& b) {
  return cv::norm(a, b, cv::NORM_INF) == 0;
}

/// Runs until the answer is there, which may take at most half the frames of one pixel a pass. No
/// frame before may draw anything else.
void assert_draws_the_shortest_ways(Filter& filter, const MazePicture& maze) {
  const std::vector<cv::Point> chain = wavefront(maze);
  ck_assert(!chain.empty());
  const cv::Mat4b picture = maze.rgba();
  const cv::Mat1b shortest = excess_of(maze) == 0;
  cv::Mat4b expected = picture.clone();
  expected.setTo(cv::Scalar(0, 0, 255, 255), shortest);

  cv::Mat4b output = filter(picture);
  for (std::size_t frames = 1; !equal(output, expected); ++frames) {
    ck_assert_int_eq(cv::countNonZero(where_differ(output, picture) & ~shortest), 0);
    ck_assert_uint_le(frames, chain.size() / (2 * kPassesPerFrame) + 1);
    output = filter(picture);
  }
  ck_assert(std::ranges::all_of(
      chain, [&](cv::Point at) { return output(at)[2] == 255 && output(at)[0] == 0; }));
  ck_assert(equal(filter(picture, 3), expected));
}

/// One element takes them in turn, so the size changes in mid-stream too.
GST_START_TEST(the_route_is_the_cpu_wavefronts) {
  Filter filter(kExactBlue);
  unsigned seed = 0;
  for (const sim::Shape shape : {sim::Shape::kSquare, sim::Shape::kCircular, sim::Shape::kHexagonal,
                                 sim::Shape::kTriangular, sim::Shape::kEmpty}) {
    for (const double loops : {0.0, 0.15}) {
      assert_draws_the_shortest_ways(
          filter, picture_of({.shape = shape, .cells = 10, .seed = ++seed, .loops = loops}, 11));
    }
  }
}
GST_END_TEST

/// Long rows with a door near alternate ends: the most route for the fewest pixels to draw.
GST_START_TEST(a_route_of_twenty_thousand_pixels) {
  cv::RNG random(3);
  MazePicture maze{cv::Mat1b(161, 301, uchar{0}), {150, 0}, {150, 160}};
  for (int y = 1; y < maze.walls.rows; y += 2) {
    maze.walls.row(y) = 255;
    maze.walls(y, random.uniform(0, 41) + (y % 4 == 1 ? 0 : 260)) = 0;
  }
  ck_assert_uint_gt(wavefront(maze).size(), 20000);
  Filter filter(kExactBlue);
  assert_draws_the_shortest_ways(filter, maze);
}
GST_END_TEST

GST_START_TEST(corridors_of_one_pixel) {
  Filter filter(kExactBlue);
  assert_draws_the_shortest_ways(filter, one_pixel_corridors(30));
}
GST_END_TEST

GST_START_TEST(a_diagonal_hairline_stops_both_waves) {
  MazePicture maze{cv::Mat1b::eye(61, 61) * 255, {50, 10}, {10, 50}};
  Filter filter(kExactBlue);
  ck_assert(equal(filter(maze.rgba(), 4), maze.rgba()));

  g_object_set(filter.element(), "show-search", TRUE, nullptr);
  const cv::Mat4b shown = filter(maze.rgba());
  ck_assert(shown(0, 60)[1] > shown(0, 60)[0] && shown(60, 0)[0] > shown(60, 0)[1]);
  ck_assert_int_eq(cv::countNonZero(where_differ(shown, maze.rgba()) & maze.walls), 0);
}
GST_END_TEST

GST_START_TEST(a_changed_picture_starts_again) {
  const MazePicture maze = picture_of({.cells = 8}, 11);
  Filter filter(kExactBlue);
  assert_draws_the_shortest_ways(filter, maze);

  MazePicture blocked{maze.walls.clone(), maze.start, maze.goal};
  const std::vector<cv::Point> chain = wavefront(maze);
  cv::circle(blocked.walls, chain[chain.size() / 2], 14, 255);
  ck_assert(wavefront(blocked).empty());
  for (int frame = 0; frame < 4; ++frame) ck_assert(equal(filter(blocked.rgba()), blocked.rgba()));

  assert_draws_the_shortest_ways(filter, {maze.walls, maze.start, chain[chain.size() / 3]});
}
GST_END_TEST

GST_START_TEST(tolerance_widens_the_route_and_softness_fades_it) {
  const MazePicture maze{cv::Mat1b(41, 80, uchar{0}), {5, 20}, {74, 20}};
  Filter filter("path-color=0xff0000ff tolerance=6 softness=8");
  const cv::Mat4b output = filter(maze.rgba(), 2);
  const auto red_at = [&](int aside) {
    return output(20 + aside, 40)[0];
  };  // the excess is twice that
  ck_assert(red_at(0) == 0 && red_at(3) == 0 && red_at(-3) == 0 && red_at(7) == 255);
  ck_assert(0 < red_at(4) && red_at(4) < red_at(5) && red_at(5) < red_at(6) && red_at(6) < 255);

  g_object_set(filter.element(), "path-color", 0x80000000, nullptr);
  ck_assert_int_le(std::abs(filter(maze.rgba())(20, 40)[0] - 127), 1);
}
GST_END_TEST

GST_START_TEST(the_waves_keep_the_pace_that_is_set) {
  const MazePicture maze = picture_of({.cells = 8}, 11);
  const cv::Mat4b picture = maze.rgba();
  const cv::Mat1i nearer =
      cv::min(distances_from(maze.walls, maze.start), distances_from(maze.walls, maze.goal));
  Filter filter("show-search=true search-speed=7");
  const auto assert_reached = [&](const cv::Mat4b& output, int distance) {
    ck_assert(equal(where_differ(output, picture), nearer <= distance));
  };
  assert_reached(filter(picture, 3), 21);

  g_object_set(filter.element(), "search-speed", -1, nullptr);
  assert_reached(filter(picture, 2), 21);
  filter.emit("step");
  filter.emit("step");
  assert_reached(filter(picture, 2), 23);
  filter.emit("restart-search");
  assert_reached(filter(picture), 0);
}
GST_END_TEST

cv::Mat4b film(const sim::Moment& moment) {
  static sim::Camera camera;
  cv::Mat4b frame;
  cv::cvtColor(camera.film(*moment.sheet, moment.shot), frame, cv::COLOR_BGR2RGBA);
  return frame;
}

/// The CPU's shortest ways over the scene's floor are drawn where its pose puts them, and no more.
void assert_on_the_sheet(const Scene& scene, const cv::Mat4b& frame, const cv::Mat4b& output) {
  const cv::Mat1i excess = excess_of({~scene.floor->open, *scene.start, *scene.goal});
  const cv::Mat1b drawn = where_differ(output, frame);
  std::vector<cv::Point> pixels;
  cv::findNonZero(excess == 0, pixels);
  ck_assert(!pixels.empty());
  ck_assert(std::ranges::all_of(
      pixels, [&](cv::Point at) { return drawn(cv::Point(scene.pose.to_frame(at))) != 0; }));

  cv::Mat1b near;
  cv::dilate(excess < 8, near, {});
  cv::findNonZero(drawn, pixels);
  ck_assert(std::ranges::all_of(
      pixels, [&](cv::Point at) { return near(cv::Point(scene.pose.to_map(at))) != 0; }));
}

GST_START_TEST(after_mazesolve_the_route_stays_on_the_moving_sheet) {
  const sim::Clip clip(__i__ == 0 ? "handheld" : "curl", {.cells = 8});
  Filter filter("path-color=0xff0000ff", "mazesolve draw=false ! ");
  constexpr int kFramesToSolve = 8;
  for (int i = 0; i < kFramesToSolve + 8; ++i) {
    const cv::Mat4b frame = film(clip.at(i));
    const cv::Mat4b output = filter(frame);
    if (i >= kFramesToSolve) assert_on_the_sheet(*scene_of(filter.output()), frame, output);
  }

  // Without a maze, green and red in the picture mean nothing.
  const cv::Mat4b blank = MazePicture{cv::Mat1b(480, 640, uchar{0}), {9, 9}, {30, 30}}.rgba();
  ck_assert(equal(filter(blank, 2), blank));
}
GST_END_TEST

GST_START_TEST(a_maze_with_bridges_is_refused_once_and_passes_unchanged) {
  const sim::Clip clip("tripod",
                       {.shape = sim::Shape::kWeave, .cells = 8, .ends = sim::Ends::kMarks});
  Filter filter("show-search=true", "mazesolve draw=false ! ");
  const Owned<GstBus> bus(gst_bus_new());
  gst_element_set_bus(filter.element(), bus.get());
  const cv::Mat4b frame = film(clip.at(0));
  ck_assert(equal(filter(frame, 3), frame));
  g_autoptr(GstMessage) warning = gst_bus_pop_filtered(bus.get(), GST_MESSAGE_WARNING);
  ck_assert(warning != nullptr && gst_bus_pop_filtered(bus.get(), GST_MESSAGE_WARNING) == nullptr);
}
GST_END_TEST

GST_START_TEST(after_mazesolve_a_whole_frame_can_be_scaled) {
  const MazePicture maze = picture_of({.cells = 6}, 11);
  const auto point = [](cv::Point at) { return cv::format("<%d,%d>", at.x, at.y); };
  Filter filter(
      kExactBlue,
      cv::format("mazesolve draw=false detect=frame start=%s goal=%s ! videoscale method=0 ! "
                 "video/x-raw,width=%d,height=%d ! ",
                 point(maze.start).c_str(), point(maze.goal).c_str(), 3 * maze.walls.cols,
                 3 * maze.walls.rows));
  const cv::Mat4b output = filter(maze.rgba(), 3);
  cv::Mat4b middles;
  cv::resize(output, middles, maze.walls.size(), 0, 0, cv::INTER_NEAREST_EXACT);
  ck_assert(equal(where_differ(middles, maze.rgba()), excess_of(maze) == 0));
}
GST_END_TEST

GST_START_TEST(without_a_context_it_fails_and_the_rest_runs) {
  g_setenv("GST_GL_API", "none", TRUE);
  ck_assert(
      !Pipeline("videotestsrc num-buffers=1 ! glupload ! glmazewave ! fakesink").run().empty());
  ck_assert(Pipeline("mazetestsrc num-buffers=1 ! mazesolve ! fakesink").run().empty());
}
GST_END_TEST

GST_START_TEST(an_old_context_is_refused_by_name) {
  g_setenv("GST_GL_API", "gles2", TRUE);
  g_setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", TRUE);
  const std::string error =
      Pipeline("videotestsrc num-buffers=1 ! glupload ! glmazewave ! fakesink").run();
  ck_assert_msg(error.find("needs OpenGL 3.1 or OpenGL ES 3.0") != std::string::npos, "%s",
                error.c_str());
}
GST_END_TEST

int run() {
  return run_element_suite(
      "gl", {ELEMENT_CASE(the_route_is_the_cpu_wavefronts),
             ELEMENT_CASE(a_route_of_twenty_thousand_pixels), ELEMENT_CASE(corridors_of_one_pixel),
             ELEMENT_CASE(a_diagonal_hairline_stops_both_waves),
             ELEMENT_CASE(a_changed_picture_starts_again),
             ELEMENT_CASE(tolerance_widens_the_route_and_softness_fades_it),
             ELEMENT_CASE(the_waves_keep_the_pace_that_is_set),
             ELEMENT_CASE(after_mazesolve_the_route_stays_on_the_moving_sheet, 2),
             ELEMENT_CASE(a_maze_with_bridges_is_refused_once_and_passes_unchanged),
             ELEMENT_CASE(after_mazesolve_a_whole_frame_can_be_scaled),
             ELEMENT_CASE(without_a_context_it_fails_and_the_rest_runs),
             ELEMENT_CASE(an_old_context_is_refused_by_name)});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
