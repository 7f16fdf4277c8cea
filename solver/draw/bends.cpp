#include "draw/bends.hpp"

#include <algorithm>
#include <cmath>

#include "image/geometry.hpp"

namespace mazesolve {
namespace {

// In frame pixels:
constexpr float kUnnoticed = 0.8F;  // between a bend and its curve
constexpr float kTolerance = 0.2F;  // between a curve and its pieces

constexpr float kSharpest = 0.2F;  // the cosine of the greatest turn that is rounded
constexpr float kMostPieces = 8;
constexpr float kMuchTheSame = 1.25F;  // times the scale

/// Appends a quadratic Bézier curve round `bend`, or else the bend itself.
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
  const int pieces = cvCeil(std::min(std::sqrt(depth / kTolerance), kMostPieces));
  for (int piece = 0; piece <= pieces; ++piece) {
    const float t = static_cast<float>(piece) / static_cast<float>(pieces);
    line.push_back(bend + back * (1 - t) * (1 - t) + on * t * t);
  }
}

}  // namespace

const Bends::Line& Bends::rounded(const std::shared_ptr<const Line>& line, float reach,
                                  float scale) {
  const Line& points = *line;
  if (points.size() < 3) return points;
  if (line == line_ && scale < scale_ * kMuchTheSame && scale_ < scale * kMuchTheSame)
    return rounded_;
  line_ = line;
  scale_ = scale;
  rounded_ = {points.front()};
  for (std::size_t i = 2; i < points.size(); ++i)
    append_bend(points[i - 2], points[i - 1], points[i], reach, scale, rounded_);
  rounded_.push_back(points.back());
  return rounded_;
}

}  // namespace mazesolve
