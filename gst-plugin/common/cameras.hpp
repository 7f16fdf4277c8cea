// The cameras that are plugged in, and the mode to use one in.
#pragma once

#include <gst/gst.h>

#include <string>
#include <vector>

#include "common/owned.hpp"

namespace mazesolve {

/// The mode that suits mazes best among those `offered`, or null if none is raw video or JPEG. Of
/// `wanted`, only the sizes and frame rates count.
Owned<GstCaps> choose_mode(const GstCaps* offered, const GstCaps* wanted = nullptr);

struct Camera {
  std::string id;  ///< "camera:0" for the first, and so on
  std::string name;
  std::string path;  ///< empty for one that is not a V4L2 device
  Owned<GstDevice> device;
  Owned<GstCaps> modes;
  Owned<GstCaps> best_mode;
};

/// Those that have a usable mode. Grey ones, such as a laptop's infrared camera, come last.
std::vector<Camera> find_cameras();

/// Whether `name` is "camera" or "camera:N", rather than a path.
bool is_camera_id(const std::string& name);

}  // namespace mazesolve
