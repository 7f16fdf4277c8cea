// Reads a sheet again on the map that it already has.
#pragma once

#include <optional>

#include "read/reading.hpp"
#include "read/task.hpp"

namespace mazesolve {

/// Reads a better `picture` of `earlier`'s map, or the same one with other `given` ends (map
/// pixels). The task keeps what it needs of them, and gives nothing if it is no longer a maze.
Task<std::optional<Reading>> read_again(const Reading& earlier, const SheetPicture& picture,
                                        const GivenEnds& given, Pace& pace);

}  // namespace mazesolve
