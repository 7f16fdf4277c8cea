#include "find/ink.hpp"

#include <algorithm>

#include "find/morphology.hpp"

namespace mazesolve {

cv::Mat1b paper_of(const cv::Mat1b& luma, Polarity polarity, int window) {
  const int radius = std::max(window / 2, 1);
  return polarity == Polarity::kDarkWalls ? local_min(local_max(luma, radius), radius)
                                          : local_max(local_min(luma, radius), radius);
}

void measure_ink(const cv::Mat1b& luma, const cv::Mat1b& paper, Polarity polarity, cv::Mat1b& ink) {
  // Grey levels added to the brighter side, so that noise in the dark is not taken for ink.
  constexpr float kNoiseGuard = 16;
  const cv::Mat1b& brighter = polarity == Polarity::kDarkWalls ? paper : luma;
  const cv::Mat1b& darker = polarity == Polarity::kDarkWalls ? luma : paper;
  ink.create(luma.size());
  for (int y = 0; y < luma.rows; ++y) {
    std::transform(
        brighter[y], brighter[y] + luma.cols, darker[y], ink[y], [](float high, float low) {
          return static_cast<uchar>((high - low) * (255 + kNoiseGuard) / (high + kNoiseGuard));
        });
  }
}

void measure_ink(const cv::Mat1b& luma, Polarity polarity, int window, cv::Mat1b& ink) {
  measure_ink(luma, paper_of(luma, polarity, window), polarity, ink);
}

}  // namespace mazesolve
