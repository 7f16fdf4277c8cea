#include "command/mp4_header.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace mazesolve::command {
namespace {

using Bytes = std::span<char>;

constexpr std::size_t kWord = 4;  // a box starts with its size and its type, a word each
constexpr std::size_t kBoxHeader = 2 * kWord;
constexpr int kPreviewRatio = 5;  // qtdemux's own

std::string_view text_of(Bytes bytes) {
  return {bytes.data(), bytes.size()};
}

/// The children of that type, as far as they are in `box`.
std::vector<Bytes> children(Bytes box, std::string_view type) {
  std::vector<Bytes> found;
  for (Bytes rest = box.subspan(std::min(kBoxHeader, box.size())); rest.size() >= kBoxHeader;) {
    const std::size_t size = std::min<std::size_t>(GST_READ_UINT32_BE(rest.data()), rest.size());
    if (size < kBoxHeader) break;
    if (text_of(rest.subspan(kWord, kWord)) == type) found.push_back(rest.first(size));
    rest = rest.subspan(size);
  }
  return found;
}

/// Empty if there is none.
Bytes child(Bytes box, std::string_view type) {
  const std::vector<Bytes> found = children(box, type);
  return found.empty() ? Bytes() : found.front();
}

struct Duration {
  GstClockTime time;
  Bytes field;
};

/// From an `mvhd` or `mdhd` box: a word of version and flags, two dates, the timescale, and then
/// the duration. In version 1, the dates and the duration have two words.
std::optional<Duration> duration_in(Bytes box) {
  if (box.size() <= kBoxHeader) return std::nullopt;
  const std::size_t width = box[kBoxHeader] == 1 ? 2 * kWord : kWord;
  const std::size_t scale_at = kBoxHeader + kWord + 2 * width;
  if (box.size() < scale_at + kWord + width) return std::nullopt;
  const guint32 scale = GST_READ_UINT32_BE(&box[scale_at]);
  if (scale == 0) return std::nullopt;
  const Bytes field = box.subspan(scale_at + kWord, width);
  const bool unknown = text_of(field).find_first_not_of('\xff') == std::string_view::npos;
  const guint64 ticks =
      width == kWord ? GST_READ_UINT32_BE(field.data()) : GST_READ_UINT64_BE(field.data());
  return Duration{unknown ? 0 : gst_util_uint64_scale(ticks, GST_SECOND, scale), field};
}

/// Nothing for a track of another kind.
std::optional<GstClockTime> video_duration(Bytes track) {
  constexpr std::size_t kKindAt = kBoxHeader + 2 * kWord;
  const Bytes media = child(track, "mdia");
  const Bytes handler = child(media, "hdlr");
  const std::optional<Duration> duration = duration_in(child(media, "mdhd"));
  if (!duration || handler.size() < kKindAt + kWord ||
      text_of(handler.subspan(kKindAt, kWord)) != "vide") {
    return std::nullopt;
  }
  return duration->time;
}

/// With no duration qtdemux would keep these, and one might be taken for the video.
void hide_previews(Bytes movie) {
  const std::vector<Bytes> tracks = children(movie, "trak");
  GstClockTime longest = 0;
  for (const Bytes track : tracks) longest = std::max(longest, video_duration(track).value_or(0));
  for (const Bytes track : tracks) {
    if (video_duration(track).value_or(longest) < longest / kPreviewRatio) {
      std::string_view("free").copy(&track[kWord], kWord);
    }
  }
}

struct Movie {
  GstClockTime duration;
  bool has_edit_list;
};

/// Edits the `moov` box in `bytes`, if they hold one, and tells what it said.
std::optional<Movie> edit_movie(Bytes bytes) {
  const std::size_t type_at = text_of(bytes).find("moov", kWord);
  if (type_at == std::string_view::npos) return std::nullopt;
  const Bytes rest = bytes.subspan(type_at - kWord);
  const Bytes movie =
      rest.first(std::min<std::size_t>(GST_READ_UINT32_BE(rest.data()), rest.size()));
  const std::optional<Duration> duration = duration_in(child(movie, "mvhd"));
  if (!duration) return std::nullopt;
  std::fill(duration->field.begin(), duration->field.end(), 0);
  if (duration->time > 0) hide_previews(movie);
  const std::vector<Bytes> tracks = children(movie, "trak");
  return Movie{duration->time, std::any_of(tracks.begin(), tracks.end(), [](Bytes track) {
                 return !child(track, "edts").empty();
               })};
}

GstPadProbeReturn open_segment(GstPad* /*pad*/, GstPadProbeInfo* info, gpointer /*unused*/) {
  if (GST_EVENT_TYPE(info->data) != GST_EVENT_SEGMENT) return GST_PAD_PROBE_OK;
  g_autoptr(GstEvent) closed = GST_PAD_PROBE_INFO_EVENT(info);
  GstSegment segment;
  gst_event_copy_segment(closed, &segment);
  segment.stop = GST_CLOCK_TIME_NONE;
  GstEvent* opened = gst_event_new_segment(&segment);
  gst_event_set_seqnum(opened, gst_event_get_seqnum(closed));
  info->data = opened;
  return GST_PAD_PROBE_OK;
}

void on_unedited_track(GstElement* /*qtdemux*/, GstPad* pad, gpointer /*unused*/) {
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, open_segment, nullptr, nullptr);
}

GstPadProbeReturn on_bytes(GstPad* pad, GstPadProbeInfo* info, gpointer duration) {
  GstBuffer* buffer = gst_buffer_make_writable(GST_PAD_PROBE_INFO_BUFFER(info));
  info->data = buffer;
  GstMapInfo map;
  if (!gst_buffer_map(buffer, &map, GST_MAP_READWRITE)) return GST_PAD_PROBE_OK;
  const std::optional<Movie> movie = edit_movie({reinterpret_cast<char*>(map.data), map.size});
  gst_buffer_unmap(buffer, &map);
  if (!movie) return GST_PAD_PROBE_OK;
  *static_cast<std::atomic<GstClockTime>*>(duration) = movie->duration;
  if (!movie->has_edit_list) {
    g_signal_connect(GST_PAD_PARENT(pad), "pad-added", G_CALLBACK(on_unedited_track), nullptr);
  }
  return GST_PAD_PROBE_REMOVE;
}

}  // namespace

void hide_movie_duration(GstElement* qtdemux, std::atomic<GstClockTime>& duration) {
  g_autoptr(GstPad) input = gst_element_get_static_pad(qtdemux, "sink");
  gst_pad_add_probe(input, GST_PAD_PROBE_TYPE_BUFFER, on_bytes, &duration, nullptr);
}

}  // namespace mazesolve::command
