#include "read/ink.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "mask/morphology.hpp"

namespace mazesolve {

cv::Mat1b blankest(const cv::Mat1b& luma, Polarity polarity, int radius, const cv::Mat1b& seen) {
  if (polarity == Polarity::kDarkWalls)
    return local_max(seen.empty() ? luma : cv::Mat1b(luma & seen), radius);
  return local_min(seen.empty() ? luma : cv::Mat1b(luma | ~seen), radius);
}

cv::Mat1b paper_of(const cv::Mat1b& luma, Polarity polarity, int window, const cv::Mat1b& seen) {
  const int radius = std::max(window / 2, 1);
  const Polarity reverse =
      polarity == Polarity::kDarkWalls ? Polarity::kLightWalls : Polarity::kDarkWalls;
  return blankest(blankest(luma, polarity, radius, seen), reverse, radius, seen);
}

void measure_ink(const cv::Mat1b& luma, const cv::Mat1b& paper, Polarity polarity, cv::Mat1b& ink) {
  // Grey levels added to the brighter side, so that noise in the dark is not taken for ink.
  constexpr float kNoiseGuard = 16;
  const cv::Mat1b& brighter = polarity == Polarity::kDarkWalls ? paper : luma;
  const cv::Mat1b& darker = polarity == Polarity::kDarkWalls ? luma : paper;
  ink.create(luma.size());
  for (int y = 0; y < luma.rows; ++y) {
    std::transform(brighter[y], brighter[y] + luma.cols, darker[y], ink[y],
                   [](uchar high, uchar low) {
                     const auto step = static_cast<uchar>(std::max(high, low) - low);
                     return static_cast<uchar>(static_cast<float>(step) * (255 + kNoiseGuard) /
                                               (static_cast<float>(high) + kNoiseGuard));
                   });
  }
}

void measure_ink(const cv::Mat1b& luma, Polarity polarity, int window, cv::Mat1b& ink) {
  measure_ink(luma, paper_of(luma, polarity, window), polarity, ink);
}

}  // namespace mazesolve
