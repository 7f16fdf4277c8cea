// One `mazesolve` element, fed a frame at a time. Include it last, as harness.hpp.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "simulate/camera.hpp"
#include "simulate/oracle.hpp"

// clang-format off
#include "harness.hpp"
// clang-format on

namespace mazesolve::test {

inline constexpr GstClockTime kFrameTime = GST_SECOND / 30;

/// `count` times the environment's MAZESOLVE_TEST_SCALE, which lengthens the open-ended tests.
int scaled(int count);

/// A maze lying still in front of the camera.
struct Still {
  explicit Still(const sim::MazeSpec& spec = {.cells = 8}, cv::Size size = {400, 300});

  [[nodiscard]] cv::Mat3b picture() const { return sim::Camera().film(sheet, shot); }
  [[nodiscard]] cv::Point2f in_frame(cv::Point2f sheet_point) const;
  /// The same, rounded and written as a property's value.
  [[nodiscard]] std::string property_at(cv::Point2f sheet_point) const;

  sim::Sheet sheet;
  sim::Shot shot;
};

inline cv::Mat3b blank(cv::Size size, const cv::Vec3b& color = {99, 99, 99}) {
  return {size, color};
}

GstVideoInfo video_info(cv::Size size, GstVideoFormat format = GST_VIDEO_FORMAT_I420);

/// Between BGR pictures and buffers, by GStreamer's own converter.
Owned<GstBuffer> to_buffer(const cv::Mat3b& picture, const GstVideoInfo& info);
cv::Mat3b to_picture(GstBuffer* buffer, const GstVideoInfo& info);
/// Into a buffer that exists, with whatever layout its video meta gives.
void fill(GstBuffer* buffer, const GstVideoInfo& info, const cv::Mat3b& picture);

/// A buffer that came out of the element.
struct Output {
  [[nodiscard]] const GstStructure* fields() const;
  [[nodiscard]] std::string state() const;
  [[nodiscard]] unsigned number(const char* name) const;
  [[nodiscard]] double real(const char* name) const;
  [[nodiscard]] cv::Point2f point(const char* name) const;
  [[nodiscard]] std::vector<Point> path() const { return points_of(fields(), "path"); }
  [[nodiscard]] cv::Mat3b picture() const { return to_picture(buffer.get(), info); }

  Owned<GstBuffer> buffer;
  GstVideoInfo info;
};

class Rig {
 public:
  /// `properties` as in a launch line.
  explicit Rig(const std::string& properties);
  Rig() : Rig("") {}
  ~Rig();

  [[nodiscard]] GstHarness* harness() const { return harness_.get(); }
  [[nodiscard]] GstElement* element() const { return harness_->element; }

  void set(const char* property, const std::string& value) const;
  [[nodiscard]] std::string get(const char* property) const;

  /// Stamps the buffer as the stream's next, and sends caps first if `info` is new.
  Output push(Owned<GstBuffer> buffer, const GstVideoInfo& info);
  /// Pushes `count` frames of the picture, and returns the last output.
  Output show(const cv::Mat3b& picture, int count = 1);
  /// As a seek does.
  void flush() const;
  /// Takes the messages of one type that were posted so far, and drops the others.
  std::vector<Owned<GstMessage>> messages(GstMessageType type = GST_MESSAGE_ELEMENT);

  void click(cv::Point2f point, int button = 1) const;
  void send_upstream(GstEvent* event) const { gst_harness_push_upstream_event(harness(), event); }

 private:
  Harness harness_;
  Owned<GstBus> bus_;
  Owned<GstCaps> caps_;
  GstClockTime time_ = 0;
};

void assert_state(const Output& output, const char* state);
/// That the path is right for the maze.
void assert_solves(const Output& output, const Still& still);

}  // namespace mazesolve::test
