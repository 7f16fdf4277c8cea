// Counts a source's frames through seeks and changes of rate.
#pragma once

#include <gst/gst.h>

#include <optional>

namespace mazesolve::testsrc {

class Timeline {
 public:
  struct Slot {
    guint64 number;
    GstClockTime time;
    GstClockTime duration;  ///< none for a still picture
    double moment;          ///< the time, in frames at `sim::kClipRate`
  };

  /// Time runs on at the new rate. A rate of 0 gives one still picture.
  void set_rate(int frames, int seconds);
  /// The next frame is the one that shows `time`; in reverse, the one that ends there.
  void seek(GstClockTime time, bool reverse);
  /// Nothing once a still picture has been given, or reverse play has reached the start.
  std::optional<Slot> next();

  /// How long `count` frames last; none before the rate is known, and for a still picture.
  [[nodiscard]] GstClockTime duration_of(guint64 count) const;

 private:
  int frames_ = 0;  ///< the rate's numerator
  int seconds_ = 1;
  GstClockTime origin_ = 0;    ///< when the rate began
  guint64 origin_number_ = 0;  ///< of the frame at `origin_`
  gint64 count_ = 0;           ///< frames from there to the next one
  bool reverse_ = false;
};

}  // namespace mazesolve::testsrc
