#include "lock/fixed_view.hpp"

#include <algorithm>

#include "robot/arena.hpp"

namespace mazesolve {

LockedMaze& FixedView::look(const Image& frame, const Settings& settings, unsigned& last_id) {
  const std::array<Point, 4> given = settings.fixed_corners.value_or(corners_);
  const cv::Size size(frame.width, frame.height);
  if (maze_ && given == corners_ && size == frame_size_ && maze_->follow(frame, true)) {
    maze_->review(frame);
    return *maze_;
  }
  std::array<cv::Point2f, 4> corners;
  std::ranges::transform(given, corners.begin(), bounded);
  maze_ = std::make_unique<LockedMaze>(
      ++last_id, frame, read_arena(frame, corners, settings.maze_size, asked_ends(settings)),
      settings);
  corners_ = given;
  frame_size_ = size;
  return *maze_;
}

}  // namespace mazesolve
