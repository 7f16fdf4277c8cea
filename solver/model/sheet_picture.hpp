// What the reader is given to look at.
#pragma once

#include <opencv2/core/mat.hpp>

#include "mazesolve/image.hpp"

namespace mazesolve {

/// Pixels between the samples of `SheetPicture::chroma`.
inline constexpr int kChromaStep = 2;

/// The grey level from which the sensor may be saturated.
inline constexpr int kBurnt = 250;

/// A view of the frame, as `sample_luma` and `sample_chroma` give it.
struct SheetPicture {
  cv::Mat1b luma;
  cv::Mat2b chroma;
  cv::Mat1b seen;  ///< 255 where the frame had the pixel
};

/// The view of `size` whose pixels `to_frame` takes to the frame's.
SheetPicture take_picture(const Image& frame, const cv::Matx33d& to_frame, cv::Size size);

/// Borrows `picture` as a frame.
Image as_image(const SheetPicture& picture);

}  // namespace mazesolve
