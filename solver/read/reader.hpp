// Reads one drawing at ever bolder ink levels, until it has a way through.
#pragma once

#include <optional>

#include "read/attempt.hpp"
#include "read/task.hpp"

namespace mazesolve {

/// The most cautious reading that has a way through, or else the most maze-like one. It tries
/// nothing bolder once `budget` is gone.
Task<std::optional<Attempt>> read_sheet(const Specimen& specimen, Budget& budget);

}  // namespace mazesolve
