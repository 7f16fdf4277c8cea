#include "measure.hpp"

#include <benchmark/benchmark.h>
#include <gst/gst.h>

#include <algorithm>
#include <ctime>
#include <iomanip>
#include <map>
#include <numeric>
#include <opencv2/core/utility.hpp>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace mazesolve::bench {
namespace {

void report(benchmark::State& state, const std::string& name,
            const std::vector<std::string>& rivals, Outcome outcome) {
  static std::map<std::string, double> usual_times;
  std::vector<double>& times = outcome.milliseconds;
  std::ranges::sort(times);
  const double median = times.at(times.size() / 2);
  state.SetIterationTime(median / 1e3);
  const double mean = std::accumulate(times.begin(), times.end(), 0.0) / std::ssize(times);
  const double usual = usual_times[name] = outcome.by_mean ? mean : median;
  state.counters["mean"] = mean;
  state.counters["worst"] = times.back();

  std::ostringstream label;
  label << std::fixed << std::setprecision(2);
  for (const std::string& rival : rivals) {
    if (!usual_times.contains(rival)) continue;
    const double speed = usual_times[rival] / usual;
    label << (speed >= 1 ? speed : 1 / speed) << (speed >= 1 ? "x faster than " : "x slower than ")
          << rival << "; ";
  }
  if (outcome.megabytes > 0) label << outcome.megabytes << " MB";
  state.SetLabel(label.str());
}

}  // namespace

void add(const std::string& name, std::vector<std::string> rivals, std::function<Outcome()> run) {
  const auto once = [name, rivals = std::move(rivals),
                     run = std::move(run)](benchmark::State& state) {
    while (state.KeepRunning()) {
      try {
        report(state, name, rivals, run());
      } catch (const std::runtime_error& error) {
        state.SetLabel(error.what());
      }
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), once)->Iterations(1)->UseManualTime();
}

double time_of(const std::function<void()>& work) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
  };
  const double began = now();
  work();
  return now() - began;
}

Outcome repeat(int count, const std::function<void(int)>& work) {
  Outcome outcome;
  for (int i = 0; i < count; ++i) outcome.milliseconds.push_back(time_of([&] { work(i); }));
  return outcome;
}

void require(bool condition, const char* expectation) {
  if (!condition) throw std::runtime_error(std::string("expected ") + expectation);
}

namespace {

/// One short line a benchmark.
class Table : public benchmark::ConsoleReporter {
 public:
  void PrintHeader(const Run& /*run*/) override {
    if (std::exchange(headed_, true)) return;
    GetOutputStream() << std::setw(kNameWidth + kColumnWidth) << "median ms"
                      << std::setw(kColumnWidth) << "mean" << std::setw(kColumnWidth) << "worst"
                      << '\n';
  }

  void PrintRunData(const Run& run) override {
    std::ostream& out = GetOutputStream();
    out << std::left << std::setw(kNameWidth) << run.run_name.function_name << std::right;
    if (run.counters.empty()) {
      failed = true;
      out << "failed: " << run.report_label << '\n' << std::flush;
      return;
    }
    for (const double time : {run.real_accumulated_time * 1e3, run.counters.at("mean").value,
                              run.counters.at("worst").value}) {
      out << std::setw(kColumnWidth) << std::fixed << std::setprecision(3) << time;
    }
    out << "  " << run.report_label << '\n' << std::flush;
  }

  bool failed = false;

 private:
  static constexpr int kNameWidth = 30;
  static constexpr int kColumnWidth = 10;
  bool headed_ = false;
};

}  // namespace
}  // namespace mazesolve::bench

int main(int argc, char** argv) {
  namespace bench = mazesolve::bench;
  benchmark::Initialize(&argc, argv);
  gst_init(nullptr, nullptr);
  cv::setNumThreads(1);  // so that all the work is on the thread that is timed
  bench::add_textbook();
  bench::add_element();
  bench::add_stages();
  bench::add_routes();
  bench::Table table;
  benchmark::RunSpecifiedBenchmarks(&table);
  return table.failed ? 1 : 0;
}
