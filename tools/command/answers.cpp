#include "command/answers.hpp"

#include <libintl.h>

#include <algorithm>
#include <memory>
#include <opencv2/imgproc.hpp>
#include <ranges>
#include <stdexcept>

#include "command/fault.hpp"
#include "command/page_ink.hpp"
#include "command/report.hpp"
#include "common/frame_image.hpp"
#include "draw/bends.hpp"
#include "draw/scene.hpp"
#include "image/rgb.hpp"
#include "mask/statistics.hpp"
#include "model/tunnel.hpp"
#include "support/snapshot.hpp"

namespace mazesolve::command {
namespace {

constexpr const char* kCreator = "mazesolve answers";
constexpr std::uint32_t kStatusColor = 0xffd07000;

/// Whether all that is to be shown is a whole route or its lack, which straight lines can do.
bool is_plain(const mazesolve::Options& look) {
  return look.view == View::kCamera && !look.show_search && look.path_progress >= 1 &&
         !look.calibration;
}

/// Draws `frame` with one unit for a pixel. A large one is kept as JPEG, a small one exactly.
void draw_picture(cairo_t* page, GstSample* frame) {
  constexpr int kLarge = 1'500'000;  // pixels
  constexpr int kTiny = 400;         // pixels a side, which are shown as blocks
  cv::Mat3b rgb;
  read_rgb(MappedFrame(frame).image(), rgb);
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> picture(
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, rgb.cols, rgb.rows), cairo_surface_destroy);
  unsigned char* const pixels = cairo_image_surface_get_data(picture.get());
  if (pixels == nullptr) throw std::runtime_error("there is too little memory for the picture");
  cv::Mat1i words(rgb.rows, rgb.cols, reinterpret_cast<int*>(pixels),
                  cairo_image_surface_get_stride(picture.get()));
  std::transform(rgb.begin(), rgb.end(), words.begin(),
                 [](const cv::Vec3b& pixel) { return pixel[0] << 16 | pixel[1] << 8 | pixel[2]; });
  cairo_surface_mark_dirty(picture.get());
  if (rgb.size().area() > kLarge) {
    auto* jpeg = new std::string(encode_picture(frame, "jpeg"));
    cairo_surface_set_mime_data(
        picture.get(), CAIRO_MIME_TYPE_JPEG, reinterpret_cast<unsigned char*>(jpeg->data()),
        jpeg->size(), [](void* owned) { delete static_cast<std::string*>(owned); }, jpeg);
  }
  cairo_set_source_surface(page, picture.get(), 0, 0);
  if (std::max(rgb.cols, rgb.rows) < kTiny) {
    cairo_pattern_set_filter(cairo_get_source(page), CAIRO_FILTER_NEAREST);
  }
  cairo_paint(page);
}

/// The stretches of the route that are above ground, in map pixels. They stop `clearance` short
/// of a bridge's side.
Lines above_ground(const Scene& scene, float clearance) {
  const std::vector<cv::Point2f>& route = *scene.route;
  const auto short_of = [&](cv::Point2f portal, cv::Point2f mouth) {
    return portal + (mouth - portal) * std::min(1.F, share(clearance, distance(portal, mouth)));
  };
  Lines parts{{route.front()}};
  for (const auto [from, to] : std::views::pairwise(route)) {
    if (const auto portals = portals_between(scene.floor->tunnels, from, to)) {
      parts.back().push_back(short_of(portals->front(), from));
      parts.push_back({short_of(portals->back(), to)});
    }
    parts.back().push_back(to);
  }
  return parts;
}

/// In frame pixels, as are the next two.
void draw_solution(cairo_t* page, const Result& result, const Style& style) {
  constexpr double kWidth = 0.3;  // corridors
  const Scene& scene = *result.scene;
  const float scale = scene.pose.scale_at(scene.middle());
  const double corridor = scene.floor->corridor_width() * scale;
  const double widest = std::max(result.width, result.height) / 150.0;
  const double width =
      style.path_width > 0 ? style.path_width : std::min(kWidth * corridor, widest);
  Lines parts = above_ground(scene, static_cast<float>(width / scale));
  for (Bends::Line& part : parts) {
    const auto line = std::make_shared<const Bends::Line>(part);
    part = Bends().rounded(line, scene.floor->corridor_width() / 2, scale);
    scene.pose.move_to_frame(part);
  }
  draw_route(page, parts, width, style.path_color);
}

/// Outlines a maze that has no route, and says why beneath it.
void draw_status(cairo_t* page, const Result& result) {
  const double size = std::max(result.width, result.height) / 100.0;  // of the type
  std::vector<cv::Point2f> outline(result.corners.size());
  std::ranges::transform(result.corners, outline.begin(),
                         [](Point corner) { return cv::Point2d(corner.x, corner.y); });
  const cv::Rect2d box = cv::boundingRect(outline) & cv::Rect(0, 0, result.width, result.height);
  outline.push_back(outline.front());
  draw_lines(page, {outline}, size / 6, kStatusColor);
  const double top = std::min(box.br().y + size / 3, result.height - 3 * size);
  draw_text(page, dgettext(GETTEXT_PACKAGE, std::string(hint(result.reason)).c_str()),
            {box.x, top, box.width, size}, kStatusColor);
}

void draw_results(cairo_t* page, const std::vector<Result>& results, const Style& style) {
  cairo_translate(page, 0.5, 0.5);  // pixel centres are whole numbers
  for (const Result& result : results) {
    if (!result.path.empty()) {
      draw_solution(page, result, style);
    } else if (result.scene && style.show_status) {
      draw_status(page, result);
    }
  }
}

}  // namespace

bool holds_answers(const std::string& name) {
  try {
    return PdfFile(name).creator() == kCreator;
  } catch (const std::runtime_error&) {
    return false;
  }
}

Answers::Answers(const std::string& name, const Options& options, const PageSolver& solver)
    : name_(name), options_(options), solver_(solver), pdf_(name, kCreator) {}

void Answers::add(const Document& document, int page, GstSample* frame,
                  const std::vector<Result>& results) {
  const mazesolve::Options& look = solver_.properties();
  const cv::Size2d pixels(results.front().width, results.front().height);
  const PdfFile* const source = document.pdf();
  const double fit = std::min(kA4.height / std::max(pixels.width, pixels.height),
                              kA4.width / std::min(pixels.width, pixels.height));
  const cv::Size2d size = source != nullptr ? source->size_of(page) : pixels * fit;
  const bool as_it_is = source != nullptr && is_plain(look) && !options_.mirror;
  if (!is_plain(look)) solver_.paint(frame, results);
  pdf_.add_page(size, [&](cairo_t* paper) {
    if (as_it_is) source->print(page, paper);
    cairo_scale(paper, size.width / pixels.width, size.height / pixels.height);
    if (!as_it_is) draw_picture(paper, frame);
    if (is_plain(look) && look.draw) draw_results(paper, results, look);
  });
  has_answers_ = true;
}

void Answers::add_notice(const std::string& text) {
  constexpr double kMargin = 72;  // points
  constexpr double kSize = 11;
  pdf_.add_page(kA4, [&](cairo_t* paper) {
    draw_text(paper, text, {kMargin, kMargin, kA4.width - 2 * kMargin, kSize}, kStatusColor);
  });
}

void Answers::finish(bool complete) {
  if (!has_answers_) return;
  OutputFile& file = pdf_.finish();
  if (complete || !file.replaces_another()) return file.commit();
  file.keep();
  throw Fault(name_, "not all was done, so the earlier file stays; the rest is in " +
                         file.draft().string());
}

}  // namespace mazesolve::command
