// One reading of a drawing's walls: its floor, its ends, and whether they can be trusted.
#pragma once

#include <vector>

#include "find/likeness.hpp"
#include "find/reading.hpp"
#include "find/sheet_ink.hpp"
#include "find/walls.hpp"

namespace mazesolve {

/// A drawing on its map, ready to be read.
struct Specimen {
  Pose pose;
  SheetPicture picture;
  Sketch sketch;
  GivenEnds given;  ///< map pixels
};

/// A reading, with what is needed to choose between it and others.
struct Attempt {
  Reading reading;
  Likeness likeness;
  std::vector<cv::Point> hull;  ///< of its walls, in map pixels
  bool has_ends = false;        ///< shown or given
  bool has_route = false;
  bool misses_given_ends = false;

  [[nodiscard]] bool solved() const { return has_route && reading.doubt == Reason::kNone; }
  /// Solved, or plainly unreadable: then a route found some other way would be a wrong one.
  [[nodiscard]] bool conclusive() const;
  /// Its confidence, and somewhat less unless it is conclusive.
  [[nodiscard]] float merit() const;
  /// No other reading need be tried.
  [[nodiscard]] bool convincing() const;
};

/// Reads `walls`, closing the gaps in them that are narrower than `flaw` corridors.
Attempt attempt_reading(const Specimen& specimen, const SheetInk& ink, const Walls& walls,
                        float flaw);

}  // namespace mazesolve
