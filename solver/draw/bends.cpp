#include "draw/bends.hpp"

#include <algorithm>
#include <cmath>

#include "image/geometry.hpp"

namespace mazesolve {
namespace {

// In frame pixels:
constexpr float kUnnoticed = 0.9F;  // between a bend and its curve
constexpr float kTolerance = 0.3F;  // between a curve and the corners round it

constexpr float kSharpest = 0.2F;  // the cosine of the greatest turn that is rounded
constexpr float kMostCorners = 8;
constexpr float kMuchTheSame = 1.25F;  // times the scale

/// Appends the corners of a polygon round a quadratic Bézier curve, or else the `bend` itself.
void append_bend(cv::Point2f before, cv::Point2f bend, cv::Point2f after, float reach, float scale,
                 Bends::Line& line) {
  const auto arm_to = [&](cv::Point2f other) {
    return (other - bend) * std::min(0.5F, reach / length(other - bend));
  };
  const cv::Point2f back = arm_to(before);
  const cv::Point2f on = arm_to(after);
  const float cosine = -back.dot(on) / (length(back) * length(on));
  const float depth = scale * std::abs(static_cast<float>(back.cross(on))) / length(on - back) / 2;
  if (!(depth > kUnnoticed && cosine > kSharpest)) return line.push_back(bend);
  const float corners = std::ceil(std::min(std::sqrt(depth / kTolerance), kMostCorners));
  for (int corner = 0; corner < static_cast<int>(corners); ++corner) {
    // Where the tangents at these two shares of the curve meet.
    const float first = static_cast<float>(corner) / corners;
    const float second = first + 1 / corners;
    line.push_back(bend + back * (1 - first) * (1 - second) + on * first * second);
  }
}

}  // namespace

const Bends::Line& Bends::rounded(const std::shared_ptr<const Line>& line, float reach, float scale,
                                  std::span<const Tunnel> tunnels) {
  const Line& points = *line;
  if (points.size() < 3) return points;
  if (line == line_ && scale < scale_ * kMuchTheSame && scale_ < scale * kMuchTheSame)
    return rounded_;
  line_ = line;
  scale_ = scale;
  rounded_ = {points.front()};
  for (std::size_t i = 2; i < points.size(); ++i) {
    if (portals_between(tunnels, points[i - 2], points[i - 1]) ||
        portals_between(tunnels, points[i - 1], points[i])) {
      rounded_.push_back(points[i - 1]);
    } else {
      append_bend(points[i - 2], points[i - 1], points[i], reach, scale, rounded_);
    }
  }
  rounded_.push_back(points.back());
  return rounded_;
}

}  // namespace mazesolve
