// All that is needed to draw a result. Positions are in map pixels.
#pragma once

#include <memory>
#include <opencv2/core/types.hpp>
#include <optional>
#include <vector>

#include "image/geometry.hpp"
#include "image/pose.hpp"
#include "model/floor.hpp"
#include "play/play.hpp"
#include "search/trace.hpp"

namespace mazesolve {

/// A stretch of the route, by distance along it from the start.
struct Stretch {
  float from = 0;
  float to = 0;
};

/// Results share the large parts between frames: a new pointer means new content.
struct Scene {
  Pose pose;
  cv::Rect2f bounds;     ///< the maze's bounding rectangle
  cv::Matx23d to_sheet;  ///< gives sheet coordinates
  std::shared_ptr<const Floor> floor;
  std::optional<cv::Point2f> start, goal;
  std::shared_ptr<const std::vector<cv::Point2f>> route;  ///< null unless solved
  std::optional<cv::Point2f> spot;                        ///< that keeps it from being solved
  std::vector<Stretch> hidden;  ///< where the route is only remembered, in order
  /// The walls that the user drew, which the camera does not show, as pairs of points; or null.
  std::shared_ptr<const std::vector<cv::Point2f>> drawn_walls;
  std::shared_ptr<const Trace> trace;  ///< null unless the search is to be shown
  int revealed_steps = 0;              ///< of `trace`; the route is drawn once all are
  double pathless_seconds = 0;         ///< for which this maze has had no path to show
  Play play;

  [[nodiscard]] cv::Point2f middle() const { return centre_of(bounds); }
};

}  // namespace mazesolve
