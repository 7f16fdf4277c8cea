// One reading of a drawing's walls: its floor, its ends, and whether they can be trusted.
#pragma once

#include <vector>

#include "read/likeness.hpp"
#include "read/reading.hpp"
#include "read/sheet_ink.hpp"
#include "read/walls.hpp"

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
  bool squeezed = false;  ///< the only route is through a gap that is as a rule a flaw in a wall
  bool misses_given_ends = false;

  [[nodiscard]] bool solved() const { return has_route && reading.doubt == Reason::kNone; }
  /// It is plainly a maze, with a route that may cross a faint wall.
  [[nodiscard]] bool is_unsafe() const {
    return has_route && reading.doubt == Reason::kFaint && reading.confidence > kClean;
  }
  [[nodiscard]] bool leads_to_chamber() const {
    return reading.goal && reading.goal->kind == End::Kind::kChamber;
  }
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
