// How far the walls are from any point of the floor. All in map pixels.
#pragma once

#include <algorithm>
#include <cstddef>
#include <opencv2/core/types.hpp>
#include <span>

#include "image/geometry.hpp"
#include "model/floor.hpp"

namespace mazesolve {

/// The clearance in the middle of a usual corridor. A route has no use for more.
inline float middle_clearance(const Floor& floor) {
  return floor.corridor_width() / 2;
}

/// The clearance between pixels. Beyond the map its edge repeats. The map is at least 2x2.
class Clearance {
 public:
  explicit Clearance(const Floor& floor)
      : values_(floor.clearance.steps[0]),
        stride_(static_cast<std::ptrdiff_t>(floor.clearance.steps.step1())),
        limit_(cv::Point2f(cv::Point(floor.walls.size())) - cv::Point2f(1.01F, 1.01F)) {}

  [[nodiscard]] cv::Point2f within(cv::Point2f point) const {
    return {std::min(std::max(point.x, 0.F), limit_.x), std::min(std::max(point.y, 0.F), limit_.y)};
  }

  float operator()(cv::Point2f point) const {
    const auto [x, y] = within(point);
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const short* above = values_ + row * stride_ + column;
    const short* below = above + stride_;
    const float right = x - static_cast<float>(column);
    const float top = above[0] + (above[1] - above[0]) * right;
    const float bottom = below[0] + (below[1] - below[0]) * right;
    return (top + (bottom - top) * (y - static_cast<float>(row))) / Distances::kStepsPerPixel;
  }

  /// The same for many points. Each span's size is the same multiple of `kBatch`.
  void at(std::span<const float> x, std::span<const float> y, std::span<float> out) const;
  static constexpr std::size_t kBatch = 8;

  /// Whether a line has `least` clearance wherever it is looked at, which is every `step` pixels.
  [[nodiscard]] bool keeps(cv::Point2f from, cv::Point2f to, float least, float step) const {
    const float total = length(to - from);
    for (float along = step; along < total;) {
      const float spare = (*this)(from + (to - from) * (along / total)) - least;
      if (spare < 0) return false;
      along += std::max(spare, step);
    }
    return true;
  }

 private:
  const short* values_;
  std::ptrdiff_t stride_;
  cv::Point2f limit_;
};

}  // namespace mazesolve
