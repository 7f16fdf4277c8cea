// The search of one frame: which drawings to read, in what order, and which of them is the maze.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "find/candidate.hpp"
#include "find/strokes.hpp"
#include "read/attempt.hpp"
#include "read/task.hpp"

namespace mazesolve {

/// What a single picture may take.
inline constexpr Work kFullEffort = 14e6;

struct SearchPlan {
  std::vector<Hypothesis> hypotheses;
  GivenEnds given;  ///< frame pixels
  Work work = 0;    ///< for reading
  float least_promise = 0;
  int most_failures = std::numeric_limits<int>::max();
  /// Drawings that proved to be no maze, and are not read again unless they promise more now.
  /// The search adds those that it finds.
  std::vector<Candidate> failures{};
};

Task<std::optional<Attempt>> search_frame(const Image& frame, SearchPlan& plan, Pace& pace);

}  // namespace mazesolve
