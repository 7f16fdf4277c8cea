#include "find/search.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "find/inspect.hpp"
#include "find/rank.hpp"
#include "find/survey.hpp"

namespace mazesolve {
namespace {

bool is_a_maze(const Reading& reading) {
  // Any texture at the frame's edge is a bit like a maze.
  constexpr float kCroppedMaze = 0.7F;  // confidence
  return reading.confidence >= (reading.doubt == Reason::kCropped ? kCroppedMaze : kMazeLike);
}

class Search {
 public:
  Search(const Image& frame, SearchPlan& plan, Pace& pace)
      : frame_(frame),
        plan_(plan),
        pace_(pace),
        work_(plan.work),
        known_failures_(std::ssize(plan.failures)) {}

  Task<std::optional<Attempt>> run() {
    bool decided = false;
    for (auto next = plan_.hypotheses.begin();
         next != plan_.hypotheses.end() && !decided && work_ > 0; ++next) {
      std::vector<Candidate> candidates = co_await survey_under(*next);
      std::ranges::move(candidates, std::back_inserter(waiting_));
      // Dark walls come first, so after light ones both polarities have been seen at this scale.
      decided = co_await read_waiting(next->polarity == Polarity::kDarkWalls ? kObvious : kLikely);
    }
    if (!decided) co_await read_waiting(0);
    if (!best_) co_return std::nullopt;
    co_return std::move(best_->attempt);
  }

 private:
  [[nodiscard]] double pixels() const { return 1.0 * frame_.width * frame_.height; }

  Task<std::vector<Candidate>> survey_under(Hypothesis hypothesis) {
    // In units of `Work`, for each pixel of the frame and of the reduced frame.
    constexpr double kToShrink = 0.03;
    constexpr double kToFindStrokes = 0.35;
    co_await pace_.before(pixels() *
                          (kToShrink + kToFindStrokes / (hypothesis.shrink * hypothesis.shrink)));
    const Strokes strokes = find_strokes(frame_, hypothesis);
    co_return co_await survey(strokes, plan_.given, pace_);
  }

  [[nodiscard]] bool found() const {
    constexpr double kNoticeable = 0.02;  // of the frame: beside less, there may be a larger maze
    return best_ && best_->attempt.convincing() && best_->read.area() > kNoticeable * pixels();
  }

  [[nodiscard]] bool was_tried(const Candidate& candidate) const {
    // Overlaps. Small differences between outlines are worth a look only if they may be a maze's.
    constexpr double kSameMaze = 0.97;
    constexpr double kSameDrawing = 0.87;
    constexpr double kMovedDrawing = 0.6;  // since an earlier frame
    constexpr float kMorePromise = 0.12F;  // than a camera's noise gives
    const auto same = [&](const Candidate& other) {
      return alike(candidate, other, candidate.promise > kObvious ? kSameMaze : kSameDrawing);
    };
    const auto no_better = [&](const Candidate& other) {
      return candidate.promise < other.promise + kMorePromise &&
             alike(candidate, other, kMovedDrawing);
    };
    return std::ranges::any_of(tried_, same) ||
           std::any_of(plan_.failures.begin(), plan_.failures.begin() + known_failures_, no_better);
  }

  /// No one drawing takes all the work, but one that is very like a maze gets what its size needs.
  [[nodiscard]] Work allowance(const Candidate& candidate) const {
    constexpr double kSharePerPromise = 2;
    constexpr double kLargestShare = 0.6;
    constexpr double kPasses = 9;  // over its hull: one reading of its map, and room for a second
    const Work share = work_ * std::min(kSharePerPromise * candidate.promise, kLargestShare);
    // A fine drawing's map has as many pixels as the frame gives, and it promises less than it is.
    const float scale = std::min(kMapPitch / candidate.pitch, 1.F);
    if (candidate.promise < (scale < 1 ? kObvious : kLikely)) return share;
    return std::max(share, kPasses * candidate.area() * scale * scale);
  }

  /// Reads the waiting drawings that have `promise`. Returns whether the maze has been found.
  Task<bool> read_waiting(float promise) {
    promise = std::max(promise, plan_.least_promise);
    std::ranges::stable_sort(waiting_, std::greater(), &Candidate::prominence);
    for (const Candidate& candidate : waiting_) {
      const bool outshone = candidate.prominence() < promise * waiting_[0].prominence();
      if (work_ <= 0 || (outshone && !found())) break;
      if (candidate.promise < promise || was_tried(candidate)) continue;
      if (found() && !may_rival(candidate, *best_)) continue;
      tried_.push_back(candidate);
      Budget budget{pace_, allowance(candidate)};
      work_ -= budget.left;
      std::optional<Attempt> attempt = co_await inspect(frame_, candidate, plan_.given, budget);
      work_ += budget.left;
      note(candidate, std::move(attempt));
    }
    co_return found() && !may_be_negative(*best_);
  }

  void note(const Candidate& candidate, std::optional<Attempt> attempt) {
    if (!attempt || !is_a_maze(attempt->reading)) {
      plan_.failures.push_back(candidate);
      if (std::ssize(plan_.failures) - known_failures_ >= plan_.most_failures) work_ = 0;
      return;
    }
    Candidate read = as_candidate(*attempt);
    Contender next{std::move(*attempt), candidate, std::move(read)};
    if (!best_ || outranks(next, *best_)) best_ = std::move(next);
  }

  const Image& frame_;
  SearchPlan& plan_;
  Pace& pace_;
  Work work_;  ///< that is left for reading
  std::ptrdiff_t known_failures_;
  std::vector<Candidate> waiting_, tried_;
  std::optional<Contender> best_;
};

}  // namespace

Task<std::optional<Attempt>> search_frame(const Image& frame, SearchPlan& plan, Pace& pace) {
  Search search(frame, plan, pace);
  co_return co_await search.run();
}

}  // namespace mazesolve
