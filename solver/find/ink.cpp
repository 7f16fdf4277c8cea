#include "find/ink.hpp"

#include <algorithm>

#include "find/morphology.hpp"

namespace mazesolve {

void measure_ink(const cv::Mat1b& luma, Polarity polarity, int window, cv::Mat1b& ink) {
  // Grey levels added to the brighter side, so that noise in the dark is not taken for ink.
  constexpr float kNoiseGuard = 16;
  const int radius = std::max(window / 2, 1);
  const bool dark = polarity == Polarity::kDarkWalls;
  const cv::Mat1b paper = dark ? local_min(local_max(luma, radius), radius)
                               : local_max(local_min(luma, radius), radius);
  const cv::Mat1b& brighter = dark ? paper : luma;
  const cv::Mat1b& darker = dark ? luma : paper;
  ink.create(luma.size());
  for (int y = 0; y < luma.rows; ++y) {
    std::transform(brighter[y], brighter[y] + luma.cols, darker[y], ink[y],
                   [](float high, float low) {
                     return static_cast<uchar>((high - low) * (255 + kNoiseGuard) /
                                               (high + kNoiseGuard));
                   });
  }
}

}  // namespace mazesolve
