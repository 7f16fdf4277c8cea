// What a run will do, settled before anything is opened for writing.
#pragma once

#include <optional>
#include <string>

#include "command/input.hpp"
#include "command/options.hpp"
#include "command/recorder.hpp"

namespace mazesolve::command {

struct Plan {
  Input input;
  const Container* container = nullptr;       ///< when the output is a video
  std::optional<std::string> picture_format;  ///< when it is a picture: gdk-pixbuf's name
  bool window = false;
  bool single_frame = false;
  bool needs_other_plugins = true;  ///< besides ours
  std::optional<double> duration;   ///< seconds
};

/// Throws `Fault` for a run that cannot or must not be made.
Plan make_plan(const Options& options);

}  // namespace mazesolve::command
