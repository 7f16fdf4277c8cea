#include "command/source.hpp"

#include <gst/app/gstappsrc.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "command/bus_faults.hpp"
#include "command/document.hpp"
#include "command/mp4_header.hpp"
#include "command/network_camera.hpp"
#include "command/seconds.hpp"
#include "common/jpeg.hpp"
#include "mazesolve/image.hpp"
#include "support/camera.hpp"

namespace mazesolve::command {
namespace {

constexpr double kPictureFps = 30;  // as a camera, so that a search plays at its usual speed
// Some containers only estimate their length, and a last frame may have no duration.
constexpr double kLengthSlackShare = 0.1;
constexpr double kLengthSlackSeconds = 0.5;

std::string_view media_type(const GstCaps* caps) {
  if (caps == nullptr || gst_caps_get_size(caps) == 0) return "";
  return gst_structure_get_name(gst_caps_get_structure(caps, 0));
}

void add_picture(Chain& chain, const Input& input, const Options& options) {
  const Document document(input, options);
  const Owned<GstSample> picture = document.frame_of(document.only_page());
  // Made from its type, as this needs no plugin.
  auto* source = GST_APP_SRC(
      chain.add(GST_ELEMENT(g_object_new(GST_TYPE_APP_SRC, "format", GST_FORMAT_TIME, "caps",
                                         gst_sample_get_caps(picture.get()), nullptr))));
  gst_app_src_push_buffer(source, gst_buffer_ref(gst_sample_get_buffer(picture.get())));
  gst_app_src_end_of_stream(source);
}

void add_scaler(Chain& chain, FrameSize size) {
  chain.add("videoscale", {{"method", "lanczos"}, {"qos", "false"}});
  chain.add_caps(gst_caps_new_simple("video/x-raw", "width", G_TYPE_INT, size.width, "height",
                                     G_TYPE_INT, size.height, "pixel-aspect-ratio",
                                     GST_TYPE_FRACTION, 1, 1, nullptr));
}

void add_rate(Chain& chain, const char* factory, double fps) {
  chain.add(factory);
  chain.add_caps(caps_for({.size = {}, .fps = fps}));
}

void check_video_size(const GstCaps* caps) {
  FrameSize size;
  if (gst_structure_get(gst_caps_get_structure(caps, 0), "width", G_TYPE_INT, &size.width, "height",
                        G_TYPE_INT, &size.height, nullptr)) {
    check_size(size);
  }
}

// In a slide show, gaps overtake the frames that the decoder still holds. A window would wait them
// out, and the encoders mishandle them.
GstPadProbeReturn drop_gaps(GstPad* /*pad*/, GstPadProbeInfo* info, gpointer /*unused*/) {
  return GST_EVENT_TYPE(info->data) == GST_EVENT_GAP ? GST_PAD_PROBE_DROP : GST_PAD_PROBE_OK;
}

// Tracks of other kinds, such as a phone's motion data, are of no use to us.
void on_unknown_type(GstElement* decoder, GstPad* pad, GstCaps* caps, gpointer /*unused*/) {
  const std::string type(media_type(caps));
  const bool is_whole_input = g_str_equal(GST_OBJECT_NAME(GST_OBJECT_PARENT(pad)), "typefind");
  if (type.starts_with("audio/") || type.starts_with("video/")) {
    post_fault(decoder, "no GStreamer decoder for " + type + " is installed");
  } else if (is_whole_input) {
    post_fault(decoder, "it is " + type + ", and not a picture or a video that can be read");
  }
}

bool is_stopped_without_tracks(GstElement* element) {
  g_autoptr(GstPad) input = gst_element_get_static_pad(element, "sink");
  return input && element->numsrcpads == 0 && gst_pad_get_task_state(input) == GST_TASK_PAUSED;
}

}  // namespace

Source::Source(Chain& chain, const Input& input, const Options& options, bool moving,
               SoundHandler on_sound)
    : on_sound_(std::move(on_sound)) {
  switch (input.kind) {
    case Input::Kind::kCamera:
      add_camera(chain, input.name, {options.size, options.fps});
      break;
    case Input::Kind::kPicture:
      add_picture(chain, input, options);
      if (moving) add_rate(chain, "imagefreeze", options.fps.value_or(kPictureFps));
      return;
    case Input::Kind::kVideo:
      add_decoder(chain, input);
      if (options.fps) add_rate(chain, "videorate", *options.fps);
      chain.add("videoflip", {{"video-direction", "auto"}, {"qos", "false"}});
      if (options.size) add_scaler(chain, *options.size);
      break;
  }
  if (options.mirror) chain.add("videoflip", {{"video-direction", "horiz"}, {"qos", "false"}});
}

void Source::add_decoder(Chain& chain, const Input& input) {
  rule_out("v4l2jpegdec");  // a Raspberry Pi's, which gives nothing for some cameras
  decoder_ = chain.add("uridecodebin");
  g_object_set(decoder_, "uri", input.uri.c_str(), nullptr);
  g_signal_connect(decoder_, "deep-element-added", G_CALLBACK(on_element), this);
  g_signal_connect(decoder_, "autoplug-continue", G_CALLBACK(should_decode), this);
  g_signal_connect(decoder_, "pad-added", G_CALLBACK(on_pad), this);
  g_signal_connect(decoder_, "unknown-type", G_CALLBACK(on_unknown_type), nullptr);
  g_signal_connect(decoder_, "no-more-pads", G_CALLBACK(on_no_more_pads), this);
  chain.leave_gap();
  video_entry_ = GST_PAD(chain.add("videoconvert", {{"qos", "false"}})->sinkpads->data);
  gst_pad_add_probe(video_entry_, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, drop_gaps, nullptr, nullptr);
}

void Source::on_element(GstBin* /*decoder*/, GstBin* /*parent*/, GstElement* element,
                        Source* self) {
  const GstElementFactory* factory = gst_element_get_factory(element);
  const std::string_view name = factory != nullptr ? GST_OBJECT_NAME(factory) : "";
  if (name == "qtdemux") hide_movie_duration(element, self->movie_duration_);
  if (name == "jpegdec" || name == "jpegparse")
    drop_cut_jpeg_frames(GST_PAD(element->sinkpads->data));
  if (name == "rtspsrc") select_media_tracks(element);
  if (name == "multipartdemux") {
    stream_as_it_arrives(element);
    self->sets_own_pace_ = true;
  }
}

gboolean Source::should_decode(GstElement* decoder, GstPad* /*pad*/, GstCaps* caps, Source* self) {
  const std::string_view type = media_type(caps);
  if (type.starts_with("audio/")) return self->on_sound_ != nullptr;
  return !type.starts_with("video/") || reporting_to(decoder, [&] { check_video_size(caps); });
}

void Source::on_pad(GstElement* decoder, GstPad* pad, Source* self) {
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, note_time, self, nullptr);
  g_autoptr(GstCaps) caps = gst_pad_query_caps(pad, nullptr);
  const std::string_view type = media_type(caps);
  if (type == "video/x-raw" && !gst_pad_is_linked(self->video_entry_)) {
    gst_pad_link(pad, self->video_entry_);
  } else if (type == "audio/x-raw" && self->on_sound_) {
    reporting_to(decoder, [&] { self->on_sound_(pad); });
  }
}

void Source::on_no_more_pads(GstElement* decoder, Source* self) {
  if (!gst_pad_is_linked(self->video_entry_)) post_fault(decoder, "it holds no picture or video");
}

GstPadProbeReturn Source::note_time(GstPad* /*pad*/, GstPadProbeInfo* info, gpointer source) {
  const GstBuffer* buffer = GST_PAD_PROBE_INFO_BUFFER(info);
  if (!GST_BUFFER_PTS_IS_VALID(buffer)) return GST_PAD_PROBE_OK;
  const GstClockTime end =
      buffer->pts + (GST_BUFFER_DURATION_IS_VALID(buffer) ? buffer->duration : 0);
  auto& reached = static_cast<Source*>(source)->reached_;
  for (GstClockTime seen = reached; seen < end && !reached.compare_exchange_weak(seen, end);) {
  }
  return GST_PAD_PROBE_OK;
}

std::optional<double> Source::length() const {
  if (movie_duration_ > 0) return seconds_of(movie_duration_);
  gint64 length = 0;
  if (video_entry_ == nullptr ||
      !gst_pad_peer_query_duration(video_entry_, GST_FORMAT_TIME, &length) || length <= 0) {
    return std::nullopt;
  }
  return seconds_of(length);
}

bool Source::has_given_up() const {
  if (decoder_ == nullptr || gst_pad_is_linked(video_entry_)) return false;
  g_autoptr(GstIterator) elements = gst_bin_iterate_recurse(GST_BIN(decoder_));
  g_auto(GValue) element = G_VALUE_INIT;
  while (gst_iterator_next(elements, &element) == GST_ITERATOR_OK) {
    if (is_stopped_without_tracks(GST_ELEMENT(g_value_get_object(&element)))) return true;
  }
  return false;
}

bool Source::ended_early() const {
  const double expected = length().value_or(0) * (1 - kLengthSlackShare) - kLengthSlackSeconds;
  return reached_ > 0 && seconds_of(reached_) < expected;
}

}  // namespace mazesolve::command
