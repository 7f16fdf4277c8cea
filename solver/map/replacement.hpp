// Tells another maze in the same place from the remembered one, edited or covered.
#pragma once

#include "map/background_model.hpp"
#include "map/comparison.hpp"
#include "map/posed_frame.hpp"

namespace mazesolve {

/// Two mazes on one grid have new lines nearly everywhere; a hand's rim passes for them in up to a
/// third of the places.
inline constexpr float kRedrawnShare = 0.55F;

/// Whether a place has gained thin lines, as opposed to something that lies on it.
bool has_new_lines(const BackgroundModel& background, const Comparison& comparison);

/// Judges by places from all over the sheet.
bool is_another_maze(const BackgroundModel& background, const PosedFrame& posed,
                     const ExclusionMask& excluded);

}  // namespace mazesolve
