#include "command/network_camera.hpp"

namespace mazesolve::command {
namespace {

gboolean is_media(GstElement* /*rtspsrc*/, guint /*index*/, GstCaps* caps, gpointer /*unused*/) {
  const char* media = gst_structure_get_string(gst_caps_get_structure(caps, 0), "media");
  return g_strcmp0(media, "application") != 0;
}

/// A muxer and `--duration` need times, and the stream has none.
GstPadProbeReturn stamp(GstPad* /*pad*/, GstPadProbeInfo* info, gpointer first_arrival) {
  const GstClockTime now = gst_util_get_timestamp();
  auto& first = *static_cast<GstClockTime*>(first_arrival);
  if (!GST_CLOCK_TIME_IS_VALID(first)) first = now;
  GstBuffer* frame = gst_buffer_make_writable(GST_PAD_PROBE_INFO_BUFFER(info));
  frame->pts = frame->dts = now - first;
  info->data = frame;
  return GST_PAD_PROBE_OK;
}

void on_track(GstElement* /*demuxer*/, GstPad* pad, gpointer /*unused*/) {
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, stamp, new GstClockTime(GST_CLOCK_TIME_NONE),
                    [](gpointer first) { delete static_cast<GstClockTime*>(first); });
}

}  // namespace

void select_media_tracks(GstElement* rtspsrc) {
  g_signal_connect(rtspsrc, "select-stream", G_CALLBACK(is_media), nullptr);
}

void stream_as_it_arrives(GstElement* multipartdemux) {
  // Otherwise decodebin waits for more tracks until its queue is full.
  g_object_set(multipartdemux, "single-stream", TRUE, nullptr);
  g_signal_connect(multipartdemux, "pad-added", G_CALLBACK(on_track), nullptr);
}

}  // namespace mazesolve::command
