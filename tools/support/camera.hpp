// A camera as the head of a pipeline.
#pragma once

#include <gst/gst.h>

#include <optional>
#include <string>

#include "support/chain.hpp"
#include "support/option_values.hpp"

namespace mazesolve {

/// What is unset is left to the source.
struct CameraMode {
  std::optional<FrameSize> size;
  std::optional<double> fps;
};

/// Raw video in that mode. The caller owns the caps.
GstCaps* caps_for(const CameraMode& mode);

/// `device` is as `mazecamerasrc` takes it. The pipeline can be stopped and restarted.
void add_camera(Chain& chain, const std::string& device, const CameraMode& mode);

}  // namespace mazesolve
