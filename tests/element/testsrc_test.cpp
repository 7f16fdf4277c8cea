// The `mazetestsrc` element.
#include <opencv2/imgproc.hpp>
#include <string>

#include "simulate/camera.hpp"
#include "simulate/clip.hpp"

// clang-format off
#include "harness.hpp"
// clang-format on

namespace mazesolve::test {
namespace {

using Samples = std::vector<Owned<GstSample>>;

constexpr const char* kSmall = "video/x-raw,width=160,height=120";

/// `description` up to a sink named "sink" that lets the source run only a frame ahead.
std::string into_sink(const std::string& description) {
  return description + " ! appsink name=sink sync=false max-buffers=1";
}

Owned<GstSample> pull(const Pipeline& pipeline) {
  GstSample* sample = nullptr;
  g_signal_emit_by_name(pipeline.element("sink").get(), "try-pull-sample", 60 * GST_SECOND,
                        &sample);
  return Owned<GstSample>(sample);
}

Samples play_to_end(const Pipeline& pipeline) {
  gst_element_set_state(pipeline.get(), GST_STATE_PLAYING);
  Samples samples;
  while (auto sample = pull(pipeline)) samples.push_back(std::move(sample));
  return samples;
}

Samples samples_of(const std::string& description) {
  return play_to_end(Pipeline(into_sink(description)));
}

void preroll(const Pipeline& pipeline) {
  gst_element_set_state(pipeline.get(), GST_STATE_PAUSED);
  ck_assert(gst_element_get_state(pipeline.get(), nullptr, nullptr, GST_CLOCK_TIME_NONE) ==
            GST_STATE_CHANGE_SUCCESS);
}

GstBuffer* buffer_of(const Owned<GstSample>& sample) {
  return gst_sample_get_buffer(sample.get());
}

/// A BGRx sample as a BGR picture.
cv::Mat3b picture_of(const Owned<GstSample>& sample) {
  const GstVideoInfo info = info_of(gst_sample_get_caps(sample.get()));
  ck_assert(GST_VIDEO_INFO_FORMAT(&info) == GST_VIDEO_FORMAT_BGRx);
  std::vector<guint8> bytes = bytes_of(buffer_of(sample));
  cv::Mat3b picture;
  cv::cvtColor(cv::Mat(info.height, info.width, CV_8UC4, bytes.data()), picture,
               cv::COLOR_BGRA2BGR);
  return picture;
}

bool shows(const Owned<GstSample>& sample, const sim::Moment& moment) {
  return cv::norm(picture_of(sample), sim::Camera().film(*moment.sheet, moment.shot)) == 0;
}

sim::Clip small_clip(const char* scene = "handheld", const sim::MazeSpec& maze = {},
                     const sim::Look& look = {}) {
  return sim::Clip(scene, maze, {160, 120}, look);
}

GST_START_TEST(it_prefers_bgrx_at_720p_and_30_fps) {
  const Samples samples = samples_of("mazetestsrc num-buffers=1");
  ck_assert_int_eq(samples.size(), 1);
  const GstVideoInfo info = info_of(gst_sample_get_caps(samples[0].get()));
  ck_assert(info.fps_n == 30 && info.fps_d == 1 && info.par_n == info.par_d);
  ck_assert(shows(samples[0], sim::Clip("handheld", {}, {1280, 720}).at(0)));
}
GST_END_TEST

GST_START_TEST(each_scene_is_the_simulators) {
  for (const sim::SceneInfo& scene : sim::scenes()) {
    // At one frame a second, each is thirty of the clip's further on.
    const Samples samples =
        samples_of("mazetestsrc num-buffers=3 scene=" + std::string(scene.name) + " ! " + kSmall +
                   ",framerate=1/1");
    ck_assert_int_eq(samples.size(), 3);
    const sim::Clip clip = small_clip(scene.name);
    for (int i = 0; i < 3; ++i) ck_assert_msg(shows(samples[i], clip.at(30 * i)), "%s", scene.name);
  }
}
GST_END_TEST

GST_START_TEST(the_properties_choose_the_maze) {
  const auto first = [](const std::string& properties) {
    return std::move(samples_of("mazetestsrc num-buffers=1 " + properties + " ! " + kSmall).at(0));
  };
  const sim::MazeSpec hexagons{sim::Shape::kHexagonal, 7, 99, sim::Ends::kArrows, 0.25};
  ck_assert(shows(first("shape=hexagonal cells=7 seed=99 ends=arrows loops=0.25 pen=chalk"),
                  small_clip("handheld", hexagons, {.pen = sim::Pen::kChalk}).at(0)));
  const sim::MazeSpec grown{.shape = sim::Shape::kPercolation, .percolation = {0.3, 0.9}};
  ck_assert(shows(first("shape=percolation wall-chance=0.3 ahead-ratio=0.9"),
                  small_clip("handheld", grown).at(0)));
}
GST_END_TEST

GST_START_TEST(the_mark_and_walls_change_while_playing) {
  const Pipeline pipeline(into_sink(std::string("mazetestsrc name=src shape=empty ! ") + kSmall));
  gst_element_set_state(pipeline.get(), GST_STATE_PLAYING);
  ck_assert(shows(pull(pipeline), small_clip("handheld", {.shape = sim::Shape::kEmpty}).at(0)));
  const auto source = pipeline.element("src");
  gst_util_set_object_arg(G_OBJECT(source.get()), "start-mark", "<0.25,0.5>");
  gst_util_set_object_arg(G_OBJECT(source.get()), "walls", "<0.5,0.0,0.5,0.75>");
  for (int queued = 0; queued < 3; ++queued) pull(pipeline);

  sim::Moment moment =
      small_clip("handheld", {.shape = sim::Shape::kEmpty, .ends = sim::Ends::kMarks}).at(4);
  auto sheet = std::make_shared<sim::Sheet>(*moment.sheet);
  const auto place = [bounds = sheet->bounds()](float x, float y) {
    return bounds.tl() + cv::Point2f(x, y) * bounds.width;
  };
  sheet->move_start(place(0.25F, 0.5F));
  sheet->add(sheet->pen_stroke(place(0.5F, 0), place(0.5F, 0.75F)));
  moment.sheet = sheet;
  ck_assert(shows(pull(pipeline), moment));
}
GST_END_TEST

GST_START_TEST(a_wrong_number_of_coordinates_changes_nothing) {
  const Pipeline pipeline("mazetestsrc name=src start-mark=<0.25,0.5> ! fakesink");
  const auto source = pipeline.element("src");
  ASSERT_WARNING(gst_util_set_object_arg(G_OBJECT(source.get()), "start-mark", "<0.1,0.2,0.3>"));
  ASSERT_WARNING(gst_util_set_object_arg(G_OBJECT(source.get()), "walls", "<0.1,0.2>"));
  GValue value = G_VALUE_INIT;
  g_object_get_property(G_OBJECT(source.get()), "start-mark", &value);
  const Owned<gchar> text(gst_value_serialize(&value));
  ck_assert_str_eq(text.get(), "< (double)0.25, (double)0.5 >");
  g_value_unset(&value);
}
GST_END_TEST

GST_START_TEST(every_format_is_as_videoconvert_makes_it) {
  const auto picture_through = [](const std::string& middle) {
    return picture_of(samples_of("mazetestsrc num-buffers=1 ends=marks ! " + middle +
                                 " ! videoconvert ! video/x-raw,format=BGRx,width=161,height=121")
                          .at(0));
  };
  std::vector<std::string> formats{"I420,colorimetry=bt709", "I420,colorimetry=1:4:0:0"};
  for (const GstVideoFormat known : kFormats)
    formats.emplace_back(gst_video_format_to_string(known));
  for (const std::string& format : formats) {
    const std::string caps = "video/x-raw,format=" + format;
    const cv::Mat3b theirs = picture_through("video/x-raw,format=BGRx ! videoconvert ! " + caps);
    const double error = cv::norm(picture_through(caps), theirs, cv::NORM_L1) /
                         static_cast<double>(3 * theirs.total());
    const bool rgb = format.find('B') != std::string::npos && format.front() != 'Y';
    ck_assert_msg(error <= (rgb ? 0 : 1.5), "%s is off by %f", format.c_str(), error);
  }
}
GST_END_TEST

GST_START_TEST(its_timestamps_are_those_of_videotestsrc) {
  for (const std::string rate : {"30000/1001", "7/1", "0/1"}) {
    const std::string rest =
        " num-buffers=5 timestamp-offset=123 ! " + std::string(kSmall) + ",framerate=" + rate;
    const Samples ours = samples_of("mazetestsrc" + rest);
    const Samples theirs = samples_of("videotestsrc" + rest);
    ck_assert_int_eq(ours.size(), theirs.size());
    for (std::size_t i = 0; i < ours.size(); ++i) {
      ck_assert_uint_eq(buffer_of(ours[i])->pts, buffer_of(theirs[i])->pts);
      ck_assert_uint_eq(buffer_of(ours[i])->offset, buffer_of(theirs[i])->offset);
      if (rate == "0/1") continue;
      ck_assert_uint_eq(buffer_of(ours[i])->duration, buffer_of(theirs[i])->duration);
    }
  }
}
GST_END_TEST

GST_START_TEST(it_seeks_both_ways) {
  const bool reverse = __i__ == 1;
  const Pipeline pipeline(into_sink(std::string("mazetestsrc ! ") + kSmall));
  preroll(pipeline);
  const auto time_of = [](int frame) { return static_cast<gint64>(frame * GST_SECOND / 30); };
  ck_assert(gst_element_seek(pipeline.get(), reverse ? -1 : 1, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH,
                             GST_SEEK_TYPE_SET, time_of(31), GST_SEEK_TYPE_SET, time_of(35)));
  const Samples samples = play_to_end(pipeline);
  ck_assert_int_eq(samples.size(), 4);
  for (int i = 0; i < 4; ++i) {
    const int frame = reverse ? 34 - i : 31 + i;
    ck_assert_int_eq(buffer_of(samples[i])->pts, time_of(frame));
    ck_assert(shows(samples[i], small_clip().at(frame)));
  }
}
GST_END_TEST

GST_START_TEST(time_runs_on_through_new_caps) {
  const Pipeline pipeline(into_sink(std::string("mazetestsrc num-buffers=12 ! capsfilter name=f "
                                                "caps-change-mode=delayed caps=") +
                                    kSmall));
  preroll(pipeline);
  gst_util_set_object_arg(G_OBJECT(pipeline.element("f").get()), "caps",
                          "video/x-raw,format=NV12,width=99,height=77,framerate=10/1");
  const Samples samples = play_to_end(pipeline);
  ck_assert_int_eq(samples.size(), 12);
  for (std::size_t i = 1; i < samples.size(); ++i) {
    const GstBuffer* before = buffer_of(samples[i - 1]);
    ck_assert_uint_eq(buffer_of(samples[i])->pts, before->pts + before->duration);
    ck_assert_uint_eq(buffer_of(samples[i])->offset, i);
  }
  ck_assert_uint_eq(buffer_of(samples.back())->duration, GST_SECOND / 10);
  ck_assert_int_eq(info_of(gst_sample_get_caps(samples.back().get())).width, 99);
}
GST_END_TEST

GST_START_TEST(it_starts_over_when_it_is_restarted) {
  Pipeline pipeline(std::string("mazetestsrc num-buffers=3 ! ") + kSmall + " ! fakesink name=sink");
  for (int run = 0; run < 2; ++run) {
    preroll(pipeline);
    gint64 duration = 0;
    ck_assert(gst_element_query_duration(pipeline.get(), GST_FORMAT_TIME, &duration));
    ck_assert_int_eq(duration, GST_SECOND / 10);
    ck_assert(pipeline.run().empty());
    GstSample* last = nullptr;
    g_object_get(pipeline.element("sink").get(), "last-sample", &last, nullptr);
    ck_assert(shows(Owned<GstSample>(last), small_clip().at(2)));
    gst_element_set_state(pipeline.get(), GST_STATE_READY);
  }
}
GST_END_TEST

GST_START_TEST(a_live_source_waits_for_the_clock) {
  const Harness harness(gst_harness_new("mazetestsrc"));
  g_object_set(harness->element, "is-live", TRUE, nullptr);
  gst_harness_use_testclock(harness.get());
  gst_harness_set_sink_caps_str(harness.get(), kSmall);
  gst_harness_play(harness.get());
  for (guint frame = 0; frame < 3; ++frame) {
    ck_assert(gst_harness_wait_for_clock_id_waits(harness.get(), 1, 60));
    ck_assert_uint_eq(gst_harness_buffers_received(harness.get()), frame);
    ck_assert(gst_harness_crank_single_clock_wait(harness.get()));
    const Owned<GstBuffer> buffer(gst_harness_pull(harness.get()));
    ck_assert_uint_eq(buffer->pts, frame * GST_SECOND / 30);
  }
  ck_assert_uint_eq(gst_harness_query_latency(harness.get()), GST_SECOND / 30);
}
GST_END_TEST

GST_START_TEST(a_live_source_announces_the_latency_of_a_new_rate) {
  const Pipeline pipeline(into_sink(
      std::string("mazetestsrc name=src is-live=true ! capsfilter name=f caps-change-mode=delayed "
                  "caps=") +
      kSmall));
  gst_element_set_state(pipeline.get(), GST_STATE_PLAYING);
  pull(pipeline);
  const auto announced = [&] {
    bool found = false;
    GstBus* bus = GST_ELEMENT_BUS(pipeline.get());
    while (const Owned<GstMessage> message{gst_bus_pop_filtered(bus, GST_MESSAGE_LATENCY)}) {
      found = found || g_str_equal(GST_MESSAGE_SRC_NAME(message.get()), "src");
    }
    return found;
  };
  announced();
  pull(pipeline);
  ck_assert(!announced());
  gst_util_set_object_arg(G_OBJECT(pipeline.element("f").get()), "caps",
                          (kSmall + std::string(",framerate=10/1")).c_str());
  while (buffer_of(pull(pipeline))->duration != GST_SECOND / 10) continue;
  ck_assert(announced());
}
GST_END_TEST

GST_START_TEST(sizes_run_from_one_pixel_to_the_limit) {
  const auto error_at = [](const std::string& size) {
    return Pipeline("mazetestsrc num-buffers=2 ! video/x-raw," + size + " ! fakesink").run();
  };
  for (const char* size : {"width=1,height=1,format=I420", "width=8192,height=3,format=YUY2",
                           "width=3,height=8192,format=GRAY8"}) {
    const std::string error = error_at(size);
    ck_assert_msg(error.empty(), "%s: %s", size, error.c_str());
  }
}
GST_END_TEST

int run() {
  return run_element_suite(
      "mazetestsrc",
      {ELEMENT_CASE(it_prefers_bgrx_at_720p_and_30_fps), ELEMENT_CASE(each_scene_is_the_simulators),
       ELEMENT_CASE(the_properties_choose_the_maze),
       ELEMENT_CASE(the_mark_and_walls_change_while_playing),
       ELEMENT_CASE(a_wrong_number_of_coordinates_changes_nothing),
       ELEMENT_CASE(every_format_is_as_videoconvert_makes_it),
       ELEMENT_CASE(its_timestamps_are_those_of_videotestsrc), ELEMENT_CASE(it_seeks_both_ways, 2),
       ELEMENT_CASE(time_runs_on_through_new_caps),
       ELEMENT_CASE(it_starts_over_when_it_is_restarted),
       ELEMENT_CASE(a_live_source_waits_for_the_clock),
       ELEMENT_CASE(a_live_source_announces_the_latency_of_a_new_rate),
       ELEMENT_CASE(sizes_run_from_one_pixel_to_the_limit)});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
