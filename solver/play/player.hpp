// Somebody's try at a maze, with a finger, a pen or a counter. All in map pixels.
#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>

#include "play/play.hpp"
#include "play/trail.hpp"

namespace mazesolve {

/// A maze that has a way through.
struct Course {
  std::shared_ptr<const Floor> floor;  ///< a new pointer means new walls or new ink
  cv::Point start, goal;               ///< open pixels
  bool start_is_counter = false;       ///< the start is a thing that is followed over the sheet
  /// Masks of the lines along the corridors: those that were read with the maze, and those drawn
  /// since. Either may be empty.
  cv::Mat1b read_ink{}, new_ink{};
};

class Player {
 public:
  /// Without a `course` the trail is kept, but is neither shown nor moved. It costs little until
  /// somebody plays.
  const Play& update(std::optional<Course> course);
  /// Moves on to another reading of the maze, with that `floor`.
  void carry(const std::shared_ptr<const Floor>& floor, const Mapping& to_new_map);

  /// See `Solver::trace`.
  void trace(cv::Point2f from, cv::Point2f to);
  /// Ink that is already on the sheet counts again only once it is added to.
  void clear();

 private:
  enum class Tool { kNone, kFinger, kPen, kCounter };

  void take(Course course);
  Trail& trail_by(Tool tool);
  void move_counter(cv::Point from, cv::Point to);
  void read_ink();
  void follow_pen(std::span<const cv::Point> line);
  bool is_at_goal();
  Play judge();

  std::optional<Course> course_;  ///< the last that there was
  bool paused_ = true;
  Tool tool_ = Tool::kPen;  ///< that last moved the trail; a pen may have, before the first frame
  std::optional<Trail> trail_;
  std::optional<Router> guide_;  ///< its search from the goal is kept as the tip moves
  cv::Mat1b ink_;                ///< as it was last read; empty if there was none
  std::optional<Play> play_;     ///< nothing if it is out of date
};

}  // namespace mazesolve
