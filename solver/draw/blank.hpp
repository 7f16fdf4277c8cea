// The largest blank rectangle in a binary picture.
#pragma once

#include <opencv2/core/mat.hpp>

namespace mazesolve {

/// The rectangle of zeros with the greatest area, of those that are at least `least` in width and
/// height; empty if there is none. It takes one sweep, in time linear in the pixels.
cv::Rect largest_blank(const cv::Mat1b& busy, cv::Size least = {1, 1});

}  // namespace mazesolve
