// Mazes to print, one on a page.
#pragma once

#include "command/fault.hpp"
#include "command/options.hpp"

namespace mazesolve::command {

/// Writes an A4 PDF whose mazes fit US Letter too. Throws `Fault`.
void print_mazes(const PrintOptions& options, const Interruption& interrupted);

}  // namespace mazesolve::command
