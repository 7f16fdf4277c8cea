// What a caller's frame must be, before any of it is read or written.
#pragma once

#include "mazesolve/image.hpp"

namespace mazesolve {

/// Throws std::invalid_argument, with the cause.
void require_usable(const Image& frame);

}  // namespace mazesolve
