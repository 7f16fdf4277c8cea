// Why no route may be shown from a reading, however much it looks like a maze.
#pragma once

#include "find/blobs.hpp"
#include "find/likeness.hpp"
#include "find/outline.hpp"
#include "find/reading.hpp"

namespace mazesolve {

/// What was learnt while a reading was made. It borrows everything.
struct Evidence {
  const Likeness& likeness;
  const Rim& rim;
  const Blobs& pieces;         ///< of the open floor
  const cv::Mat1b& intruders;  ///< see `find_intruders`
  bool vouched;                ///< both ends were given, and are on it
};

Reason doubt_about(const Reading& reading, const Evidence& evidence);

}  // namespace mazesolve
