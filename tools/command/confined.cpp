#include "command/confined.hpp"

#include <glib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <format>
#include <fstream>
#include <stdexcept>
#include <string>

namespace mazesolve::command {
namespace {

constexpr rlim_t kMostSeconds = 15;                // of CPU time
constexpr rlim_t kMostBytes = rlim_t{2} << 30;     // beyond those that the process already has
constexpr unsigned kPatience = 10 * kMostSeconds;  // by the clock, for work that only waits
constexpr std::size_t kLongestMessage = 400;

/// A limit that is lower already stays.
void lower_limit(int resource, rlim_t most) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur <= most) return;
  limit.rlim_cur = most;
  setrlimit(resource, &limit);
}

[[noreturn]] void be_child(const std::function<void()>& work, char* message) {
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  lower_limit(RLIMIT_AS, pages * getpagesize() + kMostBytes);
  lower_limit(RLIMIT_CPU, kMostSeconds);
  lower_limit(RLIMIT_CORE, 0);
  alarm(kPatience);
  try {
    work();
  } catch (const std::exception& fault) {
    g_strlcpy(message, fault.what(), kLongestMessage);
    std::_Exit(EXIT_FAILURE);
  }
  std::_Exit(EXIT_SUCCESS);
}

}  // namespace

SharedMemory::SharedMemory(std::size_t size) {
  void* bytes = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (bytes == MAP_FAILED) throw std::runtime_error("there is too little memory");
  bytes_ = {static_cast<unsigned char*>(bytes), size};
}

SharedMemory::~SharedMemory() {
  munmap(bytes_.data(), bytes_.size());
}

void run_confined(const std::function<void()>& work) {
  const SharedMemory mailbox(kLongestMessage);
  auto* message = reinterpret_cast<char*>(mailbox.bytes().data());
  std::signal(SIGCHLD, SIG_DFL);  // if it was ignored, there would be no status to wait for
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error(g_strerror(errno));
  if (child == 0) be_child(work, message);

  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) {
    throw std::runtime_error(g_strerror(errno));
  }
  if (status == 0) return;
  if (*message != '\0') throw std::runtime_error(message);
  if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM)) {
    throw std::runtime_error(std::format("it takes over the limit of {} seconds", kMostSeconds));
  }
  throw std::runtime_error(
      std::format("it is damaged, or takes over the limit of {} GiB of memory", kMostBytes >> 30));
}

}  // namespace mazesolve::command
