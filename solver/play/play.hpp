// How a player stands in a maze. Positions are in map pixels.
#pragma once

#include <memory>
#include <opencv2/core/types.hpp>
#include <vector>

#include "mazesolve/result.hpp"

namespace mazesolve {

/// See `Result::trail`. The lines are null while the state is `kNone`.
struct Play {
  TrailState state = TrailState::kNone;
  double progress = 0;
  std::shared_ptr<const std::vector<cv::Point2f>> trail;
  std::shared_ptr<const std::vector<cv::Point2f>> way_on;  ///< from the trail's tip to the goal
  bool by_finger = false;                                  ///< so nothing on the sheet shows it
};

}  // namespace mazesolve
