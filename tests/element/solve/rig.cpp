#include "rig.hpp"

#include <opencv2/core/utility.hpp>

#include "common/scene_field.hpp"

namespace mazesolve::test {
namespace {

void convert(GstBuffer* from, const GstVideoInfo& from_info, GstBuffer* to,
             const GstVideoInfo& to_info) {
  GstVideoFrame source;
  GstVideoFrame target;
  ck_assert(gst_video_frame_map(&source, &from_info, from, GST_MAP_READ));
  ck_assert(gst_video_frame_map(&target, &to_info, to, GST_MAP_WRITE));
  GstVideoConverter* converter = gst_video_converter_new(&from_info, &to_info, nullptr);
  gst_video_converter_frame(converter, &source, &target);
  gst_video_converter_free(converter);
  gst_video_frame_unmap(&target);
  gst_video_frame_unmap(&source);
}

/// A buffer over the picture's own pixels.
Owned<GstBuffer> borrow(const cv::Mat3b& picture) {
  const gsize size = picture.step * picture.rows;
  Owned<GstBuffer> buffer(
      gst_buffer_new_wrapped_full({}, picture.data, size, 0, size, nullptr, nullptr));
  gsize offsets[GST_VIDEO_MAX_PLANES] = {};
  int strides[GST_VIDEO_MAX_PLANES] = {static_cast<int>(picture.step)};
  gst_buffer_add_video_meta_full(buffer.get(), GST_VIDEO_FRAME_FLAG_NONE, GST_VIDEO_FORMAT_BGR,
                                 picture.cols, picture.rows, 1, offsets, strides);
  return buffer;
}

}  // namespace

int scaled(int count) {
  const char* scale = g_getenv("MAZESOLVE_TEST_SCALE");
  return scale ? count * std::stoi(scale) : count;
}

Still::Still(const sim::MazeSpec& spec, cv::Size size) : sheet(spec) {
  shot.size = size;
  shot.roll = 4;
  shot.tilt = 10;
}

cv::Point2f Still::in_frame(cv::Point2f sheet_point) const {
  return sim::Projection(sheet, shot).to_frame(sheet_point);
}

std::string Still::property_at(cv::Point2f sheet_point) const {
  const cv::Point point = in_frame(sheet_point);
  return cv::format("<%d,%d>", point.x, point.y);
}

GstVideoInfo video_info(cv::Size size, GstVideoFormat format) {
  GstVideoInfo info;
  ck_assert(gst_video_info_set_format(&info, format, size.width, size.height));
  info.fps_n = 30;
  return info;
}

void fill(GstBuffer* buffer, const GstVideoInfo& info, const cv::Mat3b& picture) {
  convert(borrow(picture).get(), video_info(picture.size(), GST_VIDEO_FORMAT_BGR), buffer, info);
}

Owned<GstBuffer> to_buffer(const cv::Mat3b& picture, const GstVideoInfo& info) {
  Owned<GstBuffer> buffer(gst_buffer_new_allocate(nullptr, info.size, nullptr));
  gst_buffer_memset(buffer.get(), 0, 0, info.size);
  fill(buffer.get(), info, picture);
  return buffer;
}

cv::Mat3b to_picture(GstBuffer* buffer, const GstVideoInfo& info) {
  cv::Mat3b picture(info.height, info.width);
  convert(buffer, info, borrow(picture).get(), video_info(picture.size(), GST_VIDEO_FORMAT_BGR));
  return picture;
}

const GstStructure* Output::fields() const {
  const GstStructure* fields = maze_fields(buffer.get());
  ck_assert_msg(fields, "the buffer has no meta");
  return fields;
}

std::string Output::state() const {
  return gst_structure_get_string(fields(), "state");
}

unsigned Output::number(const char* name) const {
  unsigned value = 0;
  ck_assert_msg(gst_structure_get_uint(fields(), name, &value), "no %s", name);
  return value;
}

double Output::real(const char* name) const {
  double value = 0;
  ck_assert_msg(gst_structure_get_double(fields(), name, &value), "no %s", name);
  return value;
}

cv::Point2f Output::point(const char* name) const {
  const std::vector<double> pair = doubles_of(fields(), name);
  ck_assert_msg(pair.size() == 2, "no %s", name);
  return cv::Point2d(pair[0], pair[1]);
}

Rig::Rig(const std::string& properties) : bus_(gst_bus_new()) {
  const Owned<GstElement> made(GST_ELEMENT(
      gst_object_ref_sink(gst_parse_launch(("mazesolve " + properties).c_str(), nullptr))));
  gst_element_set_bus(made.get(), bus_.get());
  harness_.reset(gst_harness_new_with_element(made.get(), "sink", "src"));
  gst_harness_set_live(harness(), FALSE);
}

Rig::~Rig() {
  gst_element_set_bus(element(), nullptr);
  gst_bus_set_flushing(bus_.get(), TRUE);  // its messages hold the element
}

void Rig::set(const char* property, const std::string& value) const {
  gst_util_set_object_arg(G_OBJECT(element()), property, value.c_str());
}

std::string Rig::get(const char* property) const {
  GValue value = G_VALUE_INIT;
  g_object_get_property(G_OBJECT(element()), property, &value);
  const Owned<gchar> text(gst_value_serialize(&value));
  g_value_unset(&value);
  return text.get();
}

Output Rig::push(Owned<GstBuffer> buffer, const GstVideoInfo& info) {
  Owned<GstCaps> caps(gst_video_info_to_caps(&info));
  if (!caps_ || !gst_caps_is_equal(caps_.get(), caps.get())) {
    caps_ = std::move(caps);
    if (gst_pad_has_current_caps(harness_->srcpad)) {
      gst_harness_push_event(harness(), gst_event_new_caps(caps_.get()));
    } else {
      gst_harness_set_src_caps(harness(), gst_caps_ref(caps_.get()));
    }
  }
  GST_BUFFER_PTS(buffer.get()) = time_;
  GST_BUFFER_DURATION(buffer.get()) = kFrameTime;
  time_ += kFrameTime;
  ck_assert_int_eq(gst_harness_push(harness(), buffer.release()), GST_FLOW_OK);
  Owned<GstBuffer> output(gst_harness_try_pull(harness()));
  ck_assert_msg(output != nullptr, "the frame was dropped");
  return {std::move(output), info};
}

Output Rig::show(const cv::Mat3b& picture, int count) {
  const GstVideoInfo info = video_info(picture.size());
  const Owned<GstBuffer> frame = to_buffer(picture, info);
  Output output;
  for (int i = 0; i < count; ++i)
    output = push(Owned<GstBuffer>(gst_buffer_copy(frame.get())), info);
  return output;
}

void Rig::flush() const {
  GstSegment segment;
  gst_segment_init(&segment, GST_FORMAT_TIME);
  ck_assert(gst_harness_push_event(harness(), gst_event_new_flush_start()));
  ck_assert(gst_harness_push_event(harness(), gst_event_new_flush_stop(TRUE)));
  ck_assert(gst_harness_push_event(harness(), gst_event_new_segment(&segment)));
}

std::vector<Owned<GstMessage>> Rig::messages(GstMessageType type) {
  std::vector<Owned<GstMessage>> found;
  while (GstMessage* message = gst_bus_pop_filtered(bus_.get(), type)) found.emplace_back(message);
  return found;
}

void Rig::click(cv::Point2f point, int button) const {
  send_upstream(gst_navigation_event_new_mouse_button_press(button, point.x, point.y, {}));
  send_upstream(gst_navigation_event_new_mouse_button_release(button, point.x, point.y, {}));
}

void assert_state(const Output& output, const char* state) {
  const std::string found = output.state();
  ck_assert_str_eq(found.c_str(), state);
}

void assert_solves(const Output& output, const Still& still) {
  assert_state(output, "solved");
  const sim::Verdict verdict = sim::check_path(still.sheet, still.shot, output.path());
  ck_assert_msg(verdict == sim::Verdict::kRight, "%s in %s", sim::name(verdict).data(),
                GST_VIDEO_INFO_NAME(&output.info));
}

}  // namespace mazesolve::test
