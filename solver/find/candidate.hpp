// A drawing that is worth a closer look. Lengths are in frame pixels.
#pragma once

#include <opencv2/core/types.hpp>
#include <vector>

#include "read/reading.hpp"

namespace mazesolve {

// Steps of `Candidate::promise`.
inline constexpr float kPlausible = 0.55F;  ///< it waits until every hypothesis has been surveyed
inline constexpr float kLikely = 0.6F;      ///< it waits only for the other polarity's survey
inline constexpr float kObvious = 0.78F;    ///< it is read at once

struct Candidate {
  Polarity polarity = Polarity::kDarkWalls;
  std::vector<cv::Point2f> hull;
  float pitch = 0;
  float wall_width = 0;
  float promise = 0;  ///< from 0 to 1: how maze-like it is at a glance
  float length = 0;   ///< of its strokes
  Fence fence{};
  bool shaped = false;  ///< its outline leaves its hull, which then says nothing of the perspective

  [[nodiscard]] double area() const;
  /// Of two drawings the larger is looked at first, unless it promises much less.
  [[nodiscard]] double prominence() const;
};

/// Whether two candidates would be read alike: each has `overlap` of the area that they span.
bool alike(const Candidate& a, const Candidate& b, double overlap);

}  // namespace mazesolve
