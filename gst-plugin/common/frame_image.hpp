// GStreamer's video frames as the solver's images.
#pragma once

#include <gst/video/video.h>

#include "mazesolve/image.hpp"

namespace mazesolve {

/// The formats that `image_of` takes, as a list for caps.
#define MAZESOLVE_VIDEO_FORMATS                                                \
  "{ I420, YV12, NV12, NV21, Y42B, Y444, YUY2, UYVY, YVYU, BGRx, RGBx, xRGB, " \
  "xBGR, BGRA, RGBA, ARGB, ABGR, RGB, BGR, GRAY8 }"

/// Borrows the visible pixels of a mapped frame: those inside its crop meta, if it has one.
Image image_of(const GstVideoFrame& frame);

/// A buffer's pixels, mapped for as long as this lives.
class MappedFrame {
 public:
  /// Throws std::invalid_argument if the buffer does not hold the frame that `info` describes.
  MappedFrame(GstBuffer* buffer, const GstVideoInfo& info, GstMapFlags access);
  ~MappedFrame() { gst_video_frame_unmap(&frame_); }
  MappedFrame(const MappedFrame&) = delete;
  MappedFrame& operator=(const MappedFrame&) = delete;

  [[nodiscard]] Image image() const { return image_of(frame_); }

 private:
  GstVideoFrame frame_{};
};

}  // namespace mazesolve
