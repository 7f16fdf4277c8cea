// Helpers for gst-check tests. Include it last: Check's `fail` macro breaks the standard streams.
#pragma once

#include <gst/video/video.h>

#include <array>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "common/frame_image.hpp"
#include "common/owned.hpp"
#include "mazesolve/image.hpp"

// clang-format off
#include <gst/check/gstcheck.h>
#include <gst/check/gstharness.h>
// clang-format on

#undef fail

namespace mazesolve::test {

/// Every format that the elements promise.
inline constexpr std::array kFormats{
    GST_VIDEO_FORMAT_I420, GST_VIDEO_FORMAT_YV12,  GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_NV21,
    GST_VIDEO_FORMAT_Y42B, GST_VIDEO_FORMAT_Y444,  GST_VIDEO_FORMAT_YUY2, GST_VIDEO_FORMAT_UYVY,
    GST_VIDEO_FORMAT_YVYU, GST_VIDEO_FORMAT_GRAY8, GST_VIDEO_FORMAT_RGB,  GST_VIDEO_FORMAT_BGR,
    GST_VIDEO_FORMAT_RGBx, GST_VIDEO_FORMAT_BGRx,  GST_VIDEO_FORMAT_xRGB, GST_VIDEO_FORMAT_xBGR,
    GST_VIDEO_FORMAT_RGBA, GST_VIDEO_FORMAT_BGRA,  GST_VIDEO_FORMAT_ARGB, GST_VIDEO_FORMAT_ABGR};

/// A `GST_START_TEST` that runs `repeats` times, with `__i__` counting from 0.
struct ElementCase {
  TFun test;
  const char* name;
  int repeats = 1;
};
#define ELEMENT_CASE(body, ...)  \
  mazesolve::test::ElementCase { \
    body, #body, __VA_ARGS__     \
  }

/// Starts GStreamer and runs the cases; returns the exit status for `main`.
int run_element_suite(const char* name, std::initializer_list<ElementCase> cases);

struct Teardown {
  void operator()(GstHarness* harness) const { gst_harness_teardown(harness); }
};
using Harness = std::unique_ptr<GstHarness, Teardown>;

/// A launch line, stopped when this goes out of scope.
class Pipeline {
 public:
  explicit Pipeline(const std::string& description);
  ~Pipeline();

  [[nodiscard]] GstElement* get() const { return pipeline_.get(); }
  [[nodiscard]] Owned<GstElement> element(const char* name) const;

  /// Plays until the stream ends. Returns the error that ended it, or nothing.
  std::string run();
  /// The `mazesolve` messages that `run` has seen.
  [[nodiscard]] const std::vector<Owned<GstStructure>>& results() const { return results_; }

 private:
  Owned<GstElement> pipeline_;
  std::vector<Owned<GstStructure>> results_;
};

GstVideoInfo info_of(const GstCaps* caps);

/// A buffer's pixels, mapped for as long as this lives.
struct Frame : MappedFrame {
  Frame(GstBuffer* buffer, const GstCaps* caps, GstMapFlags access = GST_MAP_READ)
      : MappedFrame(buffer, info_of(caps), access) {}
};

/// A copy of the buffer's bytes.
std::vector<guint8> bytes_of(GstBuffer* buffer);

/// An array field of doubles; empty if the field is missing.
std::vector<double> doubles_of(const GstStructure* fields, const char* name);
/// The same, taken in pairs.
std::vector<Point> points_of(const GstStructure* fields, const char* name);

}  // namespace mazesolve::test
