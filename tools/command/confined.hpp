// Runs work on a file that nobody vouches for, so that a crash or a runaway costs only that work.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

namespace mazesolve::command {

/// Zeroed bytes that confined work can write to.
class SharedMemory {
 public:
  /// Throws std::runtime_error if there are not so many.
  explicit SharedMemory(std::size_t size);
  ~SharedMemory();
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;

  [[nodiscard]] std::span<unsigned char> bytes() const { return bytes_; }

 private:
  std::span<unsigned char> bytes_;
};

/// Does `work` in a child process, with limits on time and memory; only what it writes to
/// `SharedMemory` lasts. Throws std::runtime_error if it throws, crashes or meets a limit.
void run_confined(const std::function<void()>& work);

}  // namespace mazesolve::command
