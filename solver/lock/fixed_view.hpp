// The maze under a fixed camera, which is neither searched for nor lost.
#pragma once

#include <array>
#include <memory>

#include "lock/locked_maze.hpp"
#include "mazesolve/mazesolve.hpp"

namespace mazesolve {

class FixedView {
 public:
  /// The maze within `Settings::fixed_corners`. A new one gets the next id after `last_id`.
  LockedMaze& look(const Image& frame, const Settings& settings, unsigned& last_id);
  /// The maze in the last frame, or null.
  [[nodiscard]] LockedMaze* in_view() const { return maze_.get(); }

 private:
  std::unique_ptr<LockedMaze> maze_;
  std::array<Point, 4> corners_{};
  cv::Size frame_size_;
};

}  // namespace mazesolve
