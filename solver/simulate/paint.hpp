// Line drawings, painted at any scale with exact widths. Colours are B, G, R.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

namespace mazesolve::sim {

/// A straight line with round ends; a disc when they coincide.
struct Stroke {
  cv::Point2f from, to;
  float width = 1;
  cv::Vec3b color{};
  float opacity = 1;
  float grain = 0;     ///< how much of the ink is missing at random, as with chalk: 0 to 1
  bool block = false;  ///< its ends are square instead
  bool operator==(const Stroke&) const = default;
};

struct Drawing {
  cv::Size size;
  cv::Vec3b paper{};
  std::vector<Stroke> strokes;
  std::string title;
  cv::Rect2f title_area;  ///< the title is centred in it, as large as fits
  cv::Vec3b title_color{};
  bool operator==(const Drawing&) const = default;
};

/// A drawing's point lies at `(point + 0.5) * scale - 0.5` of the BGRx `canvas`.
/// The edge fades over `softness` pixels of the canvas.
void paint(const Stroke& stroke, float scale, cv::Mat4b& canvas, float softness = 1);

/// Raises `coverage` to the share of each pixel that `stroke` covers. Returns the area touched.
cv::Rect paint(const Stroke& stroke, cv::Mat1b& coverage);

/// Sizes `canvas` to the drawing, and paints all of it.
void paint(const Drawing& drawing, float scale, cv::Mat4b& canvas);
cv::Size canvas_size(const Drawing& drawing, float scale);

}  // namespace mazesolve::sim
