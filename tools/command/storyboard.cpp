#include "command/storyboard.hpp"

#include <algorithm>
#include <cmath>

#include "command/seconds.hpp"
#include "common/scene_field.hpp"
#include "draw/scene.hpp"

namespace mazesolve::command {
namespace {

constexpr double kAfterSearch = 5;     // seconds
constexpr double kGrowingShare = 0.6;  // of those, or of a shorter time that is left

void watch(GstElement* element, const char* pad_name, GstPadProbeCallback callback, gpointer data) {
  g_autoptr(GstPad) pad = gst_element_get_static_pad(element, pad_name);
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, callback, data, nullptr);
}

}  // namespace

Storyboard::Storyboard(GstElement* solver, std::optional<double> duration)
    : solver_(solver), duration_(duration) {
  g_object_get(solver, "path-progress", &last_progress_, "search-speed", &search_speed_, nullptr);
  watch(solver, "sink", before_frame, this);
  watch(solver, "src", after_frame, this);
}

double Storyboard::length() const {
  return duration_.value_or(search_end_ + kAfterSearch);
}

GstPadProbeReturn Storyboard::before_frame(GstPad* pad, GstPadProbeInfo* info,
                                           gpointer storyboard) {
  const auto& self = *static_cast<Storyboard*>(storyboard);
  const GstBuffer* frame = GST_PAD_PROBE_INFO_BUFFER(info);
  // Timestamps are rounded, and the frame that is due just at the end is one too many.
  if (!self.duration_ && seconds_of(frame->pts + GST_USECOND) >= self.length()) {
    gst_pad_send_event(pad, gst_event_new_eos());
    return GST_PAD_PROBE_DROP;
  }
  const double since_search = seconds_of(frame->pts + frame->duration) - self.search_end_;
  const double growing = kGrowingShare * std::min(kAfterSearch, self.length() - self.search_end_);
  const double grown = growing > 0 ? std::clamp(since_search / growing, 0.0, 1.0) : 0;
  g_object_set(self.solver_, "path-progress", grown * self.last_progress_, nullptr);
  return GST_PAD_PROBE_OK;
}

GstPadProbeReturn Storyboard::after_frame(GstPad* /*pad*/, GstPadProbeInfo* info,
                                          gpointer storyboard) {
  auto& self = *static_cast<Storyboard*>(storyboard);
  GstBuffer* frame = GST_PAD_PROBE_INFO_BUFFER(info);
  const std::shared_ptr<const Scene> scene = scene_of(frame);
  const int steps_left = scene && scene->trace ? scene->trace->steps - scene->revealed_steps : 0;
  self.searching_ = steps_left > 0;
  // A search that waits to be stepped would never end.
  if (self.searching_ && self.search_speed_ > 0) {
    const double frames_left = std::ceil(1.0 * steps_left / self.search_speed_);
    self.search_end_ = seconds_of(frame->pts) + frames_left * seconds_of(frame->duration);
  }
  return GST_PAD_PROBE_OK;
}

}  // namespace mazesolve::command
