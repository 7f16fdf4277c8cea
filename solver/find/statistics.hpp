// Small measures that the reading stages share.
#pragma once

#include <algorithm>
#include <vector>

namespace mazesolve {

/// 0 at `bad` and beyond it, 1 at `good` and beyond it, and linear between.
inline float ramp(float value, float bad, float good) {
  return std::clamp((value - bad) / (good - bad), 0.F, 1.F);
}

/// `part` over `whole`, or 0 of nothing.
inline float share(double part, double whole) {
  return whole > 0 ? static_cast<float>(part / whole) : 0;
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

}  // namespace mazesolve
