// Turns clicks, touches and drags into commands.
#pragma once

#include <gst/gst.h>

#include <cstdint>
#include <map>
#include <optional>

#include "solve/options.hpp"

namespace mazesolve {

class Pointers {
 public:
  /// What a navigation event asks for in `mode`, if anything.
  std::optional<Command> interpret(GstEvent* event, PointerMode mode);

 private:
  /// A touch's identifier, or -1 for the mouse.
  using Id = std::int64_t;

  std::optional<Command> press(Id id, Point point, PointerMode mode);
  std::optional<Command> drag(Id id, Point point, PointerMode mode);
  std::optional<Command> release(Id id, Point point, PointerMode mode);

  std::map<Id, Point> held_;  ///< where each pointer that is drawing was last
};

}  // namespace mazesolve
