// The incremental search: it keeps its work, and repairs it when walls or ends change.
#pragma once

#include <memory>
#include <opencv2/core/types.hpp>
#include <vector>

#include "model/floor.hpp"
#include "search/trace.hpp"

namespace mazesolve {

class Router {
 public:
  explicit Router(const Floor& floor);
  ~Router();
  Router(Router&&) noexcept;
  Router& operator=(Router&&) noexcept;

  /// `floor.open` or `floor.clearance` changed within `area`.
  void update(const Floor& floor, cv::Rect area);
  /// Brings `path` up to date for two open pixels. Returns the number of nodes expanded, which is
  /// 0, at almost no cost, when nothing changed.
  unsigned solve(const Floor& floor, cv::Point start, cv::Point goal);

  /// Map pixels from start to goal: smooth, along the corridors' middles, and thinned. Empty when
  /// there is no way through.
  [[nodiscard]] const std::vector<cv::Point2f>& path() const;
  /// What the search minimised: about the route's length in map pixels. Infinite without a route.
  [[nodiscard]] double cost() const;
  /// What the last `solve` that did any work expanded, one node to a step.
  [[nodiscard]] Trace trace() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mazesolve
