// All that the command prints.
#pragma once

#include <gst/gst.h>

#include <chrono>
#include <optional>
#include <string>

#include "command/observer.hpp"
#include "common/cameras.hpp"

namespace mazesolve::command {

/// One line on standard error.
void complain(const std::string& text);

/// One line on standard output. Gives false if the reader has gone, and throws any other `Fault`.
bool print_line(const std::string& text);

/// A message's fields as a JSON object, after those that say what they are of. A time that is not
/// known is null.
std::string to_json(const GstStructure* fields, const std::string& file, std::optional<int> page);

/// Its id, its name, and the mode that it is used in by default.
std::string summary(const Camera& camera);

/// What came of the input, in a few words.
std::string summary(const Tally& tally);
std::string summary(const Result& result);

/// A line on the terminal that rewrites itself, for work that takes over a second.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  ~Progress() { clear(); }

  /// `length` is that of the whole job in seconds, if known.
  void show(const Tally& tally, std::optional<double> length);
  /// `done` is a share of the work.
  void show(std::optional<double> done, const std::string& text);
  /// Makes room for other output.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point began_ = Clock::now();
  Clock::time_point due_;  ///< while it is shown
  bool shown_ = false;
};

}  // namespace mazesolve::command
