#include "command/recorder.hpp"

#include <gst/video/video.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace mazesolve::command {
namespace {

// Left free, the encoders choose 4:4:4 or full range, which many players show wrongly or not at
// all.
constexpr const char* kPlayable = "video/x-raw, format=I420, colorimetry={bt709, bt601}";

constexpr guint kFragmentMilliseconds = 500;  // as much as a crash loses

/// 4:2:0 needs even sides, and H.264 at least one block.
int padded(int side) {
  constexpr int kBlock = 16;  // pixels
  return std::max(kBlock, GST_ROUND_UP_2(side));
}

// Both encoders give a frame out for each frame in, so nothing waits on them and a crash loses
// nothing, and both keep up with a camera. Their quantisers keep a thin red line clean, and a key
// frame every two seconds keeps seeking quick.

void add_h264(Chain& chain) {
  chain.add("x264enc", {{"tune", "zerolatency"},
                        {"speed-preset", "veryfast"},
                        {"pass", "qual"},
                        {"quantizer", "21"},
                        {"vbv-buf-capacity", "0"},
                        {"key-int-max", "60"}});
}

void add_vp8(Chain& chain) {
  chain.add("vp8enc", {{"deadline", "1"},
                       {"cpu-used", "8"},
                       {"lag-in-frames", "0"},
                       {"bits-per-pixel", "0.15"},
                       {"max-quantizer", "30"},
                       {"keyframe-max-dist", "60"}});
}

}  // namespace

const Container* container_for(const std::string& ending) {
  static constexpr Container kMp4{"mp4mux", add_h264, "avenc_aac", true};
  static constexpr Container kMatroska{"matroskamux", add_h264, "opusenc", false};
  static constexpr Container kWebm{"webmmux", add_vp8, "opusenc", false};
  if (ending == ".mp4") return &kMp4;
  if (ending == ".mkv") return &kMatroska;
  if (ending == ".webm") return &kWebm;
  return nullptr;
}

Recorder::Recorder(GstElement* pipeline, GstElement* video, const Container& container,
                   const std::string& path, bool live)
    : container_(container), bin_(Chain(pipeline).add(gst_bin_new("recorder"))) {
  Chain chain(bin_, video);
  GstElement* queue = chain.add("queue");
  chain.add("videoconvert", {{"qos", "false"}});
  padding_ = chain.add("videobox");
  chain.add("videoconvertscale", {{"qos", "false"}});
  format_ = chain.add_caps(gst_caps_from_string(kPlayable));
  container.add_video_encoder(chain);
  muxer_ = chain.add(container.muxer);
  if (live && container.needs_fragments) {
    g_object_set(muxer_, "fragment-duration", kFragmentMilliseconds, nullptr);
  }
  GstElement* file = chain.add("filesink", {{"buffer-mode", "unbuffered"}, {"async", "false"}});
  g_object_set(file, "location", path.c_str(), nullptr);

  g_autoptr(GstPad) frames = gst_element_get_static_pad(queue, "src");
  gst_pad_add_probe(frames, GST_PAD_PROBE_TYPE_DATA_DOWNSTREAM, inspect, this, nullptr);
}

GstPadProbeReturn Recorder::inspect(GstPad* pad, GstPadProbeInfo* info, gpointer recorder) {
  auto& self = *static_cast<Recorder*>(recorder);
  if (GST_IS_BUFFER(info->data)) {
    // Not at the first caps: those of a phone video are followed by others, turned upright.
    if (!std::exchange(self.size_is_fixed_, true)) self.fit_frames(pad, true);
    return GST_PAD_PROBE_OK;
  }
  if (GST_EVENT_TYPE(info->data) == GST_EVENT_CAPS) self.fit_frames(pad, false);
  // The input's tags for codec and rotation are no longer true.
  return GST_EVENT_TYPE(info->data) == GST_EVENT_TAG ? GST_PAD_PROBE_DROP : GST_PAD_PROBE_OK;
}

// A frame is padded rather than stretched, so that its pixels stay where the results say.
void Recorder::fit_frames(GstPad* pad, bool fix_size) {
  g_autoptr(GstCaps) caps = gst_pad_get_current_caps(pad);
  GstVideoInfo video;
  if (caps == nullptr || !gst_video_info_from_caps(&video, caps)) return;
  const int width = padded(video.width);
  const int height = padded(video.height);
  g_object_set(padding_, "right", video.width - width, "bottom", video.height - height, nullptr);
  if (!fix_size) return;
  g_autoptr(GstCaps) fixed = gst_caps_from_string(kPlayable);
  gst_caps_set_simple(fixed, "width", G_TYPE_INT, width, "height", G_TYPE_INT, height,
                      "pixel-aspect-ratio", GST_TYPE_FRACTION, video.par_n, video.par_d, nullptr);
  g_object_set(format_, "caps", fixed, nullptr);
}

GstPad* Recorder::add_sound(GstPad* decoded) {
  Chain chain(bin_);
  GstElement* queue = chain.add("queue");
  chain.add("audioconvert");
  chain.add("audioresample");
  chain.add(container_.audio_encoder);
  if (!gst_element_link(chain.tail(), muxer_)) return nullptr;
  gst_bin_sync_children_states(GST_BIN(bin_));
  g_autoptr(GstPad) entry = gst_element_get_static_pad(queue, "sink");
  if (!gst_pad_link_maybe_ghosting(decoded, entry)) {
    throw std::runtime_error("the sound cannot be encoded");
  }
  return entry;
}

}  // namespace mazesolve::command
