// The maze under `Detect::kFrame`: the frame itself, with the user's ends and walls on it.
#pragma once

#include "lock/maze.hpp"
#include "map/scribbles.hpp"
#include "plan/pins.hpp"
#include "plan/whole_frame.hpp"
#include "play/player.hpp"

namespace mazesolve {

class FrameMaze final : public Maze {
 public:
  FrameMaze(unsigned id, const Image& frame);

  [[nodiscard]] bool fits(const Image& frame) const;
  Situation solve(const Image& frame, const Settings& settings);

  void pick_end(Point point, bool overrule) override;
  void add_wall(Point from, Point to) override;
  void erase_wall(Point from, Point to) override;
  void trace(Point from, Point to) override;
  void clear_trail() override { player_.clear(); }

 private:
  unsigned id_;
  cv::Rect2f bounds_;
  Pose pose_;
  SheetAxes axes_;
  Pins pins_;
  Scribbles scribbles_;
  WholeFrame solver_;
  std::shared_ptr<const Floor> floor_;
  Plan plan_;
  Player player_;
  bool shows_ends_ = false;
};

}  // namespace mazesolve
