// How the element takes, reads and writes frames.
#include <algorithm>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "rig.hpp"

namespace mazesolve::test {
namespace {

cv::Mat3b empty_desk() {
  Still still;
  still.shot.sheet_present = false;
  return still.picture();
}

/// The pixel in the middle of the path, well away from the marks at its ends.
cv::Point middle_of_path(const Output& output) {
  const std::vector<Point> path = output.path();
  const Point point = path.at(path.size() / 2);
  return {cvRound(point.x), cvRound(point.y)};
}

GST_START_TEST(solves_and_draws_in_every_format_at_an_odd_size) {
  const Still still({.cells = 8}, {401, 303});
  const GstVideoInfo info = video_info(still.shot.size, kFormats.at(__i__));
  Rig rig("path-width=7");
  const Output output = rig.push(to_buffer(still.picture(), info), info);
  assert_solves(output, still);
  const cv::Mat3b red = blank(still.shot.size, {0, 0, 255});
  const cv::Point middle = middle_of_path(output);
  const cv::Vec3d expected = to_picture(to_buffer(red, info).get(), info)(middle);
  ck_assert_msg(cv::norm(cv::Vec3d(output.picture()(middle)) - expected) < 30, "not red in %s",
                GST_VIDEO_INFO_NAME(&info));
}
GST_END_TEST

GST_START_TEST(draws_in_the_streams_colorimetry) {
  const struct {
    const char* colorimetry;
    cv::Vec3d red;
  } cases[] = {{"bt709", {63, 102, 240}}, {"bt601", {81, 90, 240}}, {"1:4:0:0", {76, 85, 255}}};
  const Still still;
  GstVideoInfo info = video_info(still.shot.size, GST_VIDEO_FORMAT_Y444);
  ck_assert(gst_video_colorimetry_from_string(&info.colorimetry, cases[__i__].colorimetry));
  Rig rig("path-width=7");
  const Output output = rig.push(to_buffer(still.picture(), info), info);
  const cv::Point middle = middle_of_path(output);
  const std::vector<guint8> bytes = bytes_of(output.buffer.get());
  for (int plane = 0; plane < 3; ++plane) {
    const int sample = bytes[info.offset[plane] + middle.y * info.stride[plane] + middle.x];
    ck_assert_msg(std::abs(sample - cases[__i__].red[plane]) <= 1, "plane %d is %d", plane, sample);
  }
}
GST_END_TEST

GST_START_TEST(follows_the_video_metas_strides_and_leaves_the_padding) {
  const GstVideoFormat formats[] = {GST_VIDEO_FORMAT_I420, GST_VIDEO_FORMAT_NV12,
                                    GST_VIDEO_FORMAT_YUY2, GST_VIDEO_FORMAT_RGB};
  const Still still;
  const GstVideoInfo info = video_info(still.shot.size, formats[__i__]);
  GstVideoInfo padded = info;
  GstVideoAlignment alignment{6, 4, 16, 24, {}};
  ck_assert(gst_video_info_align(&padded, &alignment));
  const auto padded_buffer = [&](const cv::Mat3b& picture) {
    Owned<GstBuffer> buffer(gst_buffer_new_allocate(nullptr, padded.size, nullptr));
    gst_buffer_memset(buffer.get(), 0, 0x5a, padded.size);
    gst_buffer_add_video_meta_full(buffer.get(), GST_VIDEO_FRAME_FLAG_NONE, formats[__i__],
                                   info.width, info.height, GST_VIDEO_INFO_N_PLANES(&info),
                                   padded.offset, padded.stride);
    fill(buffer.get(), info, picture);
    return buffer;
  };
  const Output plain = Rig("view=rectified").push(to_buffer(still.picture(), info), info);
  const Output output = Rig("view=rectified").push(padded_buffer(still.picture()), info);
  assert_solves(output, still);
  ck_assert(cv::norm(output.picture(), plain.picture()) == 0);

  // The padding is the bytes that are the same whatever the picture.
  const auto dark = bytes_of(padded_buffer(blank(still.shot.size, {90, 0, 0})).get());
  const auto light = bytes_of(padded_buffer(blank(still.shot.size, {0, 255, 255})).get());
  const std::vector<guint8> bytes = bytes_of(output.buffer.get());
  int overwritten = 0;
  for (gsize i = 0; i < bytes.size(); ++i)
    overwritten += dark[i] == light[i] && bytes[i] != dark[i];
  ck_assert_int_eq(overwritten, 0);
}
GST_END_TEST

GST_START_TEST(works_inside_the_crop_rectangle) {
  const Still still;
  const cv::Rect crop({37, 21}, still.shot.size);
  cv::Mat3b whole = blank({480, 360}, {200, 30, 30});
  still.picture().copyTo(whole(crop));
  Owned<GstBuffer> buffer = to_buffer(whole, video_info(whole.size(), GST_VIDEO_FORMAT_BGRx));
  gst_buffer_add_video_meta(buffer.get(), GST_VIDEO_FRAME_FLAG_NONE, GST_VIDEO_FORMAT_BGRx,
                            whole.cols, whole.rows);
  GstVideoCropMeta* meta = gst_buffer_add_video_crop_meta(buffer.get());
  std::tie(meta->x, meta->y, meta->width, meta->height) =
      std::tuple(crop.x, crop.y, crop.width, crop.height);

  const Output output =
      Rig("view=walls").push(std::move(buffer), video_info(crop.size(), GST_VIDEO_FORMAT_BGRx));
  assert_solves(output, still);
  cv::Mat3b drawn =
      to_picture(output.buffer.get(), video_info(whole.size(), GST_VIDEO_FORMAT_BGRx));
  ck_assert(cv::norm(drawn(crop), whole(crop)) > 0);
  whole(crop).copyTo(drawn(crop));
  ck_assert(cv::norm(drawn, whole) == 0);
}
GST_END_TEST

GST_START_TEST(leaves_out_the_rows_that_a_decoder_adds) {
  const Still still;
  cv::Mat3b coded = blank(still.shot.size + cv::Size(16, 4), {200, 30, 30});
  const cv::Rect visible({}, still.shot.size);
  still.picture().copyTo(coded(visible));
  const GstVideoInfo layout = video_info(coded.size(), GST_VIDEO_FORMAT_BGRx);
  Owned<GstBuffer> buffer = to_buffer(coded, layout);
  gst_buffer_add_video_meta(buffer.get(), GST_VIDEO_FRAME_FLAG_NONE, GST_VIDEO_FORMAT_BGRx,
                            coded.cols, coded.rows);

  const GstVideoInfo info = video_info(visible.size(), GST_VIDEO_FORMAT_BGRx);
  const Output output = Rig("view=walls").push(std::move(buffer), info);
  ck_assert_int_eq(g_value_get_int(gst_structure_get_value(output.fields(), "height")),
                   visible.height);
  Rig("view=walls").push(to_buffer(still.picture(), info), info).picture().copyTo(coded(visible));
  ck_assert(cv::norm(to_picture(output.buffer.get(), layout), coded) == 0);
}
GST_END_TEST

GST_START_TEST(a_frame_that_is_drawn_on_is_no_longer_a_gap) {
  const bool draw = __i__ == 0;
  const cv::Mat3b picture = Still().picture();
  const GstVideoInfo info = video_info(picture.size());
  Owned<GstBuffer> buffer = to_buffer(picture, info);
  GST_BUFFER_FLAG_SET(buffer.get(), GST_BUFFER_FLAG_GAP);
  const Output output = Rig(draw ? "" : "draw=false").push(std::move(buffer), info);
  ck_assert(GST_BUFFER_FLAG_IS_SET(output.buffer.get(), GST_BUFFER_FLAG_GAP) != draw);
}
GST_END_TEST

GST_START_TEST(copies_a_shared_frame_only_to_draw_on_it) {
  const struct {
    const char* properties;
    bool maze;
    bool copied;
  } cases[] = {{"", true, true}, {"draw=false", true, false}, {"view=walls", false, false}};
  const auto& entry = cases[__i__];
  const cv::Mat3b picture = entry.maze ? Still().picture() : empty_desk();
  const GstVideoInfo info = video_info(picture.size());
  const Owned<GstBuffer> shared = to_buffer(picture, info);
  const std::vector<guint8> before = bytes_of(shared.get());

  const Output output =
      Rig(entry.properties).push(Owned<GstBuffer>(gst_buffer_ref(shared.get())), info);
  assert_state(output, entry.maze ? "solved" : "searching");
  ck_assert(bytes_of(shared.get()) == before);
  ck_assert(!gst_buffer_get_custom_meta(shared.get(), "GstMazeMeta"));
  ck_assert((gst_buffer_peek_memory(output.buffer.get(), 0) !=
             gst_buffer_peek_memory(shared.get(), 0)) == entry.copied);
  ck_assert((bytes_of(output.buffer.get()) != before) == entry.copied);
}
GST_END_TEST

GST_START_TEST(draws_on_its_own_frame_without_a_copy) {
  const cv::Mat3b picture = Still().picture();
  const GstVideoInfo info = video_info(picture.size());
  Owned<GstBuffer> buffer = to_buffer(picture, info);
  const GstMemory* memory = gst_buffer_peek_memory(buffer.get(), 0);
  const Output output = Rig().push(std::move(buffer), info);
  assert_state(output, "solved");
  ck_assert(gst_buffer_peek_memory(output.buffer.get(), 0) == memory);
}
GST_END_TEST

GST_START_TEST(follows_new_caps_and_keeps_given_ends_in_place) {
  const sim::MazeSpec spec{.cells = 8, .ends = sim::Ends::kNone};
  const Still first(spec);
  Rig rig("start=" + first.property_at(first.sheet.start()) +
          " goal=" + first.property_at(first.sheet.goal()));
  assert_solves(rig.show(first.picture(), 3), first);
  for (const auto& [size, format] : {std::pair{cv::Size(640, 480), GST_VIDEO_FORMAT_YUY2},
                                     std::pair{cv::Size(640, 480), GST_VIDEO_FORMAT_BGRx},
                                     std::pair{cv::Size(320, 240), GST_VIDEO_FORMAT_NV12}}) {
    const Still next(spec, size);
    const GstVideoInfo info = video_info(size, format);
    assert_solves(rig.push(to_buffer(next.picture(), info), info), next);
  }
}
GST_END_TEST

GST_START_TEST(measures_non_square_pixels_truly) {
  const Still still({.cells = 8}, {640, 480});
  cv::Mat3b squeezed;
  cv::resize(still.picture(), squeezed, {480, 480}, 0, 0, cv::INTER_AREA);
  GstVideoInfo info = video_info(squeezed.size());
  Owned<GstBuffer> buffer = to_buffer(squeezed, info);
  info.par_n = 4;
  info.par_d = 3;
  const double length = Rig().push(std::move(buffer), info).real("length");
  const double true_length = Rig().show(still.picture()).real("length");
  ck_assert_msg(std::abs(length / true_length - 1) < 0.04, "%f, not %f", length, true_length);
}
GST_END_TEST

GST_START_TEST(refuses_sizes_past_the_limits_at_negotiation) {
  const Rig rig;
  const auto accepts = [&](cv::Size size) {
    const GstVideoInfo info = video_info(size);
    const Owned<GstCaps> caps(gst_video_info_to_caps(&info));
    return gst_pad_peer_query_accept_caps(rig.harness()->srcpad, caps.get()) != FALSE;
  };
  ck_assert(accepts({8, 8}) && accepts({8192, 8192}));
  ck_assert(!accepts({7, 8}) && !accepts({8, 7}) && !accepts({8193, 8}) && !accepts({8, 8193}));
}
GST_END_TEST

GST_START_TEST(passes_short_buffers_with_one_warning_and_goes_on) {
  const Still still;
  Rig rig;
  const unsigned maze = rig.show(still.picture()).number("maze-id");
  const GstVideoInfo info = video_info(still.shot.size);
  for (int i = 0; i < 3; ++i) {
    Owned<GstBuffer> buffer = to_buffer(still.picture(), info);
    if (__i__ == 1) {
      gst_buffer_add_video_meta(buffer.get(), GST_VIDEO_FRAME_FLAG_NONE, GST_VIDEO_FORMAT_I420,
                                info.width, info.height);
    }
    gst_buffer_set_size(buffer.get(), static_cast<gssize>(info.size) - 1);
    assert_state(rig.push(std::move(buffer), info), "searching");
  }
  ck_assert_int_eq(rig.messages(GST_MESSAGE_WARNING).size(), 1);
  const Output after = rig.show(still.picture());
  assert_solves(after, still);
  ck_assert_uint_eq(after.number("maze-id"), maze);
}
GST_END_TEST

int run() {
  return run_element_suite(
      "frames", {
                    ELEMENT_CASE(solves_and_draws_in_every_format_at_an_odd_size, kFormats.size()),
                    ELEMENT_CASE(draws_in_the_streams_colorimetry, 3),
                    ELEMENT_CASE(follows_the_video_metas_strides_and_leaves_the_padding, 4),
                    ELEMENT_CASE(works_inside_the_crop_rectangle),
                    ELEMENT_CASE(leaves_out_the_rows_that_a_decoder_adds),
                    ELEMENT_CASE(a_frame_that_is_drawn_on_is_no_longer_a_gap, 2),
                    ELEMENT_CASE(copies_a_shared_frame_only_to_draw_on_it, 3),
                    ELEMENT_CASE(draws_on_its_own_frame_without_a_copy),
                    ELEMENT_CASE(follows_new_caps_and_keeps_given_ends_in_place),
                    ELEMENT_CASE(measures_non_square_pixels_truly),
                    ELEMENT_CASE(refuses_sizes_past_the_limits_at_negotiation),
                    ELEMENT_CASE(passes_short_buffers_with_one_warning_and_goes_on, 2),
                });
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
