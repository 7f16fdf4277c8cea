#include "simulate/paint.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "simulate/geometry.hpp"
#include "simulate/random.hpp"

namespace mazesolve::sim {
namespace {

cv::Point2f on_canvas(cv::Point2f point, float scale) {
  const cv::Point2f half(0.5F, 0.5F);
  return (point + half) * scale - half;
}

void blend(cv::Vec4b& pixel, cv::Vec3b color, float cover) {
  const int weight = static_cast<int>(cover * 256);
  for (int c = 0; c < 3; ++c) {
    pixel[c] = static_cast<uchar>((color[c] * weight + pixel[c] * (256 - weight) + 128) / 256);
  }
}

/// From 0 to 1, and fixed to the drawing, so that it is the same at every scale.
float speckle(cv::Point2f pixel, float scale) {
  const auto x = static_cast<std::uint64_t>((pixel.x + 0.5F) / scale);
  const auto y = static_cast<std::uint64_t>((pixel.y + 0.5F) / scale);
  return static_cast<float>(scramble(x << 32U | y) % 256) / 255;
}

/// The share of a pixel, `offset` from a line's middle, that the line covers. It is exact also for
/// lines thinner than the pixel.
float cover_across(float offset, float radius, float softness) {
  return std::clamp(std::min(radius - offset + softness / 2, 2 * radius) / softness, 0.F, 1.F);
}

void paint_title(const Drawing& drawing, float scale, cv::Mat4b& canvas) {
  constexpr int kFont = cv::FONT_HERSHEY_DUPLEX;
  constexpr double kFontScale = 3;  // lettered large, then reduced to fit
  constexpr int kWeight = 7;
  int descent = 0;
  const cv::Size text = cv::getTextSize(drawing.title, kFont, kFontScale, kWeight, &descent);
  cv::Mat1b letters = cv::Mat1b::zeros(text.height + descent + kWeight, text.width + 2 * kWeight);
  cv::putText(letters, drawing.title, {kWeight, text.height + kWeight}, kFont, kFontScale, 255,
              kWeight, cv::LINE_AA);

  const cv::Rect2f area = drawing.title_area;
  const cv::Size2f lettered = letters.size();
  const cv::Size2f fitted =
      lettered * (scale * std::min(area.width / lettered.width, area.height / lettered.height));
  const cv::Point2f corner =
      on_canvas((area.tl() + area.br()) / 2, scale) - cv::Point2f(fitted) / 2;
  const cv::Rect target = cv::Rect(cv::Rect2f(corner, fitted)) & cv::Rect({}, canvas.size());
  if (target.empty()) return;
  cv::resize(letters, letters, target.size(), 0, 0, cv::INTER_AREA);
  for (int y = 0; y < target.height; ++y) {
    for (int x = 0; x < target.width; ++x) {
      blend(canvas(target.y + y, target.x + x), drawing.title_color,
            static_cast<float>(letters(y, x)) / 255);
    }
  }
}

/// Calls `visit(x, y, cover)` for the pixels that `stroke` touches, and returns their bounds.
template <typename Visit>
cv::Rect rasterise(const Stroke& stroke, float scale, cv::Size size, float softness, Visit visit) {
  const cv::Point2f from = on_canvas(stroke.from, scale);
  const cv::Point2f run = (stroke.to - stroke.from) * scale;
  const cv::Point2f axis = run == cv::Point2f() ? cv::Point2f(1, 0) : run / length(run);
  const cv::Point2f per_length = run == cv::Point2f() ? run : run / run.dot(run);
  const float radius = stroke.width * scale / 2;
  const float reach = radius + softness / 2;
  const float corner = reach * (stroke.block ? std::numbers::sqrt2_v<float> : 1) + 1;
  const cv::Point2f spread(corner, corner);
  const cv::Rect2f span(from, from + run);
  const cv::Rect box = cv::Rect(cv::Rect2f(span.tl() - spread, span.br() + spread) &
                                cv::Rect2f({}, cv::Size2f(size))) &
                       cv::Rect({}, size);
  for (int y = box.y; y < box.br().y; ++y) {
    for (int x = box.x; x < box.br().x; ++x) {
      const cv::Point2f pixel(static_cast<float>(x), static_cast<float>(y));
      cv::Point2f off = pixel - from;
      off -= run * std::clamp(off.dot(per_length), 0.F, 1.F);
      const cv::Point2f own(off.dot(axis), off.cross(axis));
      const float squared = stroke.block ? std::max(own.x * own.x, own.y * own.y) : off.dot(off);
      if (squared >= reach * reach) continue;
      float cover = stroke.opacity * cover_across(std::sqrt(squared), radius, softness);
      if (stroke.grain > 0) cover *= 1 - stroke.grain * speckle(pixel, scale);
      visit(x, y, cover);
    }
  }
  return box;
}

}  // namespace

void paint(const Stroke& stroke, float scale, cv::Mat4b& canvas, float softness) {
  rasterise(stroke, scale, canvas.size(), softness,
            [&](int x, int y, float cover) { blend(canvas(y, x), stroke.color, cover); });
}

cv::Rect paint(const Stroke& stroke, cv::Mat1b& coverage) {
  return rasterise(stroke, 1, coverage.size(), 1, [&](int x, int y, float cover) {
    coverage(y, x) = std::max(coverage(y, x), static_cast<uchar>(cover * 255));
  });
}

void paint(const Drawing& drawing, float scale, cv::Mat4b& canvas) {
  canvas.create(canvas_size(drawing, scale));
  canvas = cv::Vec4b(drawing.paper[0], drawing.paper[1], drawing.paper[2], 255);
  for (const Stroke& stroke : drawing.strokes) paint(stroke, scale, canvas);
  if (!drawing.title.empty()) paint_title(drawing, scale, canvas);
}

cv::Size canvas_size(const Drawing& drawing, float scale) {
  const cv::Size size = cv::Size2f(drawing.size) * scale;
  return {std::max(size.width, 1), std::max(size.height, 1)};
}

}  // namespace mazesolve::sim
