// Tells another maze in the same place from the remembered one, edited or covered.
#pragma once

#include "map/comparison.hpp"
#include "map/memory.hpp"
#include "map/sight.hpp"

namespace mazesolve {

/// Two mazes on one grid have new lines nearly everywhere; a hand's rim passes for them in up to a
/// third of the places.
inline constexpr float kRedrawnShare = 0.55F;

/// Whether a place has gained thin lines, as opposed to something that lies on it.
bool has_new_lines(const Memory& memory, const Comparison& comparison);

/// Judges by places from all over the sheet.
bool is_another_maze(const Memory& memory, const Sight& sight, const Blinds& blinds);

}  // namespace mazesolve
