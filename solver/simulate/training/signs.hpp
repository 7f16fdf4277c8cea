// The ways in which people show where a maze starts and ends.
#pragma once

#include "simulate/training/walls.hpp"

namespace mazesolve::sim {

enum class Signage {
  kUsual,
  kSparing,   ///< there is no margin for signs at the doors
  kLettered,  ///< mostly letters, words and arrows, whose colour says nothing
};

/// Paints and labels dots, letters, words, arrows or figures at the doors of `layout`, and in the
/// `cells` for which it has no door. Starts and goals take turns.
void paint_signs(const Layout& layout, const WallStyle& style, const std::vector<int>& cells,
                 Signage signage, Canvas& canvas);

}  // namespace mazesolve::sim
