#include "map/frame_average.hpp"

#include <opencv2/core.hpp>

#include "image/sample.hpp"
#include "mask/samples.hpp"

namespace mazesolve {

void FrameAverage::add(const PosedFrame& posed, cv::Size size) {
  const cv::Rect whole({}, size);
  cv::Mat1b luma;
  cv::Mat2b chroma;
  cv::Mat1b beyond(coarsened(whole, kPatchSide).size());
  sample_luma(posed.frame, posed.pose, whole, luma);
  sample_chroma(posed.frame, posed.pose, whole, kChromaStep, chroma);
  find_beyond_frame(posed, beyond);
  if (frames_++ == 0) {
    luma.convertTo(luma_, CV_16U);
    chroma.convertTo(chroma_, CV_16U);
    beyond_ = beyond;
  } else {
    cv::add(luma_, luma, luma_, cv::noArray(), CV_16U);
    cv::add(chroma_, chroma, chroma_, cv::noArray(), CV_16U);
    beyond_ |= beyond;
  }
}

SheetPicture FrameAverage::picture() const {
  SheetPicture picture;
  luma_.convertTo(picture.luma, CV_8U, 1. / frames_);
  chroma_.convertTo(picture.chroma, CV_8U, 1. / frames_);
  picture.seen = ~enlarged(beyond_, kPatchSide, {{}, luma_.size()});
  return picture;
}

}  // namespace mazesolve
