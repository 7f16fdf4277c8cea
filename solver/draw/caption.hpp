// A line of advice, placed where it hides nothing and then left there.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "draw/canvas.hpp"
#include "draw/scene.hpp"
#include "mazesolve/mazesolve.hpp"

namespace mazesolve {

class Caption {
 public:
  explicit Caption(Typesetter typesetter = {}) : typesetter_(std::move(typesetter)) {}

  /// `pose` takes the map to the canvas. A frame that is too small to read it in gets none.
  void draw(Canvas& canvas, const Scene& scene, const Pose& pose, std::string_view text);
  /// Where it was last drawn, in frame pixels; empty if it had no room.
  [[nodiscard]] cv::Rect plate() const { return plate_; }
  /// Call it for each frame that has none. After a long pause the next one is placed afresh.
  void hide();

 private:
  void place(const Image& frame, const Scene& scene, const Pose& pose);
  void set_type(const Image& frame);

  Typesetter typesetter_;
  std::string text_;
  cv::Size frame_size_;  ///< that it was placed in; empty if it has no place
  int frames_hidden_ = 0;
  // In frame pixels:
  cv::Rect room_;   ///< that it is in the middle of
  int height_ = 0;  ///< of a capital; 0 if there is no room
  cv::Rect plate_;
  cv::Mat1b lettering_;
};

}  // namespace mazesolve
