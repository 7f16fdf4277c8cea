// Tells JPEG data that was cut short.
#pragma once

#include <gst/gst.h>

#include <string_view>

namespace mazesolve {

/// Where the segments before the first scan end. It may be past the end of `jpeg`.
std::size_t jpeg_scan_start(std::string_view jpeg);

/// Drops the MJPEG frames at `pad` that lack part of their header, as webcams send in poor light.
/// One such frame ends the stream in jpegdec, and jpegparse joins it to the next and fails too.
void drop_cut_jpeg_frames(GstPad* pad);

}  // namespace mazesolve
