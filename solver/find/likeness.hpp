// The one measure of how much a drawing looks like a maze.
#pragma once

#include "find/blobs.hpp"
#include "find/outline.hpp"
#include "find/walls.hpp"

namespace mazesolve {

/// The traits by which mazes differ from grids, codes, text and clutter.
struct Likeness {
  float enclosed = 0;   ///< the share of the outline that is wall
  float connected = 0;  ///< the share of the floor that is in its two largest pieces
  float coherent = 0;   ///< the share of the strokes that reach far, unlike letters
  float divided = 0;    ///< the share of the walls that are not the outline
  float even = 0;       ///< 1 when all walls have one width, less as it varies
  float regular = 0;    ///< the same for corridors
  float crisp = 0;      ///< the step in ink from floor to wall, over its spread within them
  float thickness = 0;  ///< a wall's width in pitches
  float litter = 0;     ///< separate strokes and closed loops, for each pitch of wall
  float length = 0;     ///< of all walls, in pitches
  float breadth = 0;    ///< of the outline where it is narrowest, in pitches
  float isotropy = 0;   ///< 0 when all walls are parallel, 1 when no direction prevails
  float openings = 0;
  float closed = 0;  ///< cells that are cut off, for each pitch of wall
  float cells = 0;   ///< in the largest piece of floor

  /// From 0 to 1. Given ends vouch for a drawing that holds them both. One that takes a
  /// small `frame_share` needs more walls, since any room is full of small scribbles.
  [[nodiscard]] float confidence(bool holds_given_ends, float frame_share) const;
};

/// `floor` is that of `walls`, measured; `pieces` are those of `floor.open`.
Likeness measure_likeness(const SheetInk& ink, const Walls& walls, const Floor& floor,
                          const Blobs& pieces, const Rim& rim, int openings);

}  // namespace mazesolve
