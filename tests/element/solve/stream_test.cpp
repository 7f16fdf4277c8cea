// What the element reports, and how it follows a stream's events and clock.
#include <opencv2/core.hpp>

#include "common/scene_field.hpp"
#include "solve/frame_clock.hpp"

#include "rig.hpp"

namespace mazesolve::test {
namespace {

GstClockTime time_of(const GstStructure* fields, const char* name) {
  guint64 time = 0;
  ck_assert_msg(gst_structure_get_uint64(fields, name, &time), "no %s", name);
  return time;
}

GST_START_TEST(reports_every_field_in_the_meta_and_the_message) {
  const Still still;
  Rig rig("maze-size=<200,200>");
  const Output output = rig.show(still.picture());
  const GstStructure* fields = output.fields();
  for (const char* name : {"maze-id", "route-id", "expanded"}) {
    ck_assert_msg(output.number(name) > 0, "%s", name);
  }
  int width = 0;
  int height = 0;
  gboolean crosses = TRUE;
  ck_assert(gst_structure_get(fields, "width", G_TYPE_INT, &width, "height", G_TYPE_INT, &height,
                              "crosses-walls", G_TYPE_BOOLEAN, &crosses, nullptr));
  ck_assert(cv::Size(width, height) == still.shot.size && !crosses);
  ck_assert(!gst_structure_has_field(fields, "reason") && !gst_structure_has_field(fields, "hint"));
  ck_assert(output.real("length") > 200 && output.real("seen-length") == output.real("length"));
  ck_assert(scene_of(output.buffer.get()) != nullptr);

  // The homography takes the corners to the sheet's, and the start to the first waypoint.
  const std::vector<double> numbers = doubles_of(fields, "homography");
  ck_assert_int_eq(numbers.size(), 9);
  const auto misses = [&](Point from, Point to) {
    const cv::Vec3d mapped = cv::Matx33d(numbers.data()) * cv::Vec3d(from.x, from.y, 1);
    return std::hypot(mapped[0] / mapped[2] - to.x, mapped[1] / mapped[2] - to.y) > 4;
  };
  const std::vector<Point> corners = points_of(fields, "corners");
  const std::vector<Point> expected = {{0, 0}, {200, 0}, {200, 200}, {0, 200}};
  for (int i = 0; i < 4; ++i) ck_assert(!misses(corners.at(i), expected[i]));
  ck_assert(!misses(points_of(fields, "start").at(0), points_of(fields, "sheet-path").front()));
  ck_assert(!misses(points_of(fields, "goal").at(0), points_of(fields, "sheet-path").back()));

  const auto messages = rig.messages();
  ck_assert_int_eq(messages.size(), 1);
  const Owned<GstStructure> same(gst_structure_copy(fields));
  gst_structure_set_name(same.get(), "mazesolve");
  gst_structure_remove_field(same.get(), kSceneField);
  ck_assert(gst_structure_is_equal(gst_message_get_structure(messages[0].get()), same.get()));
}
GST_END_TEST

GST_START_TEST(reports_times_in_the_segment) {
  const cv::Mat3b picture = blank({16, 16});
  Rig rig;
  rig.show(picture);
  GstSegment segment;
  gst_segment_init(&segment, GST_FORMAT_TIME);
  segment.time = 5 * GST_SECOND;
  segment.base = 2 * GST_SECOND;
  ck_assert(gst_harness_push_event(rig.harness(), gst_event_new_segment(&segment)));
  const Output output = rig.show(picture);
  ck_assert_uint_eq(time_of(output.fields(), "timestamp"), kFrameTime);
  ck_assert_uint_eq(time_of(output.fields(), "stream-time"), segment.time + kFrameTime);
  ck_assert_uint_eq(time_of(output.fields(), "running-time"), segment.base + kFrameTime);
  ck_assert_uint_eq(time_of(output.fields(), "duration"), kFrameTime);
  for (const char* name : {"corners", "path", "start", "reason", kSceneField}) {
    ck_assert_msg(!gst_structure_has_field(output.fields(), name), "%s without a maze", name);
  }
}
GST_END_TEST

GST_START_TEST(says_why_there_is_no_path) {
  const Output output = Rig().show(Still({.cells = 8, .ends = sim::Ends::kNone}).picture());
  assert_state(output, "no-ends");
  ck_assert_str_eq(gst_structure_get_string(output.fields(), "reason"), "no-ends");
  ck_assert_str_ne(gst_structure_get_string(output.fields(), "hint"), "");
  ck_assert(!gst_structure_has_field(output.fields(), "path"));
}
GST_END_TEST

GST_START_TEST(posts_on_change_every_frame_or_never) {
  const std::pair<const char*, std::size_t> cases[] = {
      {"", 2}, {"post-every-frame=true", 8}, {"post-messages=false", 0}};
  Rig rig(cases[__i__].first);
  const cv::Mat3b picture = Still().picture();
  ck_assert_uint_eq(rig.show(picture, 5).number("expanded"), 0);
  assert_state(rig.show(blank(picture.size()), 3), "searching");
  ck_assert_uint_eq(rig.messages().size(), cases[__i__].second);
}
GST_END_TEST

GST_START_TEST(leaves_no_stale_path_after_a_break_in_the_stream) {
  const Still first;
  const Still second({.cells = 8, .seed = 2});
  Rig rig;
  const unsigned first_id = rig.show(first.picture(), 5).number("maze-id");
  const GstVideoInfo info = video_info(second.shot.size);
  Owned<GstBuffer> buffer = to_buffer(second.picture(), info);
  if (__i__ == 0) rig.flush();
  if (__i__ == 1) gst_harness_push_event(rig.harness(), gst_event_new_stream_start("another"));
  if (__i__ == 2) gst_harness_push_event(rig.harness(), gst_event_new_gap(5 * kFrameTime, 0));
  if (__i__ == 3) GST_BUFFER_FLAG_SET(buffer.get(), GST_BUFFER_FLAG_DISCONT);
  const Output next = rig.push(std::move(buffer), info);
  // A new stream's first frame gets the full effort; after a gap the search may take a few.
  if (__i__ < 2 || !next.path().empty()) assert_solves(next, second);
  const Output later = rig.show(second.picture(), 10);
  assert_solves(later, second);
  ck_assert_uint_ne(later.number("maze-id"), first_id);
}
GST_END_TEST

GST_START_TEST(keeps_the_maze_over_a_dropped_frame) {
  const Still still;
  Rig rig;
  const unsigned id = rig.show(still.picture(), 3).number("maze-id");
  const GstVideoInfo info = video_info(still.shot.size);
  Owned<GstBuffer> buffer = to_buffer(still.picture(), info);
  GST_BUFFER_FLAG_SET(buffer.get(), GST_BUFFER_FLAG_DISCONT);
  const Output output = rig.push(std::move(buffer), info);
  assert_solves(output, still);
  ck_assert_uint_eq(output.number("maze-id"), id);
}
GST_END_TEST

GST_START_TEST(drops_no_frame_and_gives_a_file_the_same_results_however_late) {
  const cv::Mat3b picture = Still().picture();
  Rig punctual;
  Rig late;
  punctual.show(blank(picture.size()));
  late.show(blank(picture.size()));
  gst_harness_set_time(late.harness(), 100 * GST_SECOND);
  late.send_upstream(gst_event_new_qos(GST_QOS_TYPE_UNDERFLOW, 9, 100 * GST_SECOND, 0));
  for (int i = 0; i < 10; ++i) {
    ck_assert(punctual.show(picture).path() == late.show(picture).path());
  }
  assert_state(late.show(picture), "solved");
}
GST_END_TEST

GST_START_TEST(finds_the_maze_in_a_live_stream_that_is_always_late) {
  const Still still;
  Rig rig;
  gst_harness_set_live(rig.harness(), TRUE);
  gst_harness_set_time(rig.harness(), 100 * GST_SECOND);
  rig.show(blank(still.shot.size));
  assert_solves(rig.show(still.picture(), 90), still);
}
GST_END_TEST

GST_START_TEST(counts_a_live_frame_late_once_the_next_is_due) {
  Rig rig;
  rig.show(blank({16, 16}));
  gst_harness_set_live(rig.harness(), TRUE);
  gst_harness_set_upstream_latency(rig.harness(), 50 * GST_MSECOND);
  FrameClock clock(GST_VIDEO_FILTER(rig.element()));
  const Owned<GstBuffer> buffer(gst_buffer_new());
  GST_BUFFER_PTS(buffer.get()) = 0;
  const auto arrive = [&](GstClockTime lag) {
    GST_BUFFER_PTS(buffer.get()) += GST_SECOND;
    gst_harness_set_time(rig.harness(), GST_BUFFER_PTS(buffer.get()) + lag * GST_MSECOND);
    return clock.timing_of(buffer.get());
  };
  ck_assert(!arrive(500).late);  // the first frame
  ck_assert(arrive(80).elapsed == 1);
  ck_assert(!arrive(80).late);
  ck_assert(arrive(90).late);
  clock.set_pipeline_latency(200 * GST_MSECOND);
  ck_assert(!arrive(220).late);
  ck_assert(arrive(240).late);
  gst_harness_set_live(rig.harness(), FALSE);
  clock.restart();
  arrive(500);
  ck_assert(!arrive(500).late);
}
GST_END_TEST

GST_START_TEST(solves_a_single_photo) {
  Pipeline pipeline(
      "mazetestsrc num-buffers=1 ! videoconvert ! jpegenc ! decodebin ! mazesolve"
      " ! videoconvert ! pngenc ! fakesink");
  ck_assert(pipeline.run().empty());
  ck_assert_int_eq(pipeline.results().size(), 1);
  ck_assert_str_eq(gst_structure_get_string(pipeline.results()[0].get(), "state"), "solved");
}
GST_END_TEST

GST_START_TEST(its_meta_survives_scaling_and_is_replaced_by_the_next_element) {
  const char* tails[] = {"", "! mazesolve"};
  const Harness harness(
      gst_harness_new_parse((std::string("mazesolve draw=false ! videoconvert ! videoscale"
                                         " ! video/x-raw,format=RGB,width=800,height=600 ") +
                             tails[__i__] + " ! identity")
                                .c_str()));
  const cv::Mat3b picture = Still().picture();
  const GstVideoInfo info = video_info(picture.size());
  gst_harness_set_src_caps(harness.get(), gst_video_info_to_caps(&info));
  const Output output{Owned<GstBuffer>(gst_harness_push_and_pull(
                          harness.get(), to_buffer(picture, info).release())),
                      info};
  assert_state(output, "solved");
  ck_assert_int_eq(g_value_get_int(gst_structure_get_value(output.fields(), "width")),
                   __i__ == 0 ? 400 : 800);
  ck_assert_int_eq(gst_buffer_get_n_meta(output.buffer.get(), gst_meta_get_info(kMetaName)->api),
                   1);
}
GST_END_TEST

int run() {
  return run_element_suite(
      "stream", {
                    ELEMENT_CASE(reports_every_field_in_the_meta_and_the_message),
                    ELEMENT_CASE(reports_times_in_the_segment),
                    ELEMENT_CASE(says_why_there_is_no_path),
                    ELEMENT_CASE(posts_on_change_every_frame_or_never, 3),
                    ELEMENT_CASE(leaves_no_stale_path_after_a_break_in_the_stream, 4),
                    ELEMENT_CASE(keeps_the_maze_over_a_dropped_frame),
                    ELEMENT_CASE(drops_no_frame_and_gives_a_file_the_same_results_however_late),
                    ELEMENT_CASE(finds_the_maze_in_a_live_stream_that_is_always_late),
                    ELEMENT_CASE(counts_a_live_frame_late_once_the_next_is_due),
                    ELEMENT_CASE(solves_a_single_photo),
                    ELEMENT_CASE(its_meta_survives_scaling_and_is_replaced_by_the_next_element, 2),
                });
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
