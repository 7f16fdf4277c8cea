// OpenCV pictures as frames.
#pragma once

#include <opencv2/core/mat.hpp>

#include "mazesolve/image.hpp"

namespace mazesolve {

/// Borrows an 8-bit grey, BGR or BGRx picture.
Image wrap(const cv::Mat& picture);

}  // namespace mazesolve
