// A picture of the sheet gathered over several frames, with less noise than any one of them.
#pragma once

#include <opencv2/core/mat.hpp>

#include "map/posed_frame.hpp"
#include "model/reading.hpp"

namespace mazesolve {

class FrameAverage {
 public:
  /// `size` is the map's.
  void add(const PosedFrame& posed, cv::Size size);
  [[nodiscard]] int frames() const { return frames_; }
  /// The mean of the frames added; it has seen what all of them have. There must be one.
  [[nodiscard]] SheetPicture picture() const;

 private:
  cv::Mat luma_, chroma_;  ///< sums
  cv::Mat1b beyond_;       ///< for each patch: some frame did not have it
  int frames_ = 0;
};

}  // namespace mazesolve
