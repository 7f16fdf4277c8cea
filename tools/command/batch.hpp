// Works through the inputs. A fault in one file or page is reported, and the rest are done.
#pragma once

#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "command/answers.hpp"
#include "command/destination.hpp"
#include "command/document.hpp"
#include "command/fault.hpp"
#include "command/options.hpp"
#include "command/page_solver.hpp"
#include "command/plan.hpp"
#include "command/report.hpp"

namespace mazesolve::command {

class Batch {
 public:
  /// Both must outlive it. Throws `Fault` for options that suit no input.
  Batch(const Options& options, const Interruption& interrupted);

  /// Throws `Fault` only for what dooms every input.
  ExitStatus run();

 private:
  void work_on(const Plan& plan);
  void play(const Plan& plan);
  void solve_one_page(const Plan& plan, const Document& document, Answers* answers);
  void solve_pages(const Document& document, Answers* answers);
  std::vector<Result> solve(const Document& document, int page, GstSample* frame) const;
  void report(const Document& document, int page, const std::vector<Result>& results);
  void print(const std::string& line);
  void report_fault(const std::string& text);
  void show_progress(double share_of_input, const std::string& subject);
  /// Whether the user, or the only reader of the results, waits no longer.
  [[nodiscard]] bool is_stopped() const { return interrupted_ || (unread_ && !options_.output); }

  const Options& options_;
  const Interruption& interrupted_;
  Destination destination_;
  std::vector<std::expected<Plan, Fault>> plans_;  ///< one for each input
  std::optional<PageSolver> solver_;
  std::optional<Answers> all_answers_;
  Progress progress_;

  int inputs_done_ = 0;
  int faults_ = 0;
  int mazes_ = 0;
  int solved_ = 0;       ///< of those
  bool mapped_ = false;  ///< `--map` has been written
  bool unread_ = false;  ///< standard output has been closed
};

}  // namespace mazesolve::command
