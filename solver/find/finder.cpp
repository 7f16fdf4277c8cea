#include "find/finder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "find/search.hpp"
#include "image/copy.hpp"

namespace mazesolve {
namespace {

constexpr Work kOneHypothesis = 6e6;  // enough to read the finest maze that a frame can show
constexpr Work kPerFrame = 0.15e6;    // on average, with no maze in view
/// The most credit or debt: a second of `kPerFrame`, which is as long as a new maze should wait.
constexpr Work kMostCredit = 30 * kPerFrame;

std::optional<Reading> reading_of(std::optional<Attempt> attempt) {
  if (!attempt) return std::nullopt;
  return std::move(attempt->reading);
}

/// The likeliest hypotheses come round often, and the others take turns between them.
Hypothesis hypothesis_for(unsigned turn, const std::vector<Hypothesis>& all) {
  constexpr int kOther = -1;
  constexpr std::array kRound = {0, 1, 2, 0, kOther, kOther};
  const int index = kRound.at(turn % kRound.size());
  if (all.size() <= 3) return all[turn % all.size()];
  if (index != kOther) return all[index];
  return all[3 + (2 * (turn / kRound.size()) + turn % 2) % (all.size() - 3)];
}

}  // namespace

std::optional<Reading> find_maze(const Image& frame, const GivenEnds& given) {
  constexpr double kPromised = 1.5;  // times the effort, when given ends say that there is a maze
  SearchPlan plan{hypotheses({frame.width, frame.height}), given,
                  kFullEffort * (given.start && given.goal ? kPromised : 1)};
  Pace pace;
  return reading_of(pace.finish(search_frame(frame, plan, pace)));
}

/// The search of one frame, of which it takes a copy if it outlives it.
struct Finder::Job {
  Job(const Image& current, SearchPlan to_do) : frame(current), plan(std::move(to_do)) {}

  Image frame;
  std::vector<std::uint8_t> pixels;
  SearchPlan plan;
  std::size_t known_failures = plan.failures.size();
  Pace pace;
  Task<std::optional<Attempt>> task = search_frame(frame, plan, pace);
  int age = 0;  ///< frames
};

Finder::Finder() = default;
Finder::~Finder() = default;
Finder::Finder(Finder&&) noexcept = default;
Finder& Finder::operator=(Finder&&) noexcept = default;

/// Null if this frame is to rest.
std::unique_ptr<Finder::Job> Finder::next_job(const Image& frame, const GivenEnds& given) {
  constexpr unsigned kGlanceEvery = 4;    // frames
  constexpr float kWorthReading = 0.45F;  // promise
  SearchPlan plan{hypotheses({frame.width, frame.height}), given, kFullEffort};
  constexpr int kFinestInAStream = 2600;  // reduced pixels: more would take a frame's time
  std::erase_if(plan.hypotheses, [&](Hypothesis hypothesis) {
    return std::max(frame.width, frame.height) / hypothesis.shrink > kFinestInAStream;
  });
  if (plan.hypotheses.empty()) return nullptr;
  if (std::exchange(look_thoroughly_, false)) return std::make_unique<Job>(frame, std::move(plan));
  if (credit_ >= 0) {
    plan.hypotheses = {hypothesis_for(turn_++, plan.hypotheses)};
    plan.least_promise = kWorthReading;
  } else if (frames_ % kGlanceEvery == 0) {
    // However much work clutter has taken, an obvious maze is not kept waiting.
    plan.hypotheses = {plan.hypotheses[frames_ / kGlanceEvery % 2]};
    plan.least_promise = kObvious;
  } else {
    return nullptr;
  }
  plan.work = kOneHypothesis;
  plan.most_failures = 1;
  std::erase_if(failures_, [&](const Failure& failure) { return failure.until <= frames_; });
  for (const Failure& failure : failures_) plan.failures.push_back(failure.candidate);
  return std::make_unique<Job>(frame, std::move(plan));
}

void Finder::remember_failures(const Job& job) {
  constexpr unsigned kForgotten = 60;     // frames
  constexpr unsigned kSoonForgotten = 6;  // what looks so like a maze may be one that was blurred
  for (std::size_t i = job.known_failures; i < job.plan.failures.size(); ++i) {
    const Candidate& candidate = job.plan.failures[i];
    failures_.push_back(
        {candidate, frames_ + (candidate.promise > kObvious ? kSoonForgotten : kForgotten)});
  }
}

std::optional<Reading> Finder::search(const Image& frame, const GivenEnds& given) {
  ++frames_;
  credit_ = std::clamp(credit_ + kPerFrame, -kMostCredit, kMostCredit);
  if (job_ && (job_->frame.width != frame.width || job_->frame.height != frame.height)) {
    job_.reset();
  }
  // Should the search throw, it ends with its job.
  std::unique_ptr<Job> job = job_ ? std::move(job_) : next_job(frame, given);
  if (!job) return std::nullopt;
  std::optional<std::optional<Attempt>> outcome = job->pace.run(job->task, kStint);
  credit_ -= job->pace.spent();
  if (!outcome) {
    if (job->age++ == 0) job->frame = copy_of(frame, job->pixels);
    job_ = std::move(job);
    return std::nullopt;
  }
  remember_failures(*job);
  std::optional<Attempt>& found = *outcome;
  if (!found) return std::nullopt;
  // A route with less confidence than this may be outdone under another hypothesis.
  constexpr float kSound = 0.8F;
  look_thoroughly_ =
      found->solved() && found->reading.confidence < kSound && job->plan.hypotheses.size() == 1;
  if (look_thoroughly_) return std::nullopt;
  found->reading.age = job->age;
  return reading_of(std::move(found));
}

void Finder::hurry() {
  *this = {};
  credit_ = kMostCredit;
}

}  // namespace mazesolve
