#include "command/picture.hpp"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gst/video/video.h>

#include <optional>
#include <stdexcept>
#include <string_view>

#include "support/text.hpp"

namespace mazesolve {
namespace {

constexpr std::size_t kHeadBytes = 4096;  // the least that gdk-pixbuf starts a decoder on

/// Whether an end-of-image marker follows the segments, any of which may hold a whole thumbnail.
bool jpeg_has_end(std::string_view file) {
  constexpr std::string_view kStartOfScan = "\xff\xda";
  std::size_t at = 2;
  while (at + 4 <= file.size() && file[at] == '\xff' && file.substr(at, 2) != kStartOfScan) {
    at += file[at + 1] == '\xff' ? 1 : 2 + GST_READ_UINT16_BE(&file[at + 2]);
  }
  return file.find("\xff\xd9", at) != std::string_view::npos;
}

/// gdk-pixbuf fills in the missing part of these formats without a word, and half a maze may well
/// have a route that the whole has not.
bool is_cut_short(std::string_view file) {
  const auto declares_more = [&](std::size_t at, std::size_t uncounted) {
    return file.size() < at + 4 || file.size() < GST_READ_UINT32_LE(&file[at]) + uncounted;
  };
  if (file.starts_with("\xff\xd8")) return !jpeg_has_end(file);
  if (file.starts_with("\x89PNG")) return file.rfind("IEND") == std::string_view::npos;
  if (file.starts_with("RIFF")) return declares_more(4, 8);
  if (file.starts_with("BM")) return declares_more(2, 0);
  return false;
}

void refuse_bad_size(GdkPixbufLoader* loader, int width, int height,
                     std::optional<std::runtime_error>* refusal) {
  try {
    check_size({width, height});
  } catch (const std::runtime_error& error) {
    *refusal = error;
    gdk_pixbuf_loader_set_size(loader, 0, 0);  // tells the decoder to stop
  }
}

GdkPixbuf* decode_upright(const std::string& path) {
  g_autoptr(GError) error = nullptr;
  g_autoptr(GMappedFile) file = g_mapped_file_new(path.c_str(), FALSE, &error);
  if (file == nullptr) throw std::runtime_error(error->message);
  const std::string_view bytes(g_mapped_file_get_contents(file), g_mapped_file_get_length(file));

  std::optional<std::runtime_error> refusal;
  g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
  g_signal_connect(loader, "size-prepared", G_CALLBACK(refuse_bad_size), &refusal);
  const auto feed = [&](std::string_view part) {
    return gdk_pixbuf_loader_write(loader, reinterpret_cast<const guchar*>(part.data()),
                                   part.size(), &error);
  };
  // The head goes first and alone, as the WebP decoder works through all that it is given.
  const std::string_view head = bytes.substr(0, kHeadBytes);
  const bool fed = feed(head) && (refusal || feed(bytes.substr(head.size())));
  const bool decoded = fed && gdk_pixbuf_loader_close(loader, &error);
  if (refusal) throw std::runtime_error(*refusal);
  if (is_cut_short(bytes)) throw std::runtime_error("the picture is damaged: its end is missing");
  GdkPixbuf* stored = decoded ? gdk_pixbuf_loader_get_pixbuf(loader) : nullptr;
  if (stored == nullptr) {
    throw std::runtime_error(std::string("the picture is damaged, or of a kind with no decoder: ") +
                             (error != nullptr ? error->message : "it has no pixels"));
  }
  return gdk_pixbuf_apply_embedded_orientation(stored);
}

}  // namespace

Owned<GstSample> load_picture(const std::string& path) {
  g_autoptr(GdkPixbuf) picture = decode_upright(path);
  const int width = gdk_pixbuf_get_width(picture);
  const int height = gdk_pixbuf_get_height(picture);
  GstVideoInfo info;
  gst_video_info_set_format(&info, GST_VIDEO_FORMAT_RGB, width, height);

  auto* pixels = static_cast<guchar*>(g_malloc0(info.size));
  g_autoptr(GdkPixbuf) frame = gdk_pixbuf_new_from_data(pixels, GDK_COLORSPACE_RGB, FALSE, 8, width,
                                                        height, info.stride[0], nullptr, nullptr);
  if (gdk_pixbuf_get_has_alpha(picture)) {
    gdk_pixbuf_fill(frame, 0xffffffff);
    gdk_pixbuf_composite(picture, frame, 0, 0, width, height, 0, 0, 1, 1, GDK_INTERP_NEAREST, 255);
  } else {
    gdk_pixbuf_copy_area(picture, 0, 0, width, height, frame, 0, 0);
  }

  g_autoptr(GstBuffer) buffer = gst_buffer_new_wrapped(pixels, info.size);
  GST_BUFFER_PTS(buffer) = 0;
  g_autoptr(GstCaps) caps = gst_video_info_to_caps(&info);
  return Owned<GstSample>(gst_sample_new(buffer, caps, nullptr, nullptr));
}

}  // namespace mazesolve
