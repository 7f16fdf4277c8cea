// One maze on one sheet, from the frame in which it is found until it is forgotten.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>

#include "lock/maze.hpp"
#include "map/sheet_map.hpp"
#include "model/reading.hpp"
#include "plan/ends.hpp"
#include "plan/pins.hpp"
#include "plan/planner.hpp"
#include "play/player.hpp"
#include "revise/lock_state.hpp"
#include "revise/rereader.hpp"
#include "robot/followers.hpp"
#include "track/tracker.hpp"

namespace mazesolve {

class LockedMaze final : public Maze {
 public:
  /// `reading` was made of `frame`, with the `asked_ends` of `settings`. If those have fixed
  /// corners, it is `read_arena`'s, and the maze stays where it is.
  LockedMaze(unsigned id, const Image& frame, Reading reading, const Settings& settings);

  /// Aligns the next frame and, if it is to `watch`, looks for changes. Returns whether it is
  /// there.
  bool follow(const Image& frame, bool watch);
  /// Whether `sighting`, just read from `frame`, is of this maze. If so the maze is in view, and
  /// keeps the better of the two readings.
  bool recognise(const Image& frame, const Reading& sighting);
  /// The next frame may show anything, and may have been `resized`.
  void expect_jump(bool resized);
  /// Spends this frame's share of work on reading the map again, if that is wanted. The caller does
  /// the search that it may ask for, and says when one has ended.
  LockState::Remedies review(const Image& frame);
  void note_search_ended() { state_.note_search_ended(); }
  /// See `Followers::configure` for `likeness`.
  Situation solve(const Image& frame, const Settings& settings, std::optional<Likeness>& likeness);

  [[nodiscard]] Reason doubt() const { return map_->reading().doubt.reason; }
  /// In frame pixels.
  [[nodiscard]] GivenEnds given_ends() const;
  [[nodiscard]] bool is_at(cv::Point2f frame_point) const {
    return is_on_maze(pose().to_map(frame_point));
  }

  void pick_end(Point point, bool overrule) override;
  void add_wall(Point from, Point to) override;
  void erase_wall(Point from, Point to) override;
  void trace(Point from, Point to) override;
  void clear_trail() override { player_.clear(); }

 private:
  [[nodiscard]] const Pose& pose() const {
    return tracker_ ? tracker_->pose() : map_->reading().pose;
  }
  /// Those that the user gave, or has had followed.
  [[nodiscard]] GivenEnds ends() const { return followers_.over(pins_.ends()); }
  [[nodiscard]] Reread reread() const;

  [[nodiscard]] bool is_on_maze(cv::Point2f map_point) const;
  [[nodiscard]] std::optional<std::array<cv::Point2f, 2>> on_map(Point from, Point to) const;
  [[nodiscard]] bool overlaps(const Reading& sighting) const;
  [[nodiscard]] std::optional<cv::Point2f> exact_start(const Image& frame) const;
  bool inspect(const Image& frame);
  bool accepts(const Reading& later);
  void reconsider();
  void take_off_robot();
  [[nodiscard]] Reading without_robot(Reading later, const Mapping& to_its_map) const;
  [[nodiscard]] Occupants occupants() const;
  [[nodiscard]] Bodies bodies() const;
  void measure_axes(const Settings& settings);
  [[nodiscard]] std::optional<Course> course() const;
  Situation describe(const Image& frame);
  void refresh_tracker(cv::Rect area);
  void adopt(Reading reading, const Mapping& to_new_map);

  unsigned id_;
  std::optional<Tracker> tracker_;  ///< none under a fixed camera
  LockState state_;
  Rereader rereader_;
  SheetAxes axes_;
  std::unique_ptr<SheetMap> map_;
  Pins pins_;
  Ends ends_;
  Planner planner_;
  Player player_;
  Pose real_pose_;  ///< through a lens
  Plan no_plan_;    ///< while something that is followed is not in view

  Followers followers_;
  bool is_arena_ = false;  ///< see `Occupants`
  float clearance_ = 0;    ///< map pixels
  float robot_reach_ = 0;  ///< pitches; 0 if its body has not been seen
  std::deque<std::optional<cv::Point2f>> recent_starts_;  ///< as given, latest first

  // Of the present reading:
  std::optional<std::uint64_t> read_frame_;  ///< its fingerprint, while nothing else has changed
  int given_count_;                          ///< the ends that it was given
  bool closer_ = false;                      ///< the sheet has come much closer since
  bool measured_ = false;                    ///< the axes have been corrected, if they can be
  bool outgrown_ = false;                    ///< the walls have proved too fine for the map
  std::optional<GivenEnds> lifted_for_;      ///< the robot has been looked for, with these ends
};

}  // namespace mazesolve
