// One maze on one sheet, from the frame in which it is found until it is forgotten.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "find/reading.hpp"
#include "map/sheet_map.hpp"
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
  [[nodiscard]] cv::Point2f on_map(Point point) const { return pose().to_map(bounded(point)); }
  [[nodiscard]] cv::Rect2f catchment() const;
  [[nodiscard]] std::optional<std::pair<cv::Point2f, cv::Point2f>> near_part(Point from,
                                                                             Point to) const;
  [[nodiscard]] Worth worth() const;
  [[nodiscard]] bool is_bettered_by(const Reading& sighting) const;
  [[nodiscard]] bool has_come_closer() const;
  [[nodiscard]] bool overlaps(const Reading& sighting) const;
  [[nodiscard]] std::optional<cv::Point2f> exact_start() const;
  [[nodiscard]] bool is_obscured() const;
  bool read_gathered(const Image& frame);
  bool inspect(const Image& frame);
  void replace_walls(Reading reading);
  void replace_map(const Image& frame, Reading reading);
  void adopt(Reading reading, Scribbles scribbles, std::optional<cv::Point2f> start);
  void reconsider_for_given_ends();

  unsigned id_;
  Tracker tracker_;
  std::unique_ptr<SheetMap> map_;
  SheetAxes axes_;
  Pins pins_;
  Ends ends_;
  Planner planner_;
  Review review_;

  float read_scale_;  ///< frame pixels per map pixel, when the outline was found
  bool in_view_ = true;
  bool unwatched_ = false;  ///< it has been out of sight, so any part of it may have changed
  int checking_ = 0;        ///< frames for which such a change may still hold the route back
  bool was_solved_ = false;
  bool reshaped_ = false;  ///< since it was read, so that its outline and ends may be others now
  bool outline_in_doubt_ = false;
  bool sharpened_ = false;
  bool covered_ = false;
  bool borne_out_ = false;  ///< a cover has come and gone, and left the sheet as it was read
  int given_count_;         ///< the number of given ends that the reading was made with
  std::optional<std::uint64_t> read_frame_;  ///< the fingerprint of the frame that it was read from
};

}  // namespace mazesolve
