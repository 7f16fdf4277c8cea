// Ink is contrast against the paper around it.
#pragma once

#include <opencv2/core/mat.hpp>

namespace mazesolve {

enum class Polarity { kDarkWalls, kLightWalls };

/// How much each pixel stands out from the paper, as a share of the brighter of the two: 0 on
/// paper, 255 for black on white. The paper is what is left when strokes narrower than `window`
/// pixels are taken away, so shadows and their edges are not ink.
void measure_ink(const cv::Mat1b& luma, Polarity polarity, int window, cv::Mat1b& ink);

}  // namespace mazesolve
