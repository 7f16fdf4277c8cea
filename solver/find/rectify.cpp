#include "find/rectify.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"

namespace mazesolve {
namespace {

using Polygon = std::vector<cv::Point2f>;

constexpr float kBorderPitches = 2.2F;  // round the maze: room for marks and arrows beside it
constexpr float kLeastSide = 360;       // map pixels: a small maze is read in more detail
constexpr float kMostPitch = 56;        // map pixels: but no corridor needs more
constexpr float kBitmapPitch = 3.2F;  // frame pixels: enlarging such a maze would round its corners
constexpr float kMostSide = 2600;     // map pixels, which bounds time and memory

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

/// Map pixels per frame pixel for a drawing whose longer side is `side` frame pixels.
float choose_scale(float side, float pitch, float wanted_pitch) {
  constexpr float kUsablePitch = 10;     // map pixels; enlarging beyond it adds nothing
  constexpr float kEnlargedSide = 1500;  // map pixels; enlarging beyond it costs too much
  const float scale =
      std::min(std::max(wanted_pitch / pitch, kLeastSide / side), kMostPitch / pitch);
  const float enlargement = std::max(1.F, std::min(kUsablePitch / pitch, kEnlargedSide / side));
  return std::min({scale, enlargement, kMostSide / side});
}

}  // namespace

MapLayout lay_out_map(const Image& frame, const Candidate& candidate, float pitch) {
  const std::optional<cv::Matx33d> slant = unslant(frame, candidate.hull, candidate.shaped);
  cv::Matx33d to_map = slant.value_or(cv::Matx33d::eye());
  const double unit =
      std::sqrt(candidate.area() / cv::contourArea(transformed(to_map, candidate.hull)));
  to_map = scaling(unit, unit) * to_map;
  const cv::Rect box = cv::boundingRect(transformed(to_map, candidate.hull));

  float scale =
      choose_scale(static_cast<float>(std::max(box.width, box.height)), candidate.pitch, pitch);
  // A picture that is square on keeps its own pixels, which may each be a corridor.
  constexpr float kNearlyWhole = 0.9F;
  if (!slant && scale > kNearlyWhole)
    scale = candidate.pitch < kBitmapPitch ? 1 : std::round(scale);
  const int border = cvCeil((kBorderPitches * candidate.pitch + 2) * scale);
  const cv::Point2d shift = cv::Point2d(border, border) - cv::Point2d(box.tl()) * scale +
                            cv::Point2d(scale - 1, scale - 1) / 2;
  MapLayout layout{
      .pose = {},
      .size = cv::Size(cv::Size2f(box.size()) * scale) + cv::Size(2 * border, 2 * border),
      .scale = scale};
  layout.pose.homography = (scaling(scale, scale, shift) * to_map).inv();
  return layout;
}

}  // namespace mazesolve
