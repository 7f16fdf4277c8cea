// Reads a frame that is a clean bitmap of a fine maze, exactly, by one threshold.
#pragma once

#include <optional>

#include "mazesolve/image.hpp"
#include "model/reading.hpp"

namespace mazesolve {

/// Nothing unless the frame has two levels, corridors of a few pixels, and a maze's shape.
std::optional<Reading> read_clean_bitmap(const Image& frame);

}  // namespace mazesolve
