// Small measures of values and shapes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numbers>
#include <opencv2/core/types.hpp>
#include <vector>

namespace mazesolve {

/// Rates a value: 0 at `none` and beyond it, 1 at `full` and beyond it, and linear between.
struct Ramp {
  float none = 0;
  float full = 0;
  float operator()(float value) const {
    return std::clamp((value - none) / (full - none), 0.F, 1.F);
  }
};

/// `part` over `whole`, or 0 of nothing.
inline float share(double part, double whole) {
  return whole > 0 ? static_cast<float>(part / whole) : 0;
}

inline cv::Point2f centroid(const cv::Moments& shape) {
  return {share(shape.m10, shape.m00), share(shape.m01, shape.m00)};
}

/// 1 for a disc, and more for any other shape: about 2 for a stroke four times as long as it is
/// wide.
inline float sprawl(const cv::Moments& shape) {
  return share(2 * std::numbers::pi * (shape.mu20 + shape.mu02), shape.m00 * shape.m00);
}

/// The value that `below` of `values` lie under; 0 if there are none.
inline float quantile(std::vector<float> values, float below) {
  if (values.empty()) return 0;
  const auto nth = values.begin() + static_cast<int>(below * static_cast<float>(values.size() - 1));
  std::nth_element(values.begin(), nth, values.end());
  return *nth;
}

inline float median(std::vector<float> values) {
  return quantile(std::move(values), 0.5F);
}

/// The same measures of grey levels, without keeping them.
class Histogram {
 public:
  void add(std::uint8_t level, int times = 1) {
    counts_[level] += times;
    total_ += times;
  }
  [[nodiscard]] int total() const { return total_; }

  [[nodiscard]] float quantile(float below) const {
    int level = 0;
    int rank = static_cast<int>(below * static_cast<float>(total_ - 1));
    while (total_ > 0 && (rank -= counts_[level]) >= 0) ++level;
    return static_cast<float>(level);
  }
  [[nodiscard]] float median() const { return quantile(0.5F); }

 private:
  std::array<int, 256> counts_{};
  int total_ = 0;
};

/// The usual one of many colours.
struct ColourCount {
  Histogram u, v;

  void add(cv::Vec2b colour) {
    u.add(colour[0]);
    v.add(colour[1]);
  }
  [[nodiscard]] int total() const { return u.total(); }
  [[nodiscard]] cv::Vec2f median() const { return {u.median(), v.median()}; }
};

}  // namespace mazesolve
