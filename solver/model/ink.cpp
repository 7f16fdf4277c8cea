#include "model/ink.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "mask/morphology.hpp"

namespace mazesolve {

void measure_ink(const cv::Mat1b& luma, Polarity polarity, int window, cv::Mat1b& ink) {
  const int radius = std::max(window / 2, 1);
  const cv::Mat1b paper = polarity == Polarity::kDarkWalls
                              ? local_min(local_max(luma, radius), radius)
                              : local_max(local_min(luma, radius), radius);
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

}  // namespace mazesolve
