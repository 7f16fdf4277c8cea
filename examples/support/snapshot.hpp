// Turns a video frame into the bytes of a picture file.
#pragma once

#include <gst/gst.h>

#include <string>

namespace mazesolve {

/// `format` is one that gdk-pixbuf writes, such as "png". Throws std::runtime_error.
std::string encode_picture(GstSample* frame, const std::string& format);

}  // namespace mazesolve
