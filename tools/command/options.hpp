// The command line.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "support/option_values.hpp"

namespace mazesolve::command {

/// The maze that `--print` writes.
struct PrintOptions {
  std::string file;
  std::string shape = "square";
  int cells = 16;
  int seed = -1;  ///< negative: a new maze each time
};

struct Options {
  bool version = false;
  bool list_cameras = false;
  std::optional<PrintOptions> print;

  std::string input;
  std::optional<std::string> output;
  std::optional<std::string> map;  ///< its YAML file
  bool json = false;
  std::optional<bool> window;  ///< unset: where there is a display and it is of use
  std::vector<std::pair<std::string, std::string>> properties;  ///< of the element, in order
  std::optional<FrameSize> size;
  std::optional<double> fps;
  std::optional<double> duration;  ///< seconds
  bool mirror = false;
};

/// Exits after `--help`. Throws std::runtime_error for bad usage.
Options parse_options(int argc, char** argv);

}  // namespace mazesolve::command
