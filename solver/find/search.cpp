#include "find/search.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "find/inspect.hpp"

namespace mazesolve {
namespace {

/// The least confidence for a part of a maze, since any texture at the frame's edge is like one.
constexpr float kCroppedMaze = 0.7F;

double area_of(const Attempt& attempt) {
  return cv::contourArea(as_candidate(attempt).hull);
}

/// Whether `part` is a whole maze that `whole` only adds its surroundings to. The margin between
/// the two then passes for a corridor, with ends of its own.
bool is_heart_of(const Attempt& part, const Attempt& whole) {
  constexpr double kSmaller = 0.9;    // of the area
  constexpr float kMostOfIt = 0.55F;  // of the walls' length
  const Reading& reading = part.reading;
  return part.convincing() && reading.goal && reading.goal->kind != End::Kind::kChamber &&
         area_of(part) < kSmaller * area_of(whole) &&
         part.likeness.length * as_candidate(part).pitch >
             kMostOfIt * whole.likeness.length * as_candidate(whole).pitch;
}

/// Of two mazes the larger is preferred, but not a poor one to a good one.
bool outranks(const Attempt& next, const Attempt& best) {
  constexpr double kClearly = 1.03;
  std::vector<cv::Point2f> common;
  const double shared =
      cv::intersectConvexConvex(as_candidate(next).hull, as_candidate(best).hull, common);
  const bool one_place = shared > std::min(area_of(next), area_of(best)) / 2;
  if (one_place && is_heart_of(next, best)) return true;
  if (one_place && is_heart_of(best, next)) return false;
  const double size_weight = one_place ? 0.04 : 0.2;
  return next.merit() * std::pow(area_of(next) / area_of(best), size_weight) >
         kClearly * best.merit();
}

/// Whether `whole` may be just `part` with the clutter round it.
bool may_be_heart_of(const Candidate& part, const Candidate& whole) {
  constexpr float kAsPromising = 0.95F;
  constexpr float kWorthALook =
      0.25F;  // of the strokes' length, to which a survey adds much clutter
  return part.promise > kAsPromising * whole.promise &&
         part.length * part.pitch > kWorthALook * whole.length * whole.pitch &&
         cv::contourArea(part.hull) < cv::contourArea(whole.hull);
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

  [[nodiscard]] bool found() const {
    constexpr double kNoticeable = 0.02;  // of the frame: beside less, there may be a larger maze
    return best_ && best_->convincing() && area_of(*best_) > kNoticeable * pixels();
  }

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
    constexpr float kFinePitch = 10;  // frame pixels
    constexpr double kFinePasses = 6;
    const bool fine = candidate.promise > kLikely && candidate.pitch < kFinePitch;
    return work_ * std::min(2.0 * candidate.promise, kLargestShare) +
           (fine ? kFinePasses * cv::contourArea(candidate.hull) : 0);
  }

  /// Reads the waiting drawings that have `promise`. Returns whether the maze has been found.
  Task<bool> read_waiting(float promise) {
    std::stable_sort(waiting_.begin(), waiting_.end(),
                     [](const auto& a, const auto& b) { return a.prominence() > b.prominence(); });
    for (const Candidate& candidate : waiting_) {
      if (work_ <= 0 || (!found() && candidate.prominence() < promise * waiting_[0].prominence())) {
        break;
      }
      if (candidate.promise < promise || was_tried(candidate)) continue;
      if (found() && !may_be_heart_of(candidate, chosen_)) continue;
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
      chosen_ = candidate;
    }
    co_return found();
  }

  const Image& frame_;
  SearchPlan& plan_;
  Pace& pace_;
  Work work_;
  std::ptrdiff_t known_failures_;
  std::vector<Candidate> waiting_, tried_;
  std::optional<Attempt> best_;
  Candidate chosen_;  ///< that `best_` came from
};

}  // namespace

Task<std::optional<Attempt>> search_frame(const Image& frame, SearchPlan& plan, Pace& pace) {
  Search search(frame, plan, pace);
  co_return co_await search.run();
}

}  // namespace mazesolve
