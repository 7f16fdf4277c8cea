// Keeps a line plain on any background: where its colour is too like what lies under it, a thin
// core of black or white fades in.
#pragma once

#include <span>
#include <vector>

#include "draw/canvas.hpp"

namespace mazesolve {

class Contrast {
 public:
  /// Looks under `segments`, before they are drawn in `color`.
  void examine(const Image& frame, std::span<const Segment> segments, Argb color);

  [[nodiscard]] std::span<const Segment> cores() const { return cores_; }
  /// Black or white, whichever is further from the background, with the line's own opacity.
  [[nodiscard]] Argb core_color() const { return core_color_; }

 private:
  /// One pixel that stands for the background of some neighbouring segments.
  struct Probe {
    cv::Point pixel;
    std::span<const Segment> segments;
  };

  void place_probes(const Image& frame, std::span<const Segment> segments);

  std::vector<Probe> probes_;
  std::vector<Segment> cores_;
  Argb core_color_ = kWhite;
};

}  // namespace mazesolve
