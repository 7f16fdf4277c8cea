#include "common/jpeg.hpp"

namespace mazesolve {
namespace {

constexpr std::string_view kStartOfImage = "\xff\xd8";
constexpr std::string_view kStartOfScan = "\xff\xda";

bool has_whole_header(std::string_view jpeg) {
  const std::size_t at = jpeg_scan_start(jpeg);
  return jpeg.starts_with(kStartOfImage) && at + 4 <= jpeg.size() &&
         jpeg.substr(at, 2) == kStartOfScan &&
         at + 2 + GST_READ_UINT16_BE(&jpeg[at + 2]) < jpeg.size();
}

/// A stream of bytes, such as a picture from a web server, comes in pieces of any size.
bool carries_frames(GstPad* pad) {
  g_autoptr(GstEvent) event = gst_pad_get_sticky_event(pad, GST_EVENT_SEGMENT, 0);
  const GstSegment* segment = nullptr;
  if (event != nullptr) gst_event_parse_segment(event, &segment);
  return segment != nullptr && segment->format == GST_FORMAT_TIME;
}

GstPadProbeReturn drop_if_cut(GstPad* pad, GstPadProbeInfo* info, gpointer /*unused*/) {
  GstBuffer* frame = GST_PAD_PROBE_INFO_BUFFER(info);
  GstMapInfo map;
  if (!carries_frames(pad) || !gst_buffer_map(frame, &map, GST_MAP_READ)) return GST_PAD_PROBE_OK;
  const bool whole = has_whole_header({reinterpret_cast<const char*>(map.data), map.size});
  gst_buffer_unmap(frame, &map);
  if (whole) return GST_PAD_PROBE_OK;
  GST_WARNING_OBJECT(pad, "dropping a JPEG frame whose header is cut");
  return GST_PAD_PROBE_DROP;
}

}  // namespace

std::size_t jpeg_scan_start(std::string_view jpeg) {
  std::size_t at = kStartOfImage.size();
  while (at + 4 <= jpeg.size() && jpeg.substr(at, 2) != kStartOfScan) {
    // Decoders skip fill and stray bytes between segments.
    const bool is_marker = jpeg[at] == '\xff' && jpeg[at + 1] != '\xff' && jpeg[at + 1] != '\0';
    at += is_marker ? 2 + GST_READ_UINT16_BE(&jpeg[at + 2]) : 1;
  }
  return at;
}

void drop_cut_jpeg_frames(GstPad* pad) {
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, drop_if_cut, nullptr, nullptr);
}

}  // namespace mazesolve
