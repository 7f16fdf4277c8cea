// Looks for a maze in whole frames.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "mazesolve/image.hpp"
#include "model/candidate.hpp"
#include "model/reading.hpp"

namespace mazesolve {

/// `given` is in frame pixels.
std::optional<Reading> find_maze(const Image& frame, const GivenEnds& given);

/// The same search spread over a stream's frames, on a budget of work for each.
class Finder {
 public:
  Finder();
  ~Finder();
  Finder(Finder&&) noexcept;
  Finder& operator=(Finder&&) noexcept;

  /// Does this frame's share of the search. A reading takes several calls, and is then of an
  /// earlier frame: see `Reading::age`.
  std::optional<Reading> search(const Image& frame, const GivenEnds& given);
  /// A maze is likely, since one has just gone or changed: start again, with budget in hand.
  void hurry();
  /// How many have ended since it was last hurried.
  [[nodiscard]] unsigned searches() const { return searches_; }

 private:
  struct Job;

  std::unique_ptr<Job> job_;
  std::vector<Candidate> refused_;  ///< lately
  unsigned frames_ = 0;
  unsigned searches_ = 0;
  double credit_ = 0;  ///< work that may be begun
};

}  // namespace mazesolve
