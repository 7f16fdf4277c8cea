// The one measure of how much a drawing looks like a maze.
#pragma once

#include <array>

#include "mask/blobs.hpp"
#include "read/outline.hpp"
#include "read/walls.hpp"

namespace mazesolve {

/// One way in which mazes differ from grids, codes, text and clutter.
struct Trait {
  const char* name = "";
  float value = 0;
  float usual = 0;        ///< most mazes do as well as this
  float rare = 0;         ///< and few as badly as this
  float vouched = 0.25F;  ///< its weight when given ends vouch for the drawing

  /// 0 up to `usual` and 1 at `rare`, growing with the square.
  [[nodiscard]] float fault() const;
};

struct Likeness {
  float enclosed = 0;   ///< the share of the outline that is wall
  float connected = 0;  ///< the share of the floor that is in its two largest pieces
  float divided = 0;    ///< the share of the walls that are not the outline
  float thickness = 0;  ///< a wall's width in pitches
  float coherent = 0;   ///< the share of the strokes that reach far, unlike letters
  float ink = 0;        ///< of a typical wall, out of 255
  float litter = 0;     ///< separate strokes, for each pitch of wall
  float closed = 0;     ///< cells that are cut off, for each pitch of wall
  float length = 0;     ///< of all walls, in pitches
  float breadth = 0;    ///< of the outline where it is narrowest, in pitches
  float cells = 0;      ///< in the largest piece of floor
  Texture texture;
  float openings = 0;
  float frame_share = 0;  ///< of the frame's area that the drawing takes

  [[nodiscard]] std::array<Trait, 16> traits() const;
  /// From 0 to 1: e to the minus the traits' faults. Given ends vouch for a drawing that has both.
  [[nodiscard]] float confidence(bool vouched) const;
};

/// `floor` is that of `walls`, measured; `pieces` are those of `floor.open`. The last two
/// measures are left to the caller.
Likeness measure_likeness(const SheetInk& ink, const Walls& walls, const Floor& floor,
                          const Blobs& pieces, const Rim& rim);

}  // namespace mazesolve
