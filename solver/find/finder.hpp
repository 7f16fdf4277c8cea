// Looks for a maze in whole frames.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "find/candidate.hpp"
#include "mazesolve/image.hpp"
#include "read/reading.hpp"

namespace mazesolve {

/// Tries every hypothesis that the frame needs. `given` is in frame pixels.
std::optional<Reading> find_maze(const Image& frame, const GivenEnds& given);

/// The same search spread over a stream's frames, on a budget of work for each.
class Finder {
 public:
  Finder();
  ~Finder();
  Finder(Finder&&) noexcept;
  Finder& operator=(Finder&&) noexcept;

  /// Does this frame's share of the search. A hard reading takes several calls, and is then of an
  /// earlier frame: see `Reading::age`.
  std::optional<Reading> search(const Image& frame, const GivenEnds& given);
  /// A maze is likely, since one has just gone or changed: start again, with budget in hand.
  void hurry();

 private:
  struct Job;
  std::unique_ptr<Job> next_job(const Image& frame, const GivenEnds& given);

  void remember_failures(const Job& job);

  /// A drawing that proved to be no maze, and the frame from which it gets another chance.
  struct Failure {
    Candidate candidate;
    unsigned until = 0;
  };

  std::unique_ptr<Job> job_;
  std::vector<Failure> failures_;
  unsigned frames_ = 0;
  double credit_ = 0;  ///< work that may be begun
  unsigned turn_ = 0;
  bool look_thoroughly_ = false;
};

}  // namespace mazesolve
