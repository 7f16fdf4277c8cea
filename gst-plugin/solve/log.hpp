// Tells the debug log what becomes of the maze, and what the user does to it.
#pragma once

#include <gst/gst.h>

#include "mazesolve/result.hpp"
#include "solve/options.hpp"

namespace mazesolve {

class Log {
 public:
  explicit Log(gpointer element) : element_(element) {}

  /// Each frame's. What has changed is logged at level 4, and the rest at level 6.
  void note(const Result& result);
  void note(const Command& command) const;

 private:
  gpointer element_;
  State state_ = State::kSearching;
  Reason reason_ = Reason::kNone;
  unsigned maze_id_ = 0;
  unsigned route_id_ = 0;
};

}  // namespace mazesolve
