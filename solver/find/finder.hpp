// Looks for a maze in whole frames.
#pragma once

#include <optional>

#include "find/reading.hpp"
#include "mazesolve/image.hpp"

namespace mazesolve {

/// Tries every hypothesis that the frame needs. `given` is in frame pixels.
std::optional<Reading> find_maze(const Image& frame, const GivenEnds& given);

/// The same search spread over a stream's frames, on a budget of work for each.
class Finder {
 public:
  /// A reading of this frame, if its share of the search finds one.
  std::optional<Reading> search(const Image& frame, const GivenEnds& given);
  /// A maze is likely, since one has just gone or changed: start again, with budget in hand.
  void hurry();

 private:
  double credit_ = 0;
  unsigned turn_ = 0;
};

/// Reads a better `picture` of the same map, or the same one with other `given` ends (map pixels).
/// The pose is `earlier`'s. Nothing if it no longer looks like a maze.
std::optional<Reading> read_again(const Reading& earlier, const SheetPicture& picture,
                                  const GivenEnds& given);

}  // namespace mazesolve
