#include "support/snapshot.hpp"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gst/video/video.h>
#include <png.h>
#include <zlib.h>

#include <new>
#include <stdexcept>

#include "common/frame_image.hpp"

namespace mazesolve {
namespace {

// The default of 75 smears a thin red line.
constexpr const char* kLossyQuality = "92";

/// The visible pixels as RGB with square pixels. Those that are so already are borrowed.
GdkPixbuf* to_pixbuf(const MappedFrame& mapped) {
  const GstVideoFrame& frame = mapped.planes();
  const GstVideoRectangle& area = mapped.visible();
  const GstVideoInfo& info = frame.info;
  const int width = MAX(1, gst_util_uint64_scale_int_round(area.w, info.par_n, info.par_d));
  if (GST_VIDEO_INFO_FORMAT(&info) == GST_VIDEO_FORMAT_RGB && width == area.w) {
    return gdk_pixbuf_new_from_data(mapped.image().channels[0].data, GDK_COLORSPACE_RGB, FALSE, 8,
                                    width, area.h, info.stride[0], nullptr, nullptr);
  }
  GstVideoFrame rgb{};
  gst_video_info_set_format(&rgb.info, GST_VIDEO_FORMAT_RGB, width, area.h);
  // The converter insists that these agree.
  rgb.info.fps_n = info.fps_n;
  rgb.info.fps_d = info.fps_d;
  rgb.info.interlace_mode = info.interlace_mode;
  auto* pixels = static_cast<guchar*>(g_malloc(rgb.info.size));
  rgb.data[0] = pixels;

  GstStructure* source =
      gst_structure_new("area",                                                 //
                        GST_VIDEO_CONVERTER_OPT_SRC_X, G_TYPE_INT, area.x,      //
                        GST_VIDEO_CONVERTER_OPT_SRC_Y, G_TYPE_INT, area.y,      //
                        GST_VIDEO_CONVERTER_OPT_SRC_WIDTH, G_TYPE_INT, area.w,  //
                        GST_VIDEO_CONVERTER_OPT_SRC_HEIGHT, G_TYPE_INT, area.h, nullptr);
  GstVideoConverter* converter = gst_video_converter_new(&info, &rgb.info, source);
  gst_video_converter_frame(converter, &frame, &rgb);
  gst_video_converter_free(converter);
  return gdk_pixbuf_new_from_data(
      pixels, GDK_COLORSPACE_RGB, FALSE, 8, width, area.h, rgb.info.stride[0],
      [](guchar* data, gpointer) { g_free(data); }, nullptr);
}

/// gdk-pixbuf tries every filter on every row and then searches for matches, which takes several
/// times as long on a photo and gains little.
std::string encode_png(const GdkPixbuf* picture) {
  std::string bytes;
  const auto append = [](png_structp png, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(data), size);
  };
  const auto fail = [](png_structp, png_const_charp why) { throw std::runtime_error(why); };
  struct Writer {
    png_structp png;
    png_infop info;
    ~Writer() { png_destroy_write_struct(&png, &info); }
  } writer{png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr), nullptr};
  auto& [png, info] = writer;
  info = png_create_info_struct(png);
  if (info == nullptr) throw std::bad_alloc();
  const int height = gdk_pixbuf_get_height(picture);
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png, info, gdk_pixbuf_get_width(picture), height, 8, PNG_COLOR_TYPE_RGB,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
  png_set_compression_strategy(png, Z_RLE);
  png_write_info(png, info);
  const guint8* row = gdk_pixbuf_read_pixels(picture);
  for (int y = 0; y < height; ++y, row += gdk_pixbuf_get_rowstride(picture))
    png_write_row(png, row);
  png_write_end(png, info);
  return bytes;
}

}  // namespace

std::string encode_picture(GstSample* frame, const std::string& format) {
  const MappedFrame mapped(frame);
  g_autoptr(GdkPixbuf) pixbuf = to_pixbuf(mapped);
  if (format == "png") return encode_png(pixbuf);
  g_autofree gchar* bytes = nullptr;
  gsize size = 0;
  g_autoptr(GError) error = nullptr;
  if (!gdk_pixbuf_save_to_buffer(pixbuf, &bytes, &size, format.c_str(), &error, "quality",
                                 kLossyQuality, nullptr)) {
    throw std::runtime_error(error->message);
  }
  return {bytes, size};
}

}  // namespace mazesolve
