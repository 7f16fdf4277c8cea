// Reads one drawing: its walls, its ends, and whether they can be trusted.
#pragma once

#include <optional>
#include <vector>

#include "find/likeness.hpp"
#include "find/reading.hpp"
#include "find/sheet_ink.hpp"

namespace mazesolve {

/// A count of pixels passed over. It stands for time, and is the same on every machine.
using Work = double;



/// A reading, with what is needed to choose between it and others.
struct Attempt {
  Reading reading;
  Likeness likeness;
  std::vector<cv::Point> hull;  ///< of its walls, in map pixels
  bool has_ends = false;        ///< shown or given
  bool has_route = false;
bool misses_given_ends = false;

  [[nodiscard]] bool solved() const { return has_route && reading.doubt == Reason::kNone; }
  /// Its confidence, and somewhat less unless it is solved.
  [[nodiscard]] float merit() const;
/// No other reading need be tried.
[[nodiscard]] bool convincing() const;
};

/// The most cautious reading that has a way through, or else the most maze-like one. It has no
/// pose. `given` is in map pixels. Spends from `budget`, and tries nothing bolder once that is gone.
std::optional<Attempt> read_sheet(const SheetPicture& picture, const Sketch& sketch,
                                  const GivenEnds& given, Work& budget);

}  // namespace mazesolve
