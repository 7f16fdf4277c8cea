// What the user asks of the `mazesolve` element.
#pragma once

#include <string>

#include "mazesolve/mazesolve.hpp"

namespace mazesolve {

/// What clicks and touches do.
enum class PointerMode { kAuto, kEnds, kDraw, kErase, kNone, kTrace };

/// The values of the properties; the initial ones are their defaults.
struct Options : Settings, Style {
  bool draw = true;
  bool post_messages = true;
  bool post_every_frame = false;
  PointerMode pointer_mode = PointerMode::kAuto;
  std::string calibration_file;
  std::string calibration_fault;  ///< why that file could not be read
};

/// An action signal or a gesture, waiting for the next frame.
struct Command {
  enum class Kind {
    kOfferEnd,
    kSetEnd,
    kAddWall,
    kEraseWall,
    kTrace,
    kClearTrail,
    kReset,
    kStep,
    kRestartSearch
  };
  Kind kind;
  Point from{};
  Point to{};
  bool pointed = false;  ///< the points are in the output picture, which `view` may have warped

  [[nodiscard]] bool has_place() const {
    return kind != Kind::kClearTrail && kind != Kind::kReset && kind != Kind::kStep &&
           kind != Kind::kRestartSearch;
  }
};

}  // namespace mazesolve
