// Whole frames in colour.
#pragma once

#include <opencv2/core/mat.hpp>

#include "mazesolve/image.hpp"

namespace mazesolve {

/// A frame of any layout as R, G and B. What is transparent reads as white.
void read_rgb(const Image& frame, cv::Mat3b& rgb);

}  // namespace mazesolve
