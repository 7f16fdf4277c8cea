// OpenCV has this conversion, but runs it on worker threads.
#include "search/classic/lab.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <opencv2/core.hpp>

namespace mazesolve {
namespace {

const std::array<float, 256> kLinearLight = [] {
  std::array<float, 256> table{};
  for (std::size_t level = 0; level < table.size(); ++level) {
    const float value = static_cast<float>(level) / 255;
    table.at(level) = value < 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
  }
  return table;
}();

// The standard's cube root with a straight toe, written so that the compiler vectorises it: a first
// guess from the exponent's bits, and one step of Halley's method for five digits.
float lightness(float share) {
  constexpr float kToe = 216.F / 24389;
  constexpr std::int32_t kGuessBias = 0x2a510000;
  const auto bits = std::bit_cast<std::int32_t>(share);
  const auto guess = std::bit_cast<float>(bits / 3 + kGuessBias);
  const float cube = guess * guess * guess;
  const float root = guess * (cube + 2 * share) / (2 * cube + share);
  const float toe = share * (841.F / 108) + 4.F / 29;
  const auto on_toe = static_cast<float>(bits < std::bit_cast<std::int32_t>(kToe));
  return root + (toe - root) * on_toe;
}

}  // namespace

void to_lab(std::span<const cv::Vec3b> rgb, std::span<cv::Vec3f> lab) {
  // To X, Y and Z, each as a share of white's.
  const cv::Matx33f to_xyz(0.43395F, 0.37621F, 0.18984F, 0.21267F, 0.71515F, 0.07218F, 0.01776F,
                           0.10947F, 0.87277F);
  std::ranges::transform(rgb, lab.begin(), [&](const cv::Vec3b& color) {
    return to_xyz *
           cv::Vec3f(kLinearLight[color[0]], kLinearLight[color[1]], kLinearLight[color[2]]);
  });
  for (cv::Vec3f& color : lab) {
    const float x = lightness(color[0]);
    const float y = lightness(color[1]);
    const float z = lightness(color[2]);
    color = {116 * y - 16, 500 * (x - y), 200 * (y - z)};
  }
}

}  // namespace mazesolve
