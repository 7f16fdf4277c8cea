// The search of one frame: a flat list of candidates, one score, and the best of them.
#pragma once

#include <optional>
#include <vector>

#include "mazesolve/image.hpp"
#include "model/candidate.hpp"
#include "model/reading.hpp"
#include "model/task.hpp"

namespace mazesolve {

/// `given` is in frame pixels. `refused` are candidates that proved to be no mazes in earlier
/// frames: one like them is passed over, and new ones are added.
Task<std::optional<Reading>> search_frame(const Image& frame, GivenEnds given,
                                          std::vector<Candidate>& refused, TimeSlicer& slicer);

}  // namespace mazesolve
