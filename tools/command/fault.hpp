// A failure, as the one line that the user reads.
#pragma once

#include <csignal>
#include <stdexcept>
#include <string>

namespace mazesolve::command {

enum ExitStatus { kSuccess = 0, kNoneFound = 1, kFault = 2 };

/// Set by a signal: the user will not wait.
using Interruption = volatile std::sig_atomic_t;

class Fault : public std::runtime_error {
 public:
  /// `subject` is the file, device or option to blame.
  Fault(const std::string& subject, const std::string& cause)
      : std::runtime_error(subject + ": " + cause) {}
};

/// Runs `action`, and blames `subject` for any failure that names nothing yet.
template <typename Action>
auto blaming(const std::string& subject, Action action) {
  try {
    return action();
  } catch (const Fault&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw Fault(subject, error.what());
  }
}

}  // namespace mazesolve::command
