// The one measure of how much a drawing looks like a maze.
#pragma once

namespace mazesolve {

/// Each is a share from 0 to 1.
struct Likeness {
  float enclosed = 0;   ///< of the outline that is wall
  float connected = 0;  ///< of the floor that is in its two largest pieces
  float coherent = 0;   ///< of the ink that is in long strokes
  float divided = 0;    ///< of the walls that are not the outline
  float clean = 0;      ///< of the walls' ink by which the floor is fainter
  float even = 0;       ///< of the walls that are of about one width

  /// From 0 to 1. A drawing that holds both given ends may be much sparser.
  [[nodiscard]] float confidence(bool holds_given_ends) const;
};

}  // namespace mazesolve
