// The smooth line along a route that changes. Only the stretches that changed are worked out again,
// so the rest does not move.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/floor.hpp"
#include "search/polyline.hpp"

namespace mazesolve {

class Centreline {
 public:
  /// The floor changed within `area`.
  void spoil(const Floor& floor, cv::Rect area);
  /// `pixels` is the route as a connected chain of at least one pixel.
  void follow(const Floor& floor, std::span<const cv::Point> pixels);

  [[nodiscard]] const std::vector<cv::Point2f>& path() const { return path_; }

 private:
  void spoil_pixels(const Floor& floor, int first, int last);
  void take_pixels(const Floor& floor, std::span<const cv::Point> pixels);
  void widen_to_pins(const Floor& floor);

  std::vector<cv::Point> pixels_;
  std::vector<Knot> knots_;
  std::vector<std::uint8_t> spoiled_;  ///< for each segment, from its knot to the next
  std::vector<cv::Point2f> path_;
};

}  // namespace mazesolve
