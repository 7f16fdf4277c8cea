#include "command/batch.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "command/job.hpp"
#include "command/map_files.hpp"
#include "solve/report.hpp"
#include "support/plugin.hpp"
#include "support/snapshot.hpp"

namespace mazesolve::command {

Batch::Batch(const Options& options, const Interruption& interrupted)
    : options_(options), interrupted_(interrupted), destination_(options) {
  for (const std::string& name : options.inputs) {
    try {
      const Input input = identify(name);
      plans_.emplace_back(make_plan(options, input, destination_.output_for(input)));
    } catch (const Fault& fault) {
      if (options.inputs.size() == 1) throw;
      plans_.emplace_back(std::unexpect, fault);
    }
  }
}

ExitStatus Batch::run() {
  const auto any_plan = [&](bool still) {
    return std::ranges::any_of(plans_,
                               [&](const auto& plan) { return plan && plan->is_still() == still; });
  };
  start_gstreamer(any_plan(false));
  if (any_plan(true)) solver_.emplace(options_);
  destination_.prepare();
  if (solver_ && destination_.is_pdf()) all_answers_.emplace(*options_.output, options_, *solver_);

  for (const std::expected<Plan, Fault>& plan : plans_) {
    try {
      plan ? work_on(*plan) : report_fault(plan.error().what());
    } catch (const std::exception& fault) {
      if (all_answers_ && all_answers_->is_broken()) throw;
      report_fault(fault.what());
    }
    ++inputs_done_;
    if (is_stopped()) break;
  }
  if (interrupted_ && inputs_done_ < std::ssize(plans_)) {
    report_fault(std::format("stopped after {} of {} inputs", inputs_done_, plans_.size()));
  }
  if (all_answers_) all_answers_->finish(faults_ == 0);
  if (mazes_ > 1 && !options_.json) print(std::format("{} of {} mazes solved", solved_, mazes_));
  if (faults_ > 0) return kFault;
  return (options_.map ? mapped_ : solved_ > 0) ? kSuccess : kNoneFound;
}

void Batch::work_on(const Plan& plan) {
  if (!plan.is_still()) return play(plan);
  const Document document(plan.input, options_);
  std::optional<Answers> own;
  if (plan.writes_pdf() && !all_answers_) own.emplace(*plan.output, options_, *solver_);
  Answers* const answers = own ? &*own : all_answers_ ? &*all_answers_ : nullptr;
  const int faults_before = faults_;
  if (plan.picture_format || options_.map) {
    solve_one_page(plan, document, answers);
  } else {
    solve_pages(document, answers);
  }
  if (own) own->finish(faults_ == faults_before);
}

void Batch::play(const Plan& plan) {
  progress_.clear();
  Tally tally = Job(options_, plan).run(interrupted_);
  if (plan.input.kind == Input::Kind::kPicture) tally.frames = 1;  // which was only repeated
  if (!options_.json) print(plan.input.name + ": " + summary(tally));
  mazes_ += tally.solved > 0 || !tally.hint.empty() ? 1 : 0;
  solved_ += tally.solved > 0 ? 1 : 0;
  mapped_ = tally.scene != nullptr;
}

/// For a picture, a map or both.
void Batch::solve_one_page(const Plan& plan, const Document& document, Answers* answers) {
  const int page = document.only_page();
  show_progress(0, document.name_of(page));
  std::optional<OutputFile> output;
  std::optional<MapFiles> map;
  if (plan.picture_format) output.emplace(*plan.output);
  if (options_.map) map.emplace(*options_.map);
  const Owned<GstSample> frame = document.frame_of(page);
  const std::vector<Result> results = solve(document, page, frame.get());
  if (output) {
    solver_->paint(frame.get(), results);
    blaming(*plan.output,
            [&] { output->write(encode_picture(frame.get(), *plan.picture_format)); });
    output->commit();
  }
  if (answers != nullptr) answers->add(document, page, frame.get(), results);
  if (map) {
    const Result& maze = results.front();
    mapped_ = maze.state != State::kSearching && maze.state != State::kUnclear;
    map->save(mapped_ ? maze.scene : nullptr, solver_->properties().maze_size.has_value());
  }
  report(document, page, results);
}

void Batch::solve_pages(const Document& document, Answers* answers) {
  const PageRange pages = document.pages();
  for (int page = pages.first; page <= pages.last; ++page) {
    if (is_stopped()) {
      if (interrupted_) report_fault(document.name_of(page) + ": stopped here");
      return;
    }
    show_progress(1.0 * (page - pages.first) / pages.count(), document.name_of(page));
    Owned<GstSample> frame;
    std::vector<Result> results;
    try {
      frame = document.frame_of(page);
      results = solve(document, page, frame.get());
    } catch (const Fault& fault) {
      report_fault(fault.what());
      if (answers != nullptr && document.pdf() != nullptr) answers->add_notice(fault.what());
      continue;
    }
    if (answers != nullptr) answers->add(document, page, frame.get(), results);
    report(document, page, results);
  }
}

std::vector<Result> Batch::solve(const Document& document, int page, GstSample* frame) const {
  try {
    return solver_->solve(frame);
  } catch (const std::exception& fault) {
    throw Fault(document.name_of(page), fault.what());
  }
}

void Batch::report(const Document& document, int page, const std::vector<Result>& results) {
  for (const Result& result : results) {
    mazes_ += result.state != State::kSearching ? 1 : 0;
    solved_ += result.state == State::kSolved ? 1 : 0;
    if (options_.json) {
      print(to_json(fields_of_picture(result).get(), document.name(), page));
    } else {
      const std::string maze = results.size() > 1 ? std::format(", maze {}", result.maze_id) : "";
      print(document.name_of(page) + maze + ": " + summary(result));
    }
  }
}

void Batch::print(const std::string& line) {
  progress_.clear();
  unread_ = unread_ || !print_line(line);
}

void Batch::report_fault(const std::string& text) {
  progress_.clear();
  complain(text);
  ++faults_;
}

void Batch::show_progress(double share_of_input, const std::string& subject) {
  progress_.show((inputs_done_ + share_of_input) / static_cast<double>(plans_.size()), subject);
}

}  // namespace mazesolve::command
