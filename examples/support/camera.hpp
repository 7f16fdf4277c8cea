// A V4L2 camera, raw or MJPEG, as the head of a pipeline.
#pragma once

#include <gst/gst.h>

#include <optional>
#include <string>

#include "support/chain.hpp"
#include "support/option_values.hpp"

namespace mazesolve {

struct CameraMode {
  std::optional<FrameSize> size;  ///< unset: the nearest to 1280x720 that the camera has
  std::optional<double> fps;      ///< unset: the camera's choice
};

/// The `encodings`, which are caps, in that mode. The caller owns them.
GstCaps* caps_for(const CameraMode& mode, const char* encodings);

/// Leaves `chain` at an element that gives raw video. The pipeline can be stopped and restarted.
void add_camera(Chain& chain, const std::string& device, const CameraMode& mode);

/// Sets the `framerate` field of all of `caps`.
void set_frame_rate(GstCaps* caps, double fps);

}  // namespace mazesolve
