// Decodes a picture file.
#pragma once

#include <gst/gst.h>

#include <string>

#include "common/owned.hpp"

namespace mazesolve::command {

/// An upright RGB frame, with white behind what was transparent. Throws std::runtime_error for a
/// damaged picture, and before decoding it for one outside the solver's size limits.
Owned<GstSample> load_picture(const std::string& path);

}  // namespace mazesolve::command
