#include "track/filters.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mazesolve {
namespace {

constexpr int kTaperWidth = 3;      // samples
constexpr float kLongestShift = 2;  // samples; a slope says nothing beyond it

using Values = std::array<float, kPatchArea>;

float dot(const Values& first, const Values& second) {
  std::array<float, kPatchSamples> sums{};  // by column, so that the compiler may use vectors
  for (int row = 0; row < kPatchArea; row += kPatchSamples) {
    for (int x = 0; x < kPatchSamples; ++x) sums[x] += first[row + x] * second[row + x];
  }
  return std::accumulate(sums.begin(), sums.end(), 0.F);
}

template <class Function>
Values values_of(Function function) {
  Values values;
  for (int y = 0; y < kPatchSamples; ++y) {
    for (int x = 0; x < kPatchSamples; ++x) values[y * kPatchSamples + x] = function(x, y);
  }
  return values;
}

/// Fades to zero at the patch's edge, so that a wall which lies across it does not pull.
Values tapered(Values values) {
  static const Values kTaper = values_of([](int x, int y) {
    const auto ramp = [](int i) {
      return static_cast<float>(std::min({i, kPatchSamples - 1 - i, kTaperWidth})) / kTaperWidth;
    };
    return ramp(x) * ramp(y);
  });
  for (int i = 0; i < kPatchArea; ++i) values[i] *= kTaper[i];
  return values;
}

/// Changes the tapered `filter` so that it gives zero on `picture`.
void blind_to(const Values& picture, Values& filter) {
  const Values fading = tapered(picture);
  const float share = dot(filter, picture) / (dot(fading, picture) + 1e-3F);
  for (int i = 0; i < kPatchArea; ++i) filter[i] -= share * fading[i];
}

/// The same for even light, and for light that changes steadily across the patch.
void blind_to_light(Values& filter) {
  constexpr float kMiddle = (kPatchSamples - 1) / 2.F;
  static const std::array kLights{
      values_of([](int, int) { return 1.F; }),
      values_of([](int x, int) { return static_cast<float>(x) - kMiddle; }),
      values_of([](int, int y) { return static_cast<float>(y) - kMiddle; })};
  for (const Values& light : kLights) blind_to(light, filter);
}

Patch quantised(const Values& values, float peak) {
  Patch patch;
  for (int i = 0; i < kPatchArea; ++i) {
    const float scaled =
        std::clamp<float>(values[i] * (kPatchPeak / peak), -kPatchPeak, kPatchPeak);
    patch[i] = static_cast<std::int16_t>(scaled);
  }
  return patch;
}

}  // namespace

Filters filters_for(const std::uint8_t* luma, std::ptrdiff_t stride) {
  const auto at = [&](int x, int y) -> int {
    return luma[(y + kCutMargin) * stride + x + kCutMargin];
  };
  // Smoothed, the slopes reach further, and depend less on where the frame's pixels fall.
  std::array<std::array<float, kPatchSamples + 2>, kPatchSamples + 2> smooth;
  for (int y = -1; y <= kPatchSamples; ++y) {
    const auto column = [&](int x) { return at(x, y - 1) + 2 * at(x, y) + at(x, y + 1); };
    for (int x = -1; x <= kPatchSamples; ++x) {
      smooth[y + 1][x + 1] = static_cast<float>(column(x - 1) + 2 * column(x) + column(x + 1)) / 16;
    }
  }
  const Values sharp = values_of([&](int x, int y) { return static_cast<float>(at(x, y)); });
  Values look = tapered(sharp);
  blind_to_light(look);
  std::array slopes{
      tapered(values_of([&](int x, int y) { return smooth[y + 1][x + 2] - smooth[y + 1][x]; })),
      tapered(values_of([&](int x, int y) { return smooth[y + 2][x + 1] - smooth[y][x + 1]; }))};
  for (Values& slope : slopes) {  // a change of light or contrast must not look like a shift
    blind_to_light(slope);
    const float share = dot(slope, sharp) / (dot(look, sharp) + 1);
    for (int i = 0; i < kPatchArea; ++i) slope[i] -= share * look[i];
  }
  // No value is likely to exceed a quarter of the norm.
  const float peak = std::sqrt(dot(slopes[0], slopes[0]) + dot(slopes[1], slopes[1]) + 1) / 4;
  return {quantised(look, std::sqrt(dot(look, look) + 1) / 4),
          {quantised(slopes[0], peak), quantised(slopes[1], peak)}};
}

/// Newton's step, in each direction in which the patch has slopes. It takes the frame's own slopes,
/// so it is as long under blur as without, and says nothing along a smear.
std::optional<Shift> shift_from(const FilterSums& sums, float correlation) {
  constexpr float kSlopePerDifference = 0.62F;  // a half, and more since differences flatten slopes
  constexpr float kFlattest = 0.2F;             // of the mean of both directions
  const auto& [along_x, along_y] = sums.slope_by_difference;
  const float mean = (along_x[0] + along_y[1]) / 2;
  if (mean <= 0) return std::nullopt;
  // The symmetric part of the slopes, over their mean, is 1 + `stretch`.
  const float diagonal = along_x[0] / mean - 1;
  const float cross = (along_x[1] + along_y[0]) / (2 * mean);
  const cv::Matx22f stretch(diagonal, cross, cross, -diagonal);
  const float spread = std::sqrt(diagonal * diagonal + cross * cross + 1e-12F);
  const cv::Vec2f pull =
      cv::Vec2f(sums.slope[0], sums.slope[1]) * (-1 / (mean * kSlopePerDifference));
  const float explained = correlation * correlation;
  const float trust = explained * explained * explained * explained;  // a poor match is often false
  Shift shift;
  for (const float sign : {1.F, -1.F}) {
    const float steepness = 1 + sign * spread;
    if (steepness < kFlattest) continue;
    const cv::Matx22f direction = (cv::Matx22f::eye() + stretch * (sign / spread)) * 0.5F;
    shift.samples += direction * pull * (1 / steepness);
    shift.certainty += direction * (std::min(1.F, steepness * steepness) * trust);
  }
  if (shift.samples.dot(shift.samples) > kLongestShift * kLongestShift) return std::nullopt;
  return shift;
}

}  // namespace mazesolve
