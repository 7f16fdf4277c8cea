// Writes a `Trace` while a search runs.
#pragma once

#include <memory>

#include "search/classic/grid.hpp"
#include "search/trace.hpp"

namespace mazesolve {

/// A step ends when the search builds on what it found in that step, so that a wave advances by
/// one pixel a step, whatever that pixel costs.
class Recorder {
 public:
  /// A step lasts for at least `grain` pixels, which paces a search that probes along one line.
  Recorder(const Grid& grid, int grain);

  /// A root is its own `parent`.
  void reach(Cell cell, Cell parent, unsigned cost, bool from_goal = false);
  void abandon(Cell cell);

  [[nodiscard]] std::shared_ptr<Trace> finish() const;

 private:
  void count(bool builds_on_this_step);

  cv::Rect interior_;
  Trace trace_;  ///< with the grid's border; `steps` is the one under way
  int grain_;
  int in_step_ = 0;
};

}  // namespace mazesolve
