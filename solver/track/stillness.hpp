// Notices that a frame is shown again, so that a still picture's route does not tremble.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "image/luma.hpp"
#include "image/pose.hpp"
#include "track/sums.hpp"

namespace mazesolve {

class Stillness {
 public:
  /// Keeps the pixels at a few of `places`, which are on the map.
  void remember(const LumaSource& frame, const Pose& pose, std::span<const cv::Point2f> places);
  /// Whether the frame shows the very pixels that were remembered.
  [[nodiscard]] bool holds(const LumaSource& frame, const Pose& pose) const;

 private:
  struct Probe {
    cv::Point2f centre;
    std::array<std::uint8_t, kPatchArea> luma;
  };

  std::vector<Probe> probes_;
};

}  // namespace mazesolve
