#include "solve/frame_clock.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/owned.hpp"

namespace mazesolve {
namespace {

constexpr GstClockTime kUsualDuration = GST_SECOND / 30;  // of frames with no rate or duration

}  // namespace

Timing FrameClock::timing_of(GstBuffer* buffer) {
  const GstClockTime timestamp = GST_BUFFER_PTS(buffer);
  const GstClockTime duration = duration_of(buffer);
  const bool first = !GST_CLOCK_TIME_IS_VALID(previous_timestamp_);
  // Timestamps fall in reverse playback.
  const GstClockTime elapsed = !first && GST_CLOCK_TIME_IS_VALID(timestamp)
                                   ? std::abs(GST_CLOCK_DIFF(previous_timestamp_, timestamp))
                                   : duration;
  previous_timestamp_ = timestamp;

  if (must_ask_upstream_.exchange(false)) ask_upstream();
  const bool late = live_ && !first && is_overdue(timestamp, duration);
  return {.elapsed = static_cast<double>(elapsed) / GST_SECOND, .late = late};
}

void FrameClock::restart() {
  previous_timestamp_ = GST_CLOCK_TIME_NONE;
  must_ask_upstream_ = true;
}

void FrameClock::set_pipeline_latency(GstClockTime latency) {
  pipeline_latency_ = latency;
  must_ask_upstream_ = true;
}

GstClockTime FrameClock::duration_of(GstBuffer* buffer) const {
  if (GST_BUFFER_DURATION_IS_VALID(buffer)) return GST_BUFFER_DURATION(buffer);
  const GstVideoInfo& info = filter_->in_info;
  return info.fps_n > 0 ? gst_util_uint64_scale_int(GST_SECOND, info.fps_d, info.fps_n)
                        : kUsualDuration;
}

void FrameClock::ask_upstream() {
  const Owned<GstQuery> query(gst_query_new_latency());
  gboolean live = FALSE;
  if (gst_pad_peer_query(GST_BASE_TRANSFORM_SINK_PAD(filter_), query.get())) {
    gst_query_parse_latency(query.get(), &live, &upstream_latency_, nullptr);
  }
  live_ = live;
}

/// Whether the next frame is due already. The clock is read here, since a recording's sink sends
/// no QoS events.
bool FrameClock::is_overdue(GstClockTime timestamp, GstClockTime duration) const {
  const GstSegment& segment = GST_BASE_TRANSFORM(filter_)->segment;
  if (segment.format != GST_FORMAT_TIME) return false;
  const GstClockTime taken = gst_segment_to_running_time(&segment, GST_FORMAT_TIME, timestamp);
  const GstClockTime now = gst_element_get_current_running_time(GST_ELEMENT(filter_));
  return GST_CLOCK_TIME_IS_VALID(taken) && GST_CLOCK_TIME_IS_VALID(now) &&
         now > taken + std::max(upstream_latency_, pipeline_latency_.load()) + duration;
}

}  // namespace mazesolve
