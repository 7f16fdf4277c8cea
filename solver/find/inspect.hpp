// A close look at one candidate. Everything here is in frame pixels.
#pragma once

#include <optional>

#include "find/reader.hpp"
#include "find/survey.hpp"

namespace mazesolve {

/// Rectifies and reads a candidate, and does so again if the reading shows that the map was ill
/// chosen: the drawing reaches further than it seemed, or its corridors are finer.
std::optional<Attempt> inspect(const Image& frame, const Candidate& candidate,
                               const GivenEnds& given, Work& budget);

/// The drawing that `attempt` turned out to be.
Candidate as_candidate(const Attempt& attempt);

/// Whether two candidates would be read alike: each has `overlap` of the area that they span together.
bool alike(const Candidate& a, const Candidate& b, double overlap);

}  // namespace mazesolve
