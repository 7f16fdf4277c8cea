// A quick look over a frame's strokes for drawings that might be mazes.
#pragma once

#include <vector>

#include "find/candidate.hpp"
#include "find/strokes.hpp"
#include "read/task.hpp"

namespace mazesolve {

/// `given` is in frame pixels.
Task<std::vector<Candidate>> survey(const Strokes& strokes, const GivenEnds& given, Pace& pace);

}  // namespace mazesolve
