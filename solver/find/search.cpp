#include "find/search.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "find/inspect.hpp"

namespace mazesolve {
namespace {

/// The least confidence for a part of a maze, since any texture at the frame's edge is like one.
constexpr float kCroppedMaze = 0.6F;

double area_of(const Attempt& attempt) {
  return cv::contourArea(as_candidate(attempt).hull);
}

/// Of two mazes the larger is preferred, but not a poor one to a good one.
bool outranks(const Attempt& next, const Attempt& best) {
  constexpr double kClearly = 1.05;
  // Of two readings of one place the better wins: a maze with its surroundings is no more of a
  // maze.
  std::vector<cv::Point2f> common;
  const double shared =
      cv::intersectConvexConvex(as_candidate(next).hull, as_candidate(best).hull, common);
  const double size_weight = shared > std::min(area_of(next), area_of(best)) / 2 ? 0.08 : 0.2;
  return next.merit() * std::pow(area_of(next) / area_of(best), size_weight) >
         kClearly * best.merit();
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
    for (const Hypothesis hypothesis : plan_.hypotheses) {
      if (work_ <= 0) break;
      constexpr double kPassesToSurvey = 1.3;
      const Work half = kPassesToSurvey * pixels() / (2 * hypothesis.shrink * hypothesis.shrink);
      co_await pace_.before(half);
      const Strokes strokes = find_strokes(frame_, hypothesis);
      co_await pace_.before(half);
      for (Candidate& candidate : survey(strokes, plan_.given))
        waiting_.push_back(std::move(candidate));
      // Likely drawings wait for the other polarity's survey, and the rest for all of them.
      const float promise = hypothesis.polarity == Polarity::kDarkWalls ? kObvious : kLikely;
      const bool decided = co_await read_waiting(std::max(promise, plan_.least_promise));
      if (decided) co_return std::move(best_);
    }
    co_await read_waiting(plan_.least_promise);
    co_return std::move(best_);
  }

 private:
  [[nodiscard]] double pixels() const { return 1.0 * frame_.width * frame_.height; }

  [[nodiscard]] bool was_tried(const Candidate& candidate) const {
    // Overlaps. Small differences between outlines are worth a look only if they may be a maze's.
    const double same_drawing = candidate.promise > kObvious ? 0.97 : 0.87;
    constexpr double kMovedDrawing = 0.6;
    constexpr float kMorePromise = 0.12F;
    const auto same = [&](const Candidate& other) { return alike(candidate, other, same_drawing); };
    const auto no_better = [&](const Candidate& other) {
      return candidate.promise < other.promise + kMorePromise &&
             alike(candidate, other, kMovedDrawing);
    };
    return std::any_of(tried_.begin(), tried_.end(), same) ||
           std::any_of(plan_.failures.begin(), plan_.failures.begin() + known_failures_, no_better);
  }

  /// No one drawing takes all the work, but a very fine maze gets what its size needs.
  [[nodiscard]] Work allowance(const Candidate& candidate) const {
    constexpr double kLargestShare = 0.6;
    constexpr float kFinePitch = 8;  // frame pixels
    constexpr double kFinePasses = 6;
    const bool fine = candidate.promise > kLikely && candidate.pitch < kFinePitch;
    return work_ * std::min(2.0 * candidate.promise, kLargestShare) +
           (fine ? kFinePasses * cv::contourArea(candidate.hull) : 0);
  }

  /// Reads the waiting drawings that have `promise`. Returns whether the maze has been found.
  Task<bool> read_waiting(float promise) {
    constexpr double kNoticeable = 0.02;  // of the frame: beside less, there may be a larger maze
    std::stable_sort(waiting_.begin(), waiting_.end(),
                     [](const auto& a, const auto& b) { return a.prominence() > b.prominence(); });
    for (const Candidate& candidate : waiting_) {
      if (work_ <= 0 || candidate.prominence() < promise * waiting_[0].prominence()) break;
      if (candidate.promise < promise || was_tried(candidate)) continue;
      tried_.push_back(candidate);
      Budget budget{pace_, allowance(candidate)};
      work_ -= budget.left;
      std::optional<Attempt> next = co_await inspect(frame_, candidate, plan_.given, budget);
      work_ += budget.left;

      const bool cropped = next && next->reading.doubt == Reason::kCropped;
      if (!next || next->reading.confidence < (cropped ? kCroppedMaze : kMazeLike)) {
        plan_.failures.push_back(candidate);
        if (std::ssize(plan_.failures) - known_failures_ >= plan_.most_failures) work_ = 0;
        continue;
      }
      if (best_ && !outranks(*next, *best_)) continue;
      best_ = std::move(next);
      if (best_->convincing() && area_of(*best_) > kNoticeable * pixels()) co_return true;
    }
    co_return false;
  }

  const Image& frame_;
  SearchPlan& plan_;
  Pace& pace_;
  Work work_;
  std::ptrdiff_t known_failures_;
  std::vector<Candidate> waiting_, tried_;
  std::optional<Attempt> best_;
};

}  // namespace

Task<std::optional<Attempt>> search_frame(const Image& frame, SearchPlan& plan, Pace& pace) {
  Search search(frame, plan, pace);
  co_return co_await search.run();
}

}  // namespace mazesolve
