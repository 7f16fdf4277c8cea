// The smooth line along a route that changes. Only the stretch that changed is worked out again, so
// the rest does not move.
#pragma once

#include <algorithm>
#include <climits>
#include <span>
#include <vector>

#include "find/floor.hpp"
#include "search/polyline.hpp"

namespace mazesolve {

class Centreline {
 public:
  /// The floor changed within `area`.
  void spoil(cv::Rect area);
  /// `pixels` is the route as a connected chain of at least one pixel.
  void follow(const Floor& floor, std::span<const cv::Point> pixels);

  [[nodiscard]] const std::vector<cv::Point2f>& path() const { return path_; }

 private:
  /// The line stands before pixel `first` and after pixel `last`.
  struct Spoiled {
    int first = INT_MAX;
    int last = -1;
    void include(int from, int to) { *this = {std::min(first, from), std::max(last, to)}; }
  };

  void redo(const Floor& floor, int growth);

  std::vector<cv::Point> pixels_;
  std::vector<Knot> knots_;
  std::vector<cv::Point2f> path_;
  Spoiled spoiled_;
};

}  // namespace mazesolve
