// One maze on one sheet, from the frame in which it is found until it is forgotten.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "map/sheet_map.hpp"
#include "model/reading.hpp"
#include "session/ends.hpp"
#include "session/maze.hpp"
#include "session/pins.hpp"
#include "session/planner.hpp"
#include "session/review.hpp"
#include "track/tracker.hpp"

namespace mazesolve {

class LockedMaze final : public Maze {
 public:
  /// `reading` was made of `frame`, with the `asked_ends` of `settings`.
  LockedMaze(unsigned id, const Image& frame, Reading reading, const Settings& settings);

  /// Aligns the next frame and, if it is to `watch`, looks for changes. Returns whether it is
  /// there.
  bool follow(const Image& frame, bool watch);
  /// Whether `sighting`, just read from `frame`, is of this maze. If so the maze is in view, and
  /// keeps the better of the two readings.
  bool recognise(const Image& frame, const Reading& sighting);
  /// The next frame may show anything, and may have been `resized`.
  void expect_jump(bool resized);
  /// Another maze has taken its place.
  void lose_sight();
  /// Spends this frame's share of work on a better reading, if one is wanted. Returns whether the
  /// frame should also be searched anew.
  bool review(const Image& frame);
  Situation solve(const Settings& settings);

  [[nodiscard]] Reason doubt() const { return map_->reading().doubt; }
  /// In frame pixels.
  [[nodiscard]] GivenEnds given_ends() const;

  void pick_end(Point point, bool overrule) override;
  void add_wall(Point from, Point to) override;
  void erase_wall(Point from, Point to) override;

 private:
  [[nodiscard]] const Pose& pose() const { return tracker_.pose(); }

  [[nodiscard]] bool is_on_maze(cv::Point2f map_point) const;
  [[nodiscard]] std::optional<std::array<cv::Point2f, 2>> on_map(Point from, Point to) const;
  [[nodiscard]] bool overlaps(const Reading& sighting) const;
  [[nodiscard]] std::optional<cv::Point2f> exact_start() const;
  bool inspect(const Image& frame);
  void adopt(Reading reading, const Mapping& to_new_map);

  unsigned id_;
  Tracker tracker_;
  Review review_;
  SheetAxes axes_;
  std::unique_ptr<SheetMap> map_;
  Pins pins_;
  Ends ends_;
  Planner planner_;

  bool in_view_ = true;
  bool unwatched_ = false;  ///< it has been out of sight, so any part of it may have changed
  int checking_ = 0;        ///< frames for which such a change may still hold the route back
};

}  // namespace mazesolve
