// Which of two mazes in one frame is the one that is meant.
#pragma once

#include "find/candidate.hpp"
#include "read/attempt.hpp"

namespace mazesolve {

/// A maze that has been read.
struct Contender {
  Attempt attempt;
  Candidate surveyed;  ///< as it seemed at a glance
  Candidate read;      ///< as it turned out
};

/// Of two mazes the larger is preferred, but not a poor one to a good one.
bool outranks(const Contender& next, const Contender& best);

/// Whether `best` may be the floor of a maze that has no margin, which looks like the walls of one
/// that is cropped.
bool may_be_negative(const Contender& best);

/// Whether `candidate` is worth reading, though `best` is convincing.
bool may_rival(const Candidate& candidate, const Contender& best);

}  // namespace mazesolve
