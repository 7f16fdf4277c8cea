#include "simulate/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace mazesolve::sim {
namespace {

float distance_to_segment(cv::Point2f point, cv::Point2f a, cv::Point2f b) {
  const cv::Point2f run = b - a;
  const float share = a == b ? 0 : std::clamp((point - a).dot(run) / run.dot(run), 0.F, 1.F);
  return distance(point, a + run * share);
}

bool separates(cv::Point2f a, cv::Point2f b, cv::Point2f c, cv::Point2f d) {
  return (b - a).cross(c - a) * (b - a).cross(d - a) < 0;
}

}  // namespace

cv::Point2d heading(double angle) {
  return {std::cos(angle), std::sin(angle)};
}

float distance(cv::Point2f a, cv::Point2f b, cv::Point2f c, cv::Point2f d) {
  // Rounding can put the ends of collinear segments on either side of each other, however far
  // apart they lie. Segments that do cross have their middles close.
  const bool near = distance(a + b, c + d) <= distance(a, b) + distance(c, d);
  if (near && separates(a, b, c, d) && separates(c, d, a, b)) return 0;
  return std::min({distance_to_segment(a, c, d), distance_to_segment(b, c, d),
                   distance_to_segment(c, a, b), distance_to_segment(d, a, b)});
}

cv::Rect2f extent(std::span<const cv::Point2f> points) {
  cv::Point2f low = points.front();
  cv::Point2f high = low;
  for (const cv::Point2f point : points) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  return {low, high};
}

Line rounded(const Line& line) {
  Line cut{line.front()};
  for (std::size_t i = 1; i < line.size(); ++i) {
    cut.insert(cut.end(), {(3 * line[i - 1] + line[i]) / 4, (line[i - 1] + 3 * line[i]) / 4});
  }
  cut.push_back(line.back());
  return cut;
}

}  // namespace mazesolve::sim
