// The ends that the user gave, pinned to the sheet so that they move with it.
#pragma once

#include <array>
#include <functional>
#include <opencv2/core/types.hpp>
#include <optional>

#include "image/pose.hpp"
#include "mazesolve/settings.hpp"
#include "model/reading.hpp"
#include "plan/sheet_axes.hpp"

namespace mazesolve {

/// A frame point as OpenCV's, brought near enough for arithmetic in floats and ints.
cv::Point2f bounded(Point point);

/// `Settings::start` and `Settings::goal`, in frame pixels.
GivenEnds asked_ends(const Settings& settings);

int count(const GivenEnds& ends);

class Pins {
 public:
  using Catchment = std::function<bool(cv::Point2f map_point)>;

  /// Follows the settings. A point of theirs is pinned when it first falls within `catchment`.
  void update(const Settings& settings, const Pose& pose, const Catchment& catchment,
              const SheetAxes& axes);
  /// The first sets the start and the next the goal, until the settings' own point changes.
  /// Returns whether it set the start.
  bool click(cv::Point2f map_point);
  /// Moves the pins to another map.
  void carry(const Mapping& to_new_map);
  /// The frame's size has changed, and the settings' points may have been scaled with it.
  void keep_through_resize() { resized_ = true; }

  /// In map pixels. A point that has not fallen on the maze is where it now lies beside it.
  [[nodiscard]] const GivenEnds& ends() const { return ends_; }

 private:
  struct Pin {
    std::optional<Point> asked;         ///< the setting, as it last was
    std::optional<cv::Point2f> pinned;  ///< map pixels
  };

  std::optional<cv::Point2f> follow(Pin& pin, std::optional<Point> asked, const Pose& pose,
                                    const Catchment& catchment) const;

  std::array<Pin, 2> pins_;  ///< start and goal
  int next_click_ = 0;
  bool resized_ = false;
  GivenEnds ends_;
};

}  // namespace mazesolve
