#include "command/observer.hpp"

#include <utility>

#include "command/seconds.hpp"
#include "common/scene_field.hpp"

namespace mazesolve::command {

Observer::Observer(Chain chain, bool keep_frame) : keep_frame_(keep_frame) {
  // Made from its type, as this needs no plugin.
  GstElement* sink = chain.add(GST_ELEMENT(g_object_new(
      GST_TYPE_APP_SINK, "sync", FALSE, "async", FALSE, "enable-last-sample", FALSE, nullptr)));
  GstAppSinkCallbacks callbacks{};
  callbacks.new_sample = on_frame;
  gst_app_sink_set_callbacks(GST_APP_SINK(sink), &callbacks, this, nullptr);
}

GstFlowReturn Observer::on_frame(GstAppSink* sink, gpointer observer) {
  auto& self = *static_cast<Observer*>(observer);
  Owned<GstSample> frame(gst_app_sink_pull_sample(sink));
  const GstStructure* result = frame ? maze_fields(gst_sample_get_buffer(frame.get())) : nullptr;
  if (result == nullptr) return GST_FLOW_OK;

  const std::scoped_lock lock(self.mutex_);
  Tally& tally = self.tally_;
  const bool solved_before = tally.solved > 0;
  ++tally.frames;
  tally.state = gst_structure_get_string(result, "state");
  tally.solved += tally.state == "solved";
  if (tally.state != "searching" && tally.state != "unclear") {
    tally.scene = scene_of(gst_sample_get_buffer(frame.get()));
  }
  if (const char* hint = gst_structure_get_string(result, "hint")) tally.hint = hint;
  GstClockTime time = GST_CLOCK_TIME_NONE;
  gst_structure_get_clock_time(result, "stream-time", &time);
  if (GST_CLOCK_TIME_IS_VALID(time)) tally.seconds = seconds_of(time);
  if (self.keep_frame_ && !solved_before) self.frame_ = std::move(frame);
  return GST_FLOW_OK;
}

Tally Observer::tally() const {
  const std::scoped_lock lock(mutex_);
  return tally_;
}

Owned<GstSample> Observer::take_frame() {
  const std::scoped_lock lock(mutex_);
  return std::move(frame_);
}

}  // namespace mazesolve::command
