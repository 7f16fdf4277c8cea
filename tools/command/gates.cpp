#include "command/gates.hpp"

#include <cmath>

namespace mazesolve::command {
namespace {

struct Timer {
  GstClockTime duration;
  std::atomic<bool>& timed_out;
  GstClockTime first = GST_CLOCK_TIME_NONE;
};

GstPadProbeReturn end_on_time(GstPad* pad, GstPadProbeInfo* info, gpointer data) {
  auto& timer = *static_cast<Timer*>(data);
  const GstClockTime time = GST_BUFFER_PTS(GST_PAD_PROBE_INFO_BUFFER(info));
  if (!GST_CLOCK_TIME_IS_VALID(time)) return GST_PAD_PROBE_OK;
  if (!GST_CLOCK_TIME_IS_VALID(timer.first)) timer.first = time;
  // Timestamps are rounded, and the frame that is due just at the end is one too many.
  if (time + GST_USECOND < timer.first + timer.duration) return GST_PAD_PROBE_OK;
  timer.timed_out = true;
  gst_pad_send_event(pad, gst_event_new_eos());
  return GST_PAD_PROBE_DROP;
}

}  // namespace

void Gates::add(GstPad* pad) {
  if (duration_) {
    const auto duration = static_cast<GstClockTime>(std::llround(*duration_ * GST_SECOND));
    gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, end_on_time, new Timer{duration, timed_out_},
                      [](gpointer timer) { delete static_cast<Timer*>(timer); });
  }
  const std::scoped_lock lock(mutex_);
  pads_.push_back(pad);
}

void Gates::close() {
  const std::scoped_lock lock(mutex_);
  for (GstPad* pad : pads_) {
    // Each on a thread of its own: one track may be held up until the muxer has the other's end.
    gst_element_call_async(
        GST_PAD_PARENT(pad),
        [](GstElement*, gpointer gate) { gst_pad_send_event(GST_PAD(gate), gst_event_new_eos()); },
        pad, nullptr);
  }
}

}  // namespace mazesolve::command
