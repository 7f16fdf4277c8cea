// Captions in the user's language, in any script.
#pragma once

#include "mazesolve/mazesolve.hpp"

namespace mazesolve {

/// Null in a build without Pango, since the built-in font has only English letters.
Typesetter translating_typesetter();

}  // namespace mazesolve
