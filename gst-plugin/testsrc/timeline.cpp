#include "testsrc/timeline.hpp"

#include "simulate/clip.hpp"

namespace mazesolve::testsrc {

void Timeline::set_rate(int frames, int seconds) {
  if (frames == frames_ && seconds == seconds_) return;
  const bool begun = frames_ > 0 && count_ > 0;
  if (begun) {
    origin_ += duration_of(count_);
    origin_number_ += count_;
  }
  frames_ = frames;
  seconds_ = seconds;
  count_ = 0;
  if (reverse_ || origin_number_ == 0) seek(origin_, reverse_);
}

void Timeline::seek(GstClockTime time, bool reverse) {
  reverse_ = reverse;
  origin_number_ = 0;
  origin_ = frames_ > 0 ? 0 : time;
  // Timestamps are rounded down, so a frame begins within the nanosecond after its own.
  const guint64 period = GST_SECOND * seconds_;
  const guint64 begun = gst_util_uint64_scale_ceil(reverse ? time : time + 1, frames_, period);
  count_ = frames_ > 0 ? static_cast<gint64>(begun) - 1 : 0;
}

std::optional<Timeline::Slot> Timeline::next() {
  if (frames_ > 0 ? count_ < 0 : count_ != 0) return {};
  Slot slot{origin_number_ + count_, origin_, GST_CLOCK_TIME_NONE,
            sim::kClipRate * static_cast<double>(origin_) / GST_SECOND};
  if (frames_ > 0) {
    slot.time += duration_of(count_);
    slot.duration = duration_of(count_ + 1) - duration_of(count_);
    slot.moment += sim::kClipRate * static_cast<double>(count_) * seconds_ / frames_;
  }
  count_ += reverse_ ? -1 : 1;
  return slot;
}

GstClockTime Timeline::duration_of(guint64 count) const {
  if (frames_ == 0) return GST_CLOCK_TIME_NONE;
  return gst_util_uint64_scale(count, GST_SECOND * seconds_, frames_);
}

}  // namespace mazesolve::testsrc
