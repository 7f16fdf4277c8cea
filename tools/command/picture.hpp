// Decodes a picture file.
#pragma once

#include <gst/gst.h>

#include <string>

#include "common/owned.hpp"

namespace mazesolve::command {

/// An upright RGB frame, with white behind what was transparent. It is `halved` if that brings it
/// within the solver's size limits. Throws std::runtime_error for a damaged picture, and before
/// decoding it for one of any other size outside them.
Owned<GstSample> load_picture(const std::string& path, bool* halved = nullptr);

}  // namespace mazesolve::command
