// The command line.
#pragma once

#include <climits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "support/option_values.hpp"

namespace mazesolve::command {

/// The mazes that `--print` writes.
struct PrintOptions {
  std::string file;
  std::string shape = "square";
  int cells = 16;
  int seed = -1;  ///< negative: a new maze each time
  int pages = 1;
  bool answers = false;
};

/// Pages count from 1.
struct PageRange {
  int first = 1;
  int last = INT_MAX;

  [[nodiscard]] int count() const { return last - first + 1; }
};

struct Options {
  bool version = false;
  bool list_cameras = false;
  std::optional<PrintOptions> print;

  std::vector<std::string> inputs;
  bool all = false;
  PageRange pages;            ///< of each PDF
  std::optional<double> dpi;  ///< likewise
  std::optional<std::string> output;
  bool overwrite = false;
  std::optional<std::string> map;  ///< its YAML file
  bool json = false;
  std::optional<bool> window;  ///< unset: where there is a display and it is of use
  std::vector<std::pair<std::string, std::string>> properties;  ///< of the element, in order
  std::optional<FrameSize> size;
  std::optional<double> fps;
  std::optional<double> duration;  ///< seconds
  bool mirror = false;

  [[nodiscard]] bool sets(const std::string& property) const;
};

/// Exits after `--help`. Throws std::runtime_error for bad usage.
Options parse_options(int argc, char** argv);

}  // namespace mazesolve::command
