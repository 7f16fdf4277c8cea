// What a network has said about one picture.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

#include "image/geometry.hpp"
#include "model/label.hpp"

namespace mazesolve {

/// Pixels each way that share one sample of every label but the walls.
inline constexpr int kLabelStep = 4;

/// Where such a sample is, in the pixels that were labelled.
inline cv::Matx33d label_to_pixels() {
  constexpr double kMiddle = (kLabelStep - 1) / 2.0;
  return scaling(kLabelStep, kLabelStep, {kMiddle, kMiddle});
}

/// Probabilities in 255ths, but for the pitch, which is a `pitch_level`.
struct Labels {
  std::array<cv::Mat1b, kLabelCount> planes;

  cv::Mat1b& operator[](Label label) { return planes.at(static_cast<int>(label)); }
  const cv::Mat1b& operator[](Label label) const { return planes.at(static_cast<int>(label)); }
};

/// A probability as such a level.
constexpr int level_of(double probability) {
  return static_cast<int>(255 * probability);
}

}  // namespace mazesolve
