// Which of two mazes in one frame is the one that is meant.
#pragma once

#include "find/attempt.hpp"
#include "find/candidate.hpp"

namespace mazesolve {

/// A maze that has been read.
struct Contender {
  Attempt attempt;
  Candidate surveyed;  ///< as it seemed at a glance
  Candidate read;      ///< as it turned out
};

/// Of two mazes the larger is preferred, but not a poor one to a good one.
bool outranks(const Contender& next, const Contender& best);

/// Whether `whole` may be just `part` with the clutter round it, so that `part` is worth reading.
bool may_be_heart_of(const Candidate& part, const Candidate& whole);

}  // namespace mazesolve
