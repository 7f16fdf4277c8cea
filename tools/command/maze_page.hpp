// A maze on a page, for a new user to hold up.
#pragma once

#include "command/options.hpp"

namespace mazesolve::command {

/// Writes an A4 PDF whose maze fits US Letter too. Throws `Fault`.
void print_maze(const PrintOptions& options);

}  // namespace mazesolve::command
