#include "command/pdf_file.hpp"

#include <fcntl.h>
#include <gst/video/video.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cmath>
#include <filesystem>
#include <format>
#include <stdexcept>

#include "command/confined.hpp"
#include "command/pdf_damage.hpp"
#include "mazesolve/image.hpp"

namespace mazesolve::command {
namespace {

constexpr std::uintmax_t kMostBytes = 1 << 30;
constexpr double kPointsPerInch = 72;
constexpr double kLongestSide = 200;   // inches, as the PDF standard advises
constexpr double kUsualDpi = 200;      // gives a corridor of a millimetre 8 pixels
constexpr double kLeastPixels = 1000;  // along a small page's longer side
constexpr const char* kPopplerLog = "Poppler";

PopplerDocument* open_document(const std::string& path, GError** error) {
  if (std::filesystem::file_size(path) > kMostBytes) {
    throw std::runtime_error(std::format("it is over the limit of {} GiB", kMostBytes >> 30));
  }
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) throw std::runtime_error(g_strerror(errno));
  g_autoptr(GMappedFile) copy = g_mapped_file_new_from_fd(file, TRUE, error);  // a private one
  close(file);
  if (copy == nullptr) throw std::runtime_error((*error)->message);
  const std::span bytes(g_mapped_file_get_contents(copy), g_mapped_file_get_length(copy));
  if (lacks_its_end(std::string_view(bytes))) {
    throw std::runtime_error("the PDF is damaged: its end is missing");
  }
  const std::vector<std::size_t> corrupt = corrupt_streams(bytes);
  if (corrupt.empty()) {
    g_autoptr(GFile) original = g_file_new_for_path(path.c_str());
    return poppler_document_new_from_gfile(original, nullptr, nullptr, error);
  }
  // Without their headers, Poppler too finds them damaged, on just the pages that have them.
  for (const std::size_t stream : corrupt) bytes[stream] = 0;
  g_autoptr(GBytes) marked = g_mapped_file_get_bytes(copy);
  return poppler_document_new_from_bytes(marked, nullptr, error);
}

/// Whether a complaint of Poppler's means that a part of the drawing is missing. Many files that
/// every viewer shows draw complaints, mostly about their fonts.
bool tells_of_loss(const char* complaint) {
  return g_regex_match_simple(
      "stream|operator|XObject|image|contents|pattern|JPEG|JPX|JBIG2|CCITT|bad .* code", complaint,
      G_REGEX_CASELESS, {});
}

/// Poppler logs what it cannot draw, and goes on.
void draw_whole_page(PopplerPage* page, cairo_t* canvas) {
  std::string loss;
  const auto note = [](const char*, GLogLevelFlags, const char* complaint, gpointer first) {
    auto& text = *static_cast<std::string*>(first);
    if (text.empty() && tells_of_loss(complaint)) text = complaint;
  };
  const guint handler = g_log_set_handler(kPopplerLog, G_LOG_LEVEL_MASK, note, &loss);
  poppler_page_render(page, canvas);
  g_log_remove_handler(kPopplerLog, handler);
  if (!loss.empty()) throw std::runtime_error("the page is damaged (" + loss + ")");
  if (const cairo_status_t status = cairo_status(canvas); status != CAIRO_STATUS_SUCCESS) {
    throw std::runtime_error(std::string("the page cannot be drawn: ") +
                             cairo_status_to_string(status));
  }
}

cv::Size pixels_for(cv::Size2d points, std::optional<double> dpi) {
  const double inches = std::max(points.width, points.height) / kPointsPerInch;
  if (!(inches <= kLongestSide)) {
    throw std::runtime_error(
        std::format("the page is over the limit of {} inches a side", kLongestSide));
  }
  if (points.empty()) throw std::runtime_error("the page has no area");
  const double wanted = dpi ? *dpi : std::max(kUsualDpi, kLeastPixels / inches);
  const cv::Size pixels = points * (std::min(wanted, kMaxFrameSide / inches) / kPointsPerInch);
  return {std::max(pixels.width, kMinFrameSide), std::max(pixels.height, kMinFrameSide)};
}

}  // namespace

PdfFile::PdfFile(const std::string& path) {
  g_autoptr(GError) error = nullptr;
  document_ = open_document(path, &error);
  if (g_error_matches(error, POPPLER_ERROR, POPPLER_ERROR_ENCRYPTED)) {
    throw std::runtime_error("the PDF is encrypted; save a copy without its password");
  }
  if (document_ == nullptr) throw std::runtime_error("the PDF is damaged");
}

PdfFile::Page PdfFile::open_page(int page) const {
  PopplerPage* opened = poppler_document_get_page(document_, page - 1);
  if (opened == nullptr) throw std::runtime_error("the page is damaged, or missing from the file");
  return {opened, g_object_unref};
}

cv::Size2d PdfFile::size_of(int page) const {
  const Page opened = open_page(page);
  cv::Size2d size;
  poppler_page_get_size(opened.get(), &size.width, &size.height);
  return size;
}

Owned<GstSample> PdfFile::render(int page, std::optional<double> dpi) const {
  const cv::Size2d points = size_of(page);
  const cv::Size size = pixels_for(points, dpi);
  GstVideoInfo info;
  constexpr bool kLittleEndian = std::endian::native == std::endian::little;
  gst_video_info_set_format(&info, kLittleEndian ? GST_VIDEO_FORMAT_BGRx : GST_VIDEO_FORMAT_xRGB,
                            size.width, size.height);
  auto* memory = new SharedMemory(info.size);
  unsigned char* const pixels = memory->bytes().data();
  g_autoptr(GstBuffer) buffer =
      gst_buffer_new_wrapped_full({}, pixels, info.size, 0, info.size, memory,
                                  [](gpointer owned) { delete static_cast<SharedMemory*>(owned); });

  const Page opened = open_page(page);
  run_confined([&] {
    // The child's end frees these.
    cairo_t* canvas = cairo_create(cairo_image_surface_create_for_data(
        pixels, CAIRO_FORMAT_RGB24, size.width, size.height, info.stride[0]));
    cairo_set_source_rgb(canvas, 1, 1, 1);
    cairo_paint(canvas);
    cairo_scale(canvas, size.width / points.width, size.height / points.height);
    draw_whole_page(opened.get(), canvas);
  });
  GST_BUFFER_PTS(buffer) = 0;
  g_autoptr(GstCaps) caps = gst_video_info_to_caps(&info);
  return Owned<GstSample>(gst_sample_new(buffer, caps, nullptr, nullptr));
}

void PdfFile::print(int page, cairo_t* paper) const {
  const Page opened = open_page(page);
  cairo_save(paper);
  poppler_page_render_for_printing(opened.get(), paper);
  cairo_restore(paper);
}

std::string PdfFile::creator() const {
  g_autofree gchar* creator = poppler_document_get_creator(document_);
  return creator != nullptr ? creator : "";
}

}  // namespace mazesolve::command
