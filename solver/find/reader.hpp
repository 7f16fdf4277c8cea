// Reads one drawing: its walls, its ends, and whether they can be trusted.
#pragma once

#include <optional>

#include "find/likeness.hpp"
#include "find/reading.hpp"
#include "find/walls.hpp"

namespace mazesolve {

/// A reading, with what is needed to choose between it and others.
struct Attempt {
  Reading reading;
  Likeness likeness;
  std::vector<cv::Point> hull;  ///< of its walls, in map pixels
  bool has_ends = false;        ///< shown or given
  bool has_route = false;
  float level = 0;  ///< the faintest ink taken for wall, as a share of the walls near it

  /// Its confidence, and more for having ends and a way between them.
  [[nodiscard]] float merit() const;
  /// No other reading need be tried.
  [[nodiscard]] bool convincing() const;
};

/// The most cautious reading that has a way through, or else the most maze-like one. It has no
/// pose. `given` is in map pixels. `work` grows by the pixels that were passed over.
std::optional<Attempt> read_sheet(const SheetPicture& picture, const Sketch& sketch,
                                  const GivenEnds& given, double& work);

}  // namespace mazesolve
