// Which is wall and which is floor, where they are equally wide. All in map pixels.
#pragma once

#include "model/reading.hpp"

namespace mazesolve {

/// Whether its walls and corridors can be mistaken for each other. The network then takes the
/// darker for wall.
bool has_alike_widths(const Floor& floor);

/// Whether they seem to have been mistaken: both given ends lie deep in walls, or the walls hang
/// together as corridors do while the floor falls apart as walls do.
bool seems_inverted(const Floor& floor, const GivenEnds& given);

}  // namespace mazesolve
