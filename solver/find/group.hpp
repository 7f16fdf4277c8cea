// Decides which strokes belong to one drawing.
#pragma once

#include <opencv2/core/types.hpp>
#include <vector>

#include "find/blobs.hpp"

namespace mazesolve {

/// Blobs of ink that are taken as one maze's walls. Lengths are in the pixels of their mask.
struct Group {
  std::vector<int> members;
  std::vector<cv::Point> hull;
  float length = 0;  ///< of all its strokes
  int area = 0;      ///< of their ink
  int holes = 0;
  float pitch = 0;

  [[nodiscard]] float wall_width() const { return static_cast<float>(area) / length; }
};

Group group_of(const Blobs& blobs, std::vector<int> members);

/// `members`, and the long strokes that lie among them or interlock with them.
Group gather(const Blobs& blobs, std::vector<int> members);

/// The long strokes of like width that run alongside `group` or round it. They may be more of the
/// maze, or a frame, or the desk.
std::vector<int> neighbours(const Blobs& blobs, const Group& group);

/// The blobs of at least `length` that have `part` of their ink within a convex `hull`.
std::vector<int> strokes_within(const Blobs& blobs, const std::vector<cv::Point>& hull,
                                float length, float part);

}  // namespace mazesolve
