// Benchmarks that time one frame, or one job, an iteration, and compare medians with each other.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace mazesolve::bench {

struct Outcome {
  std::vector<double> milliseconds;
  double megabytes = 0;  ///< the most that what was timed held between frames, if that was measured
  bool by_mean = false;  ///< the jobs differ in size, so that a median would flatter
};

/// Registers a benchmark. Its median, or mean, is compared with that of each of `rivals` that has
/// run before it. `run` throws if what it timed gave the wrong answer.
void add(const std::string& name, std::vector<std::string> rivals, std::function<Outcome()> run);

/// The CPU time that this thread spends on `work`, in milliseconds. Waiting for a core is left out.
double time_of(const std::function<void()>& work);

/// Times `work(0)` to `work(count - 1)`.
Outcome repeat(int count, const std::function<void(int)>& work);

void require(bool condition, const char* expectation);

// In the order in which they run:
void add_textbook();
void add_element();
void add_stages();
void add_routes();

}  // namespace mazesolve::bench
