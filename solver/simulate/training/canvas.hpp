// What a training picture is painted on, and with.
//
// Shapes are given in *page coordinates*, whose unit is the maze's pitch, and land on the picture
// through a `View`.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <span>

#include "model/label.hpp"
#include "simulate/training/assets.hpp"
#include "simulate/training/colours.hpp"
#include "simulate/training/dice.hpp"

namespace mazesolve::sim {

struct View {
  cv::Size size;  ///< of the picture
  cv::Matx33d homography = cv::Matx33d::eye();
  float barrel = 0;  ///< how much nearer the middle the picture's corners come

  [[nodiscard]] cv::Point2f operator()(cv::Point2f page) const;
  /// Pixels for each page unit.
  [[nodiscard]] float scale_at(cv::Point2f page) const;
  [[nodiscard]] bool shows(cv::Point2f page, float reach) const;
  /// Roughly the part of the page that is in the picture.
  [[nodiscard]] cv::Rect2f visible() const;
  /// The view of coordinates whose origin is at `origin`, and whose unit vector along x is `axis`.
  [[nodiscard]] View moved(cv::Point2f origin, cv::Point2f axis) const;
};

/// A rectangle on the page, for a picture or a line of text.
struct Place {
  cv::Point2f centre;
  float height = 1;
  cv::Point2f along{1, 0};  ///< a unit vector
};

/// The coverage of some shapes, to be painted in one go.
class Stencil {
 public:
  explicit Stencil(const View& view) : view_(view), coverage_(view.size, 0) {}

  /// A line is at least `least_pixels` wide.
  Stencil& line(cv::Point2f from, cv::Point2f to, float width, bool square = false,
                float least_pixels = 0);
  Stencil& polyline(std::span<const cv::Point2f> points, float width, bool square = false,
                    float least_pixels = 0);
  Stencil& disc(cv::Point2f centre, float width) { return line(centre, centre, width); }
  Stencil& polygon(std::span<const cv::Point2f> corners);
  Stencil& box(const cv::Rect2f& box);
  Stencil& frame(const cv::Rect2f& box, float width);
  /// Adds what an odd number of `edges` surround. They form closed loops, in any order.
  Stencil& enclosed(std::span<const Line> edges);
  Stencil& stamp(const cv::Mat1b& shape, const Place& place);

  [[nodiscard]] const cv::Mat1b& coverage() const { return coverage_; }
  /// Holds all that is covered.
  [[nodiscard]] cv::Rect bounds() const { return bounds_; }

 private:
  View view_;
  cv::Mat1b coverage_;
  cv::Rect bounds_;
};

/// A picture in the making, with its labels.
struct Canvas {
  Canvas(const View& first_view, const Assets& stock, unsigned seed);

  [[nodiscard]] Stencil stencil() const { return Stencil(view); }
  cv::Mat1b& label(Label which) { return labels.at(static_cast<int>(which)); }
  /// Adds `shape` to a label.
  void label(Label which, const Stencil& shape) {
    label(which) = cv::max(label(which), shape.coverage());
  }

  void fill(const Stencil& shape, const Colour& colour, float opacity = 1);
  void fill(const cv::Mat1b& coverage, const Colour& colour, float opacity = 1);
  void fill(const cv::Mat1b& coverage, const cv::Mat4b& texture);
  /// Darkens what lies `offset` pixels from `coverage`.
  void cast_shadow(const cv::Mat1b& coverage, cv::Point2f offset, float softness, float depth);
  /// Paints a piece of clip art no wider than it is high, in colour or as a line drawing.
  void draw_figure(const Place& place);
  /// The picture's colour at a point of the page.
  [[nodiscard]] Colour colour_at(cv::Point2f page) const;

  View view;
  const Assets& assets;
  Dice dice;
  cv::Mat4b picture;  ///< BGRx
  std::array<cv::Mat1b, kLabelCount> labels;
};

cv::Mat1b shifted(const cv::Mat1b& coverage, cv::Point2f pixels);
cv::Mat1b blurred(const cv::Mat1b& coverage, float pixels);
/// `gain` counts as 1 where it is more.
cv::Mat1b faded(const cv::Mat1b& coverage, const cv::Mat1f& gain);
/// The corners of a regular polygon, or with `inner` under 1 of a star.
Line star(cv::Point2f centre, cv::Point2f tip, int points, float inner);

}  // namespace mazesolve::sim
