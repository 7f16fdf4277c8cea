// Ink is contrast against the paper around it.
#pragma once

#include <opencv2/core/mat.hpp>

namespace mazesolve {

enum class Polarity { kDarkWalls, kLightWalls };

/// What is left of `luma` when strokes narrower than `window` pixels are taken away. Shadows and
/// their edges stay, so they are not ink. With a `seen` mask, only its pixels count.
cv::Mat1b paper_of(const cv::Mat1b& luma, Polarity polarity, int window,
                   const cv::Mat1b& seen = {});

/// The most paper-like value within `radius` of each pixel, of those `seen`.
cv::Mat1b blankest(const cv::Mat1b& luma, Polarity polarity, int radius,
                   const cv::Mat1b& seen = {});

/// How much each pixel stands out from `paper`, as a share of the brighter of the two: 0 on paper,
/// 255 for black on white.
void measure_ink(const cv::Mat1b& luma, const cv::Mat1b& paper, Polarity polarity, cv::Mat1b& ink);

/// The same against `paper_of(luma, polarity, window)`.
void measure_ink(const cv::Mat1b& luma, Polarity polarity, int window, cv::Mat1b& ink);

}  // namespace mazesolve
