// Turns a video frame into the bytes of a picture file.
#pragma once

#include <gst/gst.h>

#include <string>

namespace mazesolve {

/// `format` is one that gdk-pixbuf writes, such as "png". Throws if that fails.
std::string encode_picture(GstSample* frame, const std::string& format);

}  // namespace mazesolve
