// For a build without Pango.
#include "solve/typesetter.hpp"

namespace mazesolve {

Typesetter translating_typesetter() {
  return nullptr;
}

}  // namespace mazesolve
