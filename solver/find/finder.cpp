#include "find/finder.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio> //DBG
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "find/inspect.hpp"
#include "find/reader.hpp"
#include "find/survey.hpp"

namespace mazesolve {
namespace {

/// Below this confidence a drawing is not a maze at all.
constexpr float kLeastConfidence = 0.45F;

/// Of two mazes the larger is preferred, but not a poor one to a good one.
double standing(const Attempt& attempt) {
  return attempt.merit() * std::pow(cv::contourArea(as_candidate(attempt).hull), 0.2);
}

void keep_better(std::optional<Attempt>& best, std::optional<Attempt> next) {
  constexpr double kClearlyBetter = 1.05;
  if (next && next->reading.confidence >= kLeastConfidence &&
      (!best || standing(*next) > kClearlyBetter * standing(*best))) {
    best = std::move(next);
  }
}

std::optional<Reading> reading_of(std::optional<Attempt> attempt) {
  if (!attempt) return std::nullopt;
  return std::move(attempt->reading);
}

}  // namespace

std::optional<Reading> find_maze(const Image& frame, const GivenEnds& given) {
  constexpr float kLikely = 0.6F;  // promise enough to be read before the other surveys are made
  const double pixels = 1.0 * frame.width * frame.height;
  Work budget = 20e6;
  std::optional<Attempt> best;
  std::vector<Candidate> waiting;
  std::vector<Candidate> tried;
  const auto decided = [&] {
    return best && best->convincing() && cv::contourArea(as_candidate(*best).hull) > 0.02 * pixels;
  };
  const auto read_waiting = [&](float promise) {
    std::stable_sort(waiting.begin(), waiting.end(), [](const auto& a, const auto& b) { return a.prominence() > b.prominence(); });
    for (const Candidate& candidate : waiting) {
      if (decided() || candidate.prominence() < promise * waiting[0].prominence()) return;
      if (candidate.promise < promise || std::any_of(tried.begin(), tried.end(), [&](const Candidate& other) { return alike(candidate, other, 0.97); })) continue;
      tried.push_back(candidate);
      const Work allowed = std::max(budget, 0.0) * std::min(2.0 * candidate.promise, 0.6) + (candidate.promise > kLikely ? 6 * pixels * (candidate.pitch < 8) : 0);
      Work left = allowed;
      keep_better(best, inspect(frame, candidate, given, left));
      budget -= allowed - left;
    }
  };
  for (const Hypothesis hypothesis : hypotheses({frame.width, frame.height})) {
    if (getenv("DBG")) fprintf(stderr, "  hypothesis %d /%d\n", (int)hypothesis.polarity, hypothesis.shrink); //DBG
    const Survey found = survey(frame, hypothesis, given); waiting.insert(waiting.end(), found.candidates.begin(), found.candidates.end());
    read_waiting(kLikely);
    if (decided()) break;
  }
  read_waiting(0);
  return reading_of(best);
}

std::optional<Reading> Finder::search(const Image& frame, const GivenEnds& given) {
  constexpr double kWorkPerFrame = 400e3;
  credit_ = std::min(credit_ + kWorkPerFrame, 8 * kWorkPerFrame);
  const std::vector<Hypothesis> all = hypotheses({frame.width, frame.height});
  if (credit_ < 0 || all.empty()) return std::nullopt;
  const unsigned turn = turn_++;
  const Hypothesis hypothesis = all[turn % 2 == 0 ? 0 : (turn / 2) % (all.size() - 1) + 1];
  const Survey found = survey(frame, hypothesis, given); credit_ -= static_cast<double>(found.strokes.total());
  std::optional<Attempt> best;
  if (!found.candidates.empty() && found.candidates[0].promise > 0.3F) {
    Work budget = 4e6;
    keep_better(best, inspect(frame, found.candidates[0], given, budget));
    credit_ -= 4e6 - budget;
  }
  return reading_of(best);
}

void Finder::hurry() {
  credit_ = 3e6;
  turn_ = 0;
}

std::optional<Reading> read_again(const Reading& earlier, const SheetPicture& picture, const GivenEnds& given) {
  const Blobs outline(earlier.floor.inside, Blobs::Joining::kCorners);
  std::vector<int> parts(outline.size());
  std::iota(parts.begin(), parts.end(), 0);
  const Sketch sketch{earlier.polarity, outline.hull(parts), earlier.floor.pitch, earlier.floor.wall_width, {.hull = true, .dark = earlier.fence.dark}};
  Work budget = 4e6;
  std::optional<Attempt> attempt = read_sheet(picture, sketch, given, budget);
  if (!attempt || attempt->reading.confidence < kLeastConfidence) return std::nullopt;
  attempt->reading.pose = earlier.pose;
  return reading_of(attempt);
}

}  // namespace mazesolve
