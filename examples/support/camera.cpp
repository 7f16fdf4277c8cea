#include "support/camera.hpp"

namespace mazesolve {
namespace {

// Left to itself, v4l2src picks the largest raw mode, however slow that is.
constexpr FrameSize kPreferredSize{1280, 720};
// JPEG comes first: over USB 2, only it reaches 30 frames a second at that size.
constexpr const char* kEncodings = "image/jpeg; video/x-raw";

void link_decoded(GstElement* /*decoder*/, GstPad* pad, GstElement* next) {
  g_autoptr(GstPad) sink = gst_element_get_static_pad(next, "sink");
  gst_pad_link(pad, sink);
}

}  // namespace

GstCaps* caps_for(const CameraMode& mode, const char* encodings) {
  const FrameSize size = mode.size.value_or(kPreferredSize);
  GstCaps* caps = gst_caps_from_string(encodings);
  gst_caps_set_simple(caps, "width", G_TYPE_INT, size.width, "height", G_TYPE_INT, size.height,
                      nullptr);
  // v4l2src takes the first structure as a wish, and finds the nearest among the others.
  if (!mode.size) gst_caps_append(caps, gst_caps_from_string(encodings));
  if (mode.fps) set_frame_rate(caps, *mode.fps);
  return caps;
}

void add_camera(Chain& chain, const std::string& device, const CameraMode& mode) {
  g_object_set(chain.add("v4l2src"), "device", device.c_str(), nullptr);
  chain.add_caps(caps_for(mode, kEncodings));
  GstElement* decoder = chain.add("decodebin");
  chain.leave_gap();
  g_signal_connect(decoder, "pad-added", G_CALLBACK(link_decoded), chain.add("videoconvert"));
}

void set_frame_rate(GstCaps* caps, double fps) {
  int numerator = 0;
  int denominator = 1;
  gst_util_double_to_fraction(fps, &numerator, &denominator);
  gst_caps_set_simple(caps, "framerate", GST_TYPE_FRACTION, numerator, denominator, nullptr);
}

}  // namespace mazesolve
