// Where each frame stands in time: how long after the one before, and whether it is late.
#pragma once

#include <gst/video/gstvideofilter.h>

#include <atomic>

#include "mazesolve/mazesolve.hpp"

namespace mazesolve {

class FrameClock {
 public:
  explicit FrameClock(GstVideoFilter* filter) : filter_(filter) {}

  /// Only a live stream is ever late, so a file's results do not depend on the clock.
  Timing timing_of(GstBuffer* buffer);
  /// The next frame begins a stream.
  void restart();
  /// The pipeline's latency has been set. Any thread may call this.
  void set_pipeline_latency(GstClockTime latency);

 private:
  [[nodiscard]] GstClockTime duration_of(GstBuffer* buffer) const;
  void ask_upstream();
  [[nodiscard]] bool is_overdue(GstClockTime timestamp, GstClockTime duration) const;

  GstVideoFilter* filter_;
  GstClockTime previous_timestamp_ = GST_CLOCK_TIME_NONE;
  bool live_ = false;
  GstClockTime upstream_latency_ = 0;
  std::atomic<GstClockTime> pipeline_latency_ = 0;
  std::atomic<bool> must_ask_upstream_ = true;
};

}  // namespace mazesolve
