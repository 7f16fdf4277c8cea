// Which two places a picture means as its maze's start and goal. All in map pixels.
#pragma once

#include <optional>
#include <vector>

#include "model/reading.hpp"
#include "read/doors.hpp"
#include "read/marks.hpp"

namespace mazesolve {

struct ShownEnds {
  End start, goal;
};

struct Outline {
  cv::Moments shape;
  /// Otherwise a door may be hidden, and no end is inferred for want of a second one.
  bool in_sight = true;
  bool clean = false;  ///< labels and ink agree on it, so a gap in it is meant
  bool walled = true;  ///< otherwise so much of it is open that only a sign makes a gap an end
};

std::optional<ShownEnds> choose_ends(const Floor& floor, const Outline& outline,
                                     const std::vector<Door>& all_doors,
                                     const std::vector<Mark>& marks);

}  // namespace mazesolve
