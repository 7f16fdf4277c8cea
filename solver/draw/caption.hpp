// A line of advice, placed where it hides nothing.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>
#include <string_view>

#include "draw/canvas.hpp"
#include "draw/scene.hpp"

namespace mazesolve {

class Caption {
 public:
  /// Stays where it was for as long as that is blank. `pose` takes the map to the canvas. A frame
  /// that is too small to read it in gets none.
  void draw(Canvas& canvas, const Scene& scene, const Pose& pose, std::string_view text);
  /// Where it was last drawn, in frame pixels; empty if it had no room.
  [[nodiscard]] cv::Rect plate() const { return plate_; }
  /// The next one is placed afresh.
  void clear() { text_.clear(); }

 private:
  void place(const Image& frame, const Scene& scene, const Pose& pose);
  bool fit(const Image& frame, cv::Rect room, int height);

  std::string text_;
  cv::Size frame_size_;
  int frames_unchecked_ = 0;
  cv::Rect plate_;  ///< frame pixels
  cv::Mat1b lettering_;
};

}  // namespace mazesolve
