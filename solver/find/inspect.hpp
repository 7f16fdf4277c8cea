// A close look at one candidate. Everything here is in frame pixels.
#pragma once

#include <optional>

#include "find/candidate.hpp"
#include "mazesolve/image.hpp"
#include "read/attempt.hpp"
#include "read/task.hpp"

namespace mazesolve {

/// Map pixels from wall to wall, if the frame has as many: enough for walls a tenth as wide.
inline constexpr float kMapPitch = 13;

/// Rectifies and reads a candidate, and does so again if the reading shows that the map was ill
/// chosen: the drawing reaches further than it seemed, or its corridors are finer.
Task<std::optional<Attempt>> inspect(const Image& frame, const Candidate& candidate,
                                     const GivenEnds& given, Budget& budget);

/// The drawing that `attempt` turned out to be.
Candidate as_candidate(const Attempt& attempt);

}  // namespace mazesolve
