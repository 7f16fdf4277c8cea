// The coarse pass: where in a frame there may be mazes.
#pragma once

#include <vector>

#include "mazesolve/image.hpp"
#include "model/candidate.hpp"
#include "model/reading.hpp"
#include "model/task.hpp"

namespace mazesolve {

/// `given` is in frame pixels. Where both ends are, less is asked of a candidate.
Task<std::vector<Candidate>> survey(const Image& frame, const GivenEnds& given, TimeSlicer& slicer);

}  // namespace mazesolve
