// What will be done with one input, settled before anything is opened for writing.
#pragma once

#include <optional>
#include <string>

#include "command/input.hpp"
#include "command/options.hpp"
#include "command/recorder.hpp"

namespace mazesolve::command {

struct Plan {
  Input input;
  std::optional<std::string> output;
  const Container* container = nullptr;       ///< when the output is a video
  std::optional<std::string> picture_format;  ///< when it is a picture: gdk-pixbuf's name
  bool window = false;

  /// Whether nothing moves, so that there is no need of a pipeline.
  [[nodiscard]] bool is_still() const {
    return input.kind == Input::Kind::kPicture && !window && container == nullptr;
  }
  [[nodiscard]] bool writes_pdf() const { return output && !container && !picture_format; }
};

/// gdk-pixbuf's name for a format that it can write, by a file name's ending.
std::optional<std::string> picture_format_for(const std::string& ending);

/// Throws `Fault` for a run that cannot be made.
Plan make_plan(const Options& options, Input input, std::optional<std::string> output);

}  // namespace mazesolve::command
