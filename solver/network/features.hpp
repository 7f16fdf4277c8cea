// A picture as the networks take it, in training and in use.
#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>

#include "model/sheet_picture.hpp"

namespace mazesolve {

/// For each 2x2 pixels: their four lumas against the local mean and contrast, row by row; their
/// plain brightness; U; V; and `kFeatureUnit` if they were seen. What was not seen is all zeros.
inline constexpr int kFeatureCount = 8;
using Features = cv::Mat_<cv::Vec<std::int8_t, kFeatureCount>>;

/// The value that stands for 1.
inline constexpr int kFeatureUnit = 32;

/// The picture's sides are multiples of 8.
Features features_of(const SheetPicture& picture);

}  // namespace mazesolve
