// What a search has made of a maze. Positions are in map pixels.
#pragma once

#include <memory>
#include <opencv2/core/types.hpp>
#include <optional>
#include <vector>

#include "mazesolve/result.hpp"
#include "mazesolve/settings.hpp"
#include "model/doubt.hpp"
#include "search/classic.hpp"

namespace mazesolve {

using Route = std::vector<cv::Point2f>;

struct Plan {
  std::optional<cv::Point2f> start, goal;
  /// Null if there is none. The pointer stays for as long as the points do.
  std::shared_ptr<const Route> route;
  Reason reason = Reason::kNone;    ///< why there is none
  std::optional<cv::Point2f> spot;  ///< that the reason is about
  bool crosses_walls = false;
  unsigned expanded = 0;  ///< for this frame
  std::shared_ptr<const Trace> trace;

  void set_route(const Route& points) {
    if (points.empty()) {
      route = nullptr;
    } else if (!route || *route != points) {
      route = std::make_shared<Route>(points);
    }
  }

  void refuse(const Doubt& doubt) {
    reason = doubt.reason;
    spot = doubt.spot;
  }

  void take(const SearchOutcome& outcome) {
    set_route(outcome.path);
    reason = outcome.reason;
    crosses_walls = outcome.crosses_walls;
    expanded = outcome.expanded;
    trace = outcome.trace;
  }
};

/// Only what a search depends on. The incremental search knows only walls, so under any other cost
/// A* stands in for it.
inline Settings search_settings(const Settings& settings) {
  Settings search;
  const bool needs_stand_in =
      settings.algorithm == Algorithm::kIncremental && settings.cost != Cost::kWalls;
  search.algorithm = needs_stand_in ? Algorithm::kAstar : settings.algorithm;
  search.cost = settings.cost;
  search.wall_cost = settings.wall_cost;
  search.color_tolerance = settings.color_tolerance;
  search.show_search = settings.show_search;
  return search;
}

}  // namespace mazesolve
