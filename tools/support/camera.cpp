#include "support/camera.hpp"

namespace mazesolve {

GstCaps* caps_for(const CameraMode& mode) {
  GstCaps* caps = gst_caps_new_empty_simple("video/x-raw");
  if (mode.size) {
    gst_caps_set_simple(caps, "width", G_TYPE_INT, mode.size->width, "height", G_TYPE_INT,
                        mode.size->height, nullptr);
  }
  if (mode.fps) {
    int numerator = 0;
    int denominator = 1;
    gst_util_double_to_fraction(*mode.fps, &numerator, &denominator);
    gst_caps_set_simple(caps, "framerate", GST_TYPE_FRACTION, numerator, denominator, nullptr);
  }
  return caps;
}

void add_camera(Chain& chain, const std::string& device, const CameraMode& mode) {
  g_object_set(chain.add("mazecamerasrc"), "device", device.c_str(), nullptr);
  chain.add_caps(caps_for(mode));
}

}  // namespace mazesolve
