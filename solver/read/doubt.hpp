// Why no route may be shown from a reading, however much it looks like a maze.
#pragma once

#include "mask/blobs.hpp"
#include "read/likeness.hpp"
#include "read/outline.hpp"
#include "read/reading.hpp"
#include "read/sheet_ink.hpp"

namespace mazesolve {

/// What was learnt while a reading was made. It borrows everything.
struct Evidence {
  const Likeness& likeness;
  const Rim& rim;
  const Blobs& pieces;  ///< of the open floor
  const SheetInk& ink;
  bool vouched;  ///< both ends were given, and are on it
};

Reason doubt_about(const Reading& reading, const Evidence& evidence);

}  // namespace mazesolve
