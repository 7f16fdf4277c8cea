#include "read/rectify.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/pose.hpp"
#include "network/labelling.hpp"

namespace mazesolve {
namespace {

using Polygon = std::vector<cv::Point2f>;

constexpr float kMostSide = 2600;  // map pixels, which bounds time and memory

/// Extends the sides of a convex polygon over its others, least added area first, down to four.
std::optional<Polygon> four_sides(Polygon polygon) {
  while (polygon.size() > 4) {
    const auto at = [&](std::size_t i) { return polygon[i % polygon.size()]; };
    float least = std::numeric_limits<float>::max();
    std::size_t dropped = 0;
    cv::Point2f meeting;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const cv::Point2f before = at(i + 1) - at(i);
      const cv::Point2f side = at(i + 2) - at(i + 1);
      const cv::Point2f after = at(i + 3) - at(i + 2);
      if (before.cross(after) <= 0) continue;
      const cv::Point2f reach = before * (side.cross(after) / before.cross(after));
      const auto added = static_cast<float>(std::abs(reach.cross(side)));
      if (added >= least) continue;
      least = added;
      dropped = i;
      meeting = at(i + 1) + reach;
    }
    if (least == std::numeric_limits<float>::max()) return std::nullopt;
    polygon[(dropped + 1) % polygon.size()] = meeting;
    polygon.erase(polygon.begin() + static_cast<int>((dropped + 2) % polygon.size()));
  }
  if (polygon.size() < 4) return std::nullopt;
  // Begin with the side that runs most nearly to the right.
  const auto rightward = [&](int i) {
    const cv::Point2f across =
        polygon[(i + 1) % 4] - polygon[i] + polygon[(i + 2) % 4] - polygon[(i + 3) % 4];
    return across.x / cv::norm(across);
  };
  const int top = std::max({0, 1, 2, 3}, [&](int a, int b) { return rightward(a) < rightward(b); });
  std::rotate(polygon.begin(), polygon.begin() + top, polygon.end());
  return polygon;
}

/// No camera that can read it shows one side of a rectangle very much longer than its opposite,
/// or a corner nearly flat.
bool could_be_rectangle(const Polygon& quad) {
  constexpr double kMostForeshortening = 2.6;
  const auto side = [&](int i) { return cv::norm(quad[(i + 1) % 4] - quad[i]); };
  constexpr double kFlattestCorner = 0.5;  // the sine of its angle
  for (int i = 0; i < 4; ++i) {
    const double turn = (quad[(i + 1) % 4] - quad[i]).cross(quad[(i + 2) % 4] - quad[(i + 1) % 4]);
    if (turn < kFlattestCorner * side(i) * side((i + 1) % 4)) return false;
  }
  return std::max({side(0) / side(2), side(2) / side(0), side(1) / side(3), side(3) / side(1)}) <
         kMostForeshortening;
}

/// Width over height of the rectangle that a camera shows as `square_to_frame` shows the unit
/// square. The focal length is the most ordinary one that makes its corners right angles.
double true_aspect(const cv::Matx33d& square_to_frame, const Image& frame) {
  constexpr double kUsualFocal = 0.8;    // frame lengths
  constexpr double kFocalSpread = 0.4;   // of its logarithm
  constexpr double kSkewSpread = 0.015;  // radians by which a measured corner may be off
  const cv::Matx33d centred =
      scaling(frame.pixel_aspect, 1, {-frame.pixel_aspect * frame.width / 2, -frame.height / 2.0}) *
      square_to_frame;
  double least = std::numeric_limits<double>::max();
  double aspect = 1;
  constexpr int kSteps = 20;       // to either side
  constexpr double kStep = 0.125;  // spreads
  for (int step = -kSteps; step <= kSteps; ++step) {
    const double deviation = step * kStep;
    const double focal =
        kUsualFocal * std::max(frame.width, frame.height) * std::exp(deviation * kFocalSpread);
    const cv::Vec3d across(centred(0, 0), centred(1, 0), focal * centred(2, 0));
    const cv::Vec3d down(centred(0, 1), centred(1, 1), focal * centred(2, 1));
    const double skew = across.dot(down) / (cv::norm(across) * cv::norm(down));
    const double surprise = std::hypot(deviation, skew / kSkewSpread);
    if (surprise >= least) continue;
    least = surprise;
    aspect = cv::norm(across) / cv::norm(down);
  }
  // What no camera makes a rectangle was drawn askew: keep the proportions that it is seen with.
  constexpr double kMostSurprise = 6;  // spreads
  const auto span = [&](cv::Point2f from, cv::Point2f to) {
    return cv::norm(project(centred, from) - project(centred, to));
  };
  return least < kMostSurprise ? aspect : span({0, 0.5F}, {1, 0.5F}) / span({0.5F, 0}, {0.5F, 1});
}

/// From the frame to a view from above, at any scale; nothing if it is seen so already.
std::optional<cv::Matx33d> unslant(const Image& frame, const Polygon& hull, bool shaped) {
  constexpr double kFits = 0.93;      // of a quadrilateral's area that the hull must fill
  constexpr double kSquareOn = 0.99;  // of its upright bounding box
  constexpr double kRound = 0.997;    // of the area of the ellipse with the same moments
  const cv::Moments moments = cv::moments(hull);
  const cv::Size box = cv::boundingRect(hull).size() - cv::Size(1, 1);
  const std::optional<Polygon> quad = four_sides(hull);
  if (!shaped && quad && moments.m00 > kFits * cv::contourArea(*quad) &&
      could_be_rectangle(*quad)) {
    if (cv::contourArea(*quad) > kSquareOn * box.area() && frame.pixel_aspect == 1) return {};
    const Polygon square = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const cv::Matx33d square_to_frame = cv::getPerspectiveTransform(square, *quad);
    return scaling(true_aspect(square_to_frame, frame), 1) * square_to_frame.inv();
  }
  const cv::Matx22d spread =
      cv::Matx22d(moments.mu20, moments.mu11, moments.mu11, moments.mu02) * (1 / moments.m00);
  const double root = std::sqrt(cv::determinant(spread));
  constexpr double kCircular = 1.0005;  // its axes then differ by 3%
  const bool circle = cv::trace(spread) < 2 * kCircular * root;
  if (!circle && moments.m00 > kRound * 4 * std::numbers::pi * root) {
    // The inverse of the spread's square root, up to scale.
    return cv::Matx33d(spread(1, 1) + root, -spread(0, 1), 0, -spread(1, 0), spread(0, 0) + root, 0,
                       0, 0, root);
  }
  if (frame.pixel_aspect == 1) return {};
  return scaling(frame.pixel_aspect, 1);
}

Polygon transformed(const cv::Matx33d& homography, Polygon polygon) {
  for (cv::Point2f& point : polygon) point = project(homography, point);
  return polygon;
}

/// The candidate from above, with as many pixels as it has in the frame.
struct Unslanted {
  Unslanted(const Image& frame, const Candidate& candidate) {
    const std::optional<cv::Matx33d> slant = unslant(frame, candidate.hull, candidate.shaped);
    square_on = !slant;
    to_map = slant.value_or(cv::Matx33d::eye());
    const double unit =
        std::sqrt(candidate.area() / cv::contourArea(transformed(to_map, candidate.hull)));
    to_map = scaling(unit, unit) * to_map;
    box = cv::boundingRect(transformed(to_map, candidate.hull));
  }

  [[nodiscard]] float side() const { return static_cast<float>(std::max(box.width, box.height)); }

  /// At `scale`, in the middle of a map of `size`.
  [[nodiscard]] MapLayout centred(float scale, cv::Size size) const {
    const cv::Point border((size - scaled_size(scale, 0)) / 2);
    const cv::Point2d shift =
        cv::Point2d(border) - cv::Point2d(box.tl()) * scale + cv::Point2d(scale - 1, scale - 1) / 2;
    return {(scaling(scale, scale, shift) * to_map).inv(), size, scale};
  }

  /// `border` is in frame pixels.
  [[nodiscard]] cv::Size scaled_size(float scale, float border) const {
    return cv::Size(cv::Size2f(box.size()) * scale) + cv::Size(2, 2) * cvCeil(border * scale);
  }

  cv::Matx33d to_map;
  cv::Rect box;
  bool square_on;
};

/// A maze of few cells is seen with `usual_side`, and one of many with `least_pitch`: map pixels.
MapLayout lay_out_view(const Image& frame, const Candidate& candidate, float usual_side,
                       float least_pitch) {
  constexpr float kMostPitch = 27;  // map pixels, as the network was trained
  // Room for signs beside it, and for the candidate to have been too small.
  constexpr float kBorderPitches = 1.5F;
  constexpr float kBorderShare = 0.03F;
  const Unslanted view(frame, candidate);
  const float pitch =
      std::clamp(usual_side * candidate.pitch / view.side(), least_pitch, kMostPitch);
  const float scale = std::min(pitch / candidate.pitch, kMostSide / view.side());
  const float border = kBorderPitches * candidate.pitch + kBorderShare * view.side();
  return view.centred(scale, network_size(view.scaled_size(scale, border)));
}

}  // namespace

MapLayout lay_out_for_labelling(const Image& frame, const Candidate& candidate, int view) {
  // The usual side and the least pitch of each view, in its pixels.
  constexpr std::array<std::array<float, 2>, kViews> kScales{
      {{210, 11.5F}, {330, 16.5F}, {265, 14}, {380, 19}, {240, 13}}};
  const auto [side, pitch] = kScales.at(view);
  MapLayout layout = lay_out_view(frame, candidate, side, pitch);
  for (int turn = 0; turn < view; ++turn) {
    const auto [width, height] = std::pair(layout.size.width, layout.size.height);
    layout.to_frame = layout.to_frame * cv::Matx33d(0, 1, 0, -1, 0, height - 1, 0, 0, 1);
    layout.size = {height, width};
  }
  return layout;
}

MapLayout lay_out_map(const Image& frame, const Candidate& candidate) {
  // Map pixels.
  constexpr float kUsualPitch = 13;       // enough for walls a tenth as wide
  constexpr float kLeastPitch = 10;       // a frame with fewer is enlarged so far
  constexpr float kMostPitch = 56;        // no corridor needs more
  constexpr float kLeastSide = 360;       // a small maze is kept in more detail
  constexpr float kBorderPitches = 2.2F;  // in which a hand shows where it comes from
  const Unslanted view(frame, candidate);
  const float pitch =
      std::clamp(kLeastSide * candidate.pitch / view.side(), kUsualPitch, kMostPitch);
  float scale = std::min(pitch, std::max(candidate.pitch, kLeastPitch)) / candidate.pitch;
  constexpr float kNearlyWhole = 0.9F;
  if (view.square_on && scale > kNearlyWhole) scale = std::round(scale);  // it keeps its own pixels
  scale = std::min(scale, kMostSide / view.side());
  return view.centred(scale, view.scaled_size(scale, kBorderPitches * candidate.pitch + 2));
}

}  // namespace mazesolve
