// Follows the sheet by aligning every frame to the picture taken at lock, so that nothing drifts.
//
// In each frame: the last motion predicts the pose; landmarks correct it to about a pixel; anchors
// pin it and the paper's bend; and it is checked to be this maze, by `MatchVerifier` if it is
// partly hidden.
#pragma once

#include <memory>

#include "image/pose.hpp"
#include "mazesolve/image.hpp"
#include "model/reading.hpp"

namespace mazesolve {

class Tracker {
 public:
  explicit Tracker(const Reading& reading);
  ~Tracker();
  Tracker(Tracker&&) noexcept;
  Tracker& operator=(Tracker&&) noexcept;

  /// Aligns the next frame, starting from where the sheet's motion leads. If it is not there, it
  /// looks more widely, on a bounded budget. A frame that is shown again keeps the very same pose.
  /// Returns whether the sheet is there, and not one cell off.
  bool follow(const Image& frame);
  /// Aligns a frame in which `sighting` was just read: whether that is this maze, at any turn.
  bool recognise(const Image& frame, const Reading& sighting);
  /// `luma`, the picture of the map, has changed within `area`: by an edit, or a better view.
  void refresh(const cv::Mat1b& luma, cv::Rect area);

  /// In the last frame in which the sheet was found.
  [[nodiscard]] const Pose& pose() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mazesolve
