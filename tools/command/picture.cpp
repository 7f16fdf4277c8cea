#include "command/picture.hpp"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gexiv2/gexiv2.h>
#include <gio/gio.h>
#include <gst/video/video.h>

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "common/jpeg.hpp"
#include "mazesolve/image.hpp"
#include "support/option_values.hpp"

namespace mazesolve::command {
namespace {

constexpr std::size_t kHeadBytes = 4096;  // the least that gdk-pixbuf starts a decoder on
constexpr const char* kNoMemory = "there is too little memory for the picture";

/// Whether an end-of-image marker follows the segments, any of which may hold a whole thumbnail.
bool jpeg_has_end(std::string_view file) {
  return file.find("\xff\xd9", jpeg_scan_start(file)) != std::string_view::npos;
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

struct Sizing {
  bool halved = false;
  std::optional<std::runtime_error> refusal;
};

void choose_size(GdkPixbufLoader* loader, int width, int height, Sizing* sizing) {
  const auto [shorter, longer] = std::minmax(width, height);
  sizing->halved =
      longer > kMaxFrameSide && longer <= 2 * kMaxFrameSide && shorter >= 2 * kMinFrameSide;
  if (sizing->halved) {
    gdk_pixbuf_loader_set_size(loader, (width + 1) / 2, (height + 1) / 2);
    return;
  }
  try {
    check_size({width, height});
  } catch (const std::runtime_error& error) {
    sizing->refusal = error;
    gdk_pixbuf_loader_set_size(loader, 0, 0);  // tells the decoder to stop
  }
}

/// gdk-pixbuf leaves out the EXIF orientation of these two formats.
void note_orientation(GdkPixbufLoader* loader, GdkPixbuf* picture, std::string_view file) {
  g_autofree gchar* format = gdk_pixbuf_format_get_name(gdk_pixbuf_loader_get_format(loader));
  if (!g_str_equal(format, "png") && !g_str_equal(format, "webp")) return;
  gexiv2_log_set_level(GEXIV2_LOG_LEVEL_MUTE);
  g_autoptr(GObject) owner = G_OBJECT(gexiv2_metadata_new());
  GExiv2Metadata* metadata = GEXIV2_METADATA(owner);
  if (!gexiv2_metadata_open_buf(metadata, reinterpret_cast<const guint8*>(file.data()),
                                std::ssize(file), nullptr)) {
    return;  // viewers too show a picture with unreadable tags as it is stored
  }
  // gexiv2 0.16 renames this, and 0.14 has the new name with other arguments.
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  const int orientation = gexiv2_metadata_try_get_orientation(metadata, nullptr);
  G_GNUC_END_IGNORE_DEPRECATIONS
  gdk_pixbuf_set_option(picture, "orientation", std::to_string(orientation).c_str());
}

GdkPixbuf* decode_upright(const std::string& path, Sizing& sizing) {
  g_autoptr(GError) error = nullptr;
  g_autoptr(GMappedFile) file = g_mapped_file_new(path.c_str(), FALSE, &error);
  if (file == nullptr) throw std::runtime_error(error->message);
  const std::string_view bytes(g_mapped_file_get_contents(file), g_mapped_file_get_length(file));

  g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
  g_signal_connect(loader, "size-prepared", G_CALLBACK(choose_size), &sizing);
  const auto feed = [&](std::string_view part) {
    return gdk_pixbuf_loader_write(loader, reinterpret_cast<const guchar*>(part.data()),
                                   part.size(), &error);
  };
  // The head goes first and alone, as the WebP decoder works through all that it is given.
  const std::string_view head = bytes.substr(0, kHeadBytes);
  const bool fed = feed(head) && (sizing.refusal || feed(bytes.substr(head.size())));
  const bool decoded = fed && gdk_pixbuf_loader_close(loader, &error);
  if (sizing.refusal) throw std::runtime_error(*sizing.refusal);
  if (is_cut_short(bytes)) throw std::runtime_error("the picture is damaged: its end is missing");
  if (g_error_matches(error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNKNOWN_TYPE)) {
    g_autofree gchar* type = g_content_type_guess(
        nullptr, reinterpret_cast<const guchar*>(head.data()), head.size(), nullptr);
    throw std::runtime_error(std::string("no gdk-pixbuf decoder for ") + type + " is installed");
  }
  if (g_error_matches(error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_INSUFFICIENT_MEMORY)) {
    throw std::runtime_error(kNoMemory);
  }
  GdkPixbuf* stored = decoded ? gdk_pixbuf_loader_get_pixbuf(loader) : nullptr;
  if (stored == nullptr) {
    throw std::runtime_error(std::string("the picture is damaged: ") +
                             (error != nullptr ? error->message : "it has no pixels"));
  }
  note_orientation(loader, stored, bytes);
  GdkPixbuf* upright = gdk_pixbuf_apply_embedded_orientation(stored);
  if (upright == nullptr) throw std::runtime_error(kNoMemory);
  return upright;
}

/// A new reference to `picture`, or to a copy with white behind what is transparent.
GdkPixbuf* on_white(GdkPixbuf* picture) {
  if (!gdk_pixbuf_get_has_alpha(picture)) return GDK_PIXBUF(g_object_ref(picture));
  const int width = gdk_pixbuf_get_width(picture);
  const int height = gdk_pixbuf_get_height(picture);
  GdkPixbuf* paper = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, width, height);
  if (paper == nullptr) throw std::runtime_error(kNoMemory);
  gdk_pixbuf_fill(paper, 0xffffffff);
  gdk_pixbuf_composite(picture, paper, 0, 0, width, height, 0, 0, 1, 1, GDK_INTERP_NEAREST, 255);
  return paper;
}

}  // namespace

Owned<GstSample> load_picture(const std::string& path, bool* halved) {
  Sizing sizing;
  g_autoptr(GdkPixbuf) decoded = decode_upright(path, sizing);
  if (halved != nullptr) *halved = sizing.halved;
  GdkPixbuf* picture = on_white(decoded);
  const gsize size = gdk_pixbuf_get_byte_length(picture);
  g_autoptr(GstBuffer) buffer = gst_buffer_new_wrapped_full({}, gdk_pixbuf_get_pixels(picture),
                                                            size, 0, size, picture, g_object_unref);
  GstVideoInfo info;
  gst_video_info_set_format(&info, GST_VIDEO_FORMAT_RGB, gdk_pixbuf_get_width(picture),
                            gdk_pixbuf_get_height(picture));
  info.stride[0] = gdk_pixbuf_get_rowstride(picture);
  gst_buffer_add_video_meta_full(buffer, GST_VIDEO_FRAME_FLAG_NONE, GST_VIDEO_FORMAT_RGB,
                                 info.width, info.height, 1, info.offset, info.stride);
  GST_BUFFER_PTS(buffer) = 0;
  g_autoptr(GstCaps) caps = gst_video_info_to_caps(&info);
  return Owned<GstSample>(gst_sample_new(buffer, caps, nullptr, nullptr));
}

}  // namespace mazesolve::command
