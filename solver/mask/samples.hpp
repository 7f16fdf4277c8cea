// Pictures that have one sample for several pixels, and their usual values.
#pragma once

#include <opencv2/core/mat.hpp>

namespace mazesolve {

/// What holds `area` in a picture that has one sample for every `step` x `step` pixels.
inline cv::Rect coarsened(cv::Rect area, int step) {
  return {cv::Point(area.x / step, area.y / step),
          cv::Point((area.br().x + step - 1) / step, (area.br().y + step - 1) / step)};
}

/// The pixels that `samples` of such a picture stand for, cut to `limit`.
inline cv::Rect refined(cv::Rect samples, int step, cv::Size limit) {
  return cv::Rect(samples.tl() * step, samples.size() * step) & cv::Rect({}, limit);
}

/// `area` of the map, out of a picture that has one sample for every `step` x `step` pixels.
cv::Mat1b enlarged(const cv::Mat1b& samples, int step, cv::Rect area);

/// The top left pixel of every `step` x `step`. Unlike OpenCV's resize, these start no threads.
cv::Mat1b sampled(const cv::Mat1b& picture, int step);

/// The value that `share` of the pixels under `mask` do not exceed; 0 if there are none.
int percentile(const cv::Mat1b& picture, const cv::Mat1b& mask, double share);

inline int squared_difference(const cv::Vec2b& chroma, const cv::Vec2i& from) {
  const cv::Vec2i offset = cv::Vec2i(chroma) - from;
  return offset.dot(offset);
}

/// The median U and V, which on a sheet are the paper's.
cv::Vec2i usual_chroma(const cv::Mat2b& chroma);

}  // namespace mazesolve
