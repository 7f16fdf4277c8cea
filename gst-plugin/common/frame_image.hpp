// GStreamer's video frames as the solver's images.
#pragma once

#include <gst/video/video.h>

#include "common/owned.hpp"
#include "mazesolve/image.hpp"

namespace mazesolve {

/// The video that `MappedFrame` takes, with sides from `least_side` to the solver's limit.
Owned<GstCaps> video_caps(int least_side);

/// A buffer's pixels, mapped for as long as this lives.
class MappedFrame {
 public:
  /// Throws std::invalid_argument if the buffer does not hold the frame that `info` describes.
  MappedFrame(GstBuffer* buffer, const GstVideoInfo& info, GstMapFlags access);
  explicit MappedFrame(GstSample* sample, GstMapFlags access = GST_MAP_READ);
  ~MappedFrame() { gst_video_frame_unmap(&frame_); }
  MappedFrame(const MappedFrame&) = delete;
  MappedFrame& operator=(const MappedFrame&) = delete;

  /// Borrows the visible pixels: those inside the crop meta, or else as many as the caps say.
  [[nodiscard]] Image image() const;
  [[nodiscard]] const GstVideoFrame& planes() const { return frame_; }
  [[nodiscard]] const GstVideoRectangle& visible() const { return visible_; }

 private:
  GstVideoFrame frame_{};
  GstVideoRectangle visible_{};
};

}  // namespace mazesolve
