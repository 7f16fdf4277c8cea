// The smooth line along a route that changes. Only the stretch that changed is worked out again, so
// the rest does not move.
#pragma once

#include <span>
#include <vector>

#include "find/floor.hpp"
#include "search/polyline.hpp"

namespace mazesolve {

class Centreline {
 public:
  /// `pixels` is the route as a connected chain, or empty. The floor has changed only in `edits`.
  void follow(const Floor& floor, std::span<const cv::Point> pixels,
              std::span<const cv::Rect> edits);

  [[nodiscard]] const std::vector<cv::Point2f>& path() const { return path_; }

 private:
  std::vector<cv::Point> pixels_;
  std::vector<Knot> knots_;
  std::vector<cv::Point2f> path_;
};

}  // namespace mazesolve
