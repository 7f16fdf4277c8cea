#include "find/search.hpp"

#include <algorithm>
#include <cmath>

#include "find/enclosure.hpp"
#include "find/survey.hpp"
#include "find/tangle.hpp"
#include "image/imgproc.hpp"
#include "read/bitmap_reader.hpp"
#include "read/reader.hpp"

namespace mazesolve {
namespace {

constexpr std::size_t kMostCandidates = 4;

/// Of two mazes the larger is meant, or the one that the given ends are on; but not a doubtful one
/// before a plain one. Having a route counts for nothing.
double score(const Candidate& candidate, const GivenEnds& given) {
  constexpr double kMissedEnd = 0.1;
  double value = std::sqrt(candidate.area()) * std::pow(candidate.probability, 4);
  for (const std::optional<cv::Point2f>& end : {given.start, given.goal}) {
    if (end && cv::pointPolygonTest(candidate.hull, *end, true) < -2 * candidate.pitch)
      value *= kMissedEnd;
  }
  return value;
}

/// In the same place, and neither larger nor likelier than it was.
bool repeats(const Candidate& candidate, const Candidate& earlier) {
  constexpr double kSamePlace = 0.6;
  constexpr double kLarger = 1.6;
  constexpr float kLikelier = 0.12F;
  return overlap(candidate, earlier) > kSamePlace && candidate.area() < kLarger * earlier.area() &&
         candidate.probability < earlier.probability + kLikelier;
}

/// Nothing in it is in question, so another view would say the same.
bool is_plain(const Reading& reading, const GivenEnds& given) {
  return reading.is_plain() && (reading.start || (given.start && given.goal));
}

/// From as many views as it takes to leave nothing in question. A small maze is cheap to look at,
/// and gets two at least. Three that agree on an answer are enough. Ends that only the last view
/// brings out are not believed.
Task<std::optional<Reading>> read_in_views(const Image& frame, SheetLabels labels,
                                           const GivenEnds& given, TimeSlicer& slicer) {
  constexpr int kLarge = 150'000;  // pixels that are labelled
  constexpr int kEnough = 3;       // views
  std::optional<Reading> earlier;
  if (labels.layout().size.area() > kLarge) {
    earlier = co_await read_maze(frame, labels, given, slicer);
    if (is_plain(*earlier, given)) co_return earlier;
  }
  for (int view = 1;; ++view) {
    labels = co_await label_again(frame, labels, view, slicer);
    if (labels.maze().value_or(Candidate()).probability < kMazeLike) co_return std::nullopt;
    Reading reading = co_await read_maze(frame, labels, given, slicer);
    if (is_plain(reading, given)) co_return reading;
    const bool same_ends = earlier && has_same_ends(reading, *earlier, earlier->pose);
    const bool answered = !reading.doubt && (same_ends || (given.start && given.goal));
    // No further view shows what is hidden, or the ends of a plain maze that has none.
    const bool settled = answered || !reading.unseen.empty() || reading.is_plain() ||
                         reading.doubt.reason == Reason::kInverted;
    if (view + 1 == kViews || (view + 1 == kEnough && settled)) {
      if (!same_ends) reading.start = reading.goal = std::nullopt;
      co_return reading;
    }
    earlier = std::move(reading);
  }
}

/// A maze whose walls and corridors seem mistaken for each other is read again from its negative.
Task<std::optional<Reading>> read_either_way(const Image& frame, SheetLabels labels,
                                             const GivenEnds& given, TimeSlicer& slicer) {
  Candidate maze = labels.maze().value_or(Candidate());
  std::optional<Reading> reading = co_await read_in_views(frame, std::move(labels), given, slicer);
  if (!reading || reading->doubt.reason != Reason::kInverted) co_return reading;
  maze.negative = true;
  std::optional<SheetLabels> negative = co_await label_candidate(frame, maze, slicer);
  if (!negative) co_return reading;
  std::optional<Reading> other = co_await read_in_views(frame, std::move(*negative), given, slicer);
  co_return other && other->confidence > kTrusted ? other : reading;
}

/// The ink alone is believed only where it shows tubes with crossings. If one of those is in doubt,
/// that is still the answer: any other would lead over the blank between the tubes.
Task<std::optional<Reading>> read_tangle(const Image& frame, const GivenEnds& given,
                                         TimeSlicer& slicer) {
  co_await slicer.before(kTimeSlice / 2);
  const std::optional<SheetLabels> labels = label_tangle(frame, {*given.start, *given.goal});
  if (!labels) co_return std::nullopt;
  Reading reading = co_await read_maze(frame, *labels, given, slicer);
  const bool seen_well = !reading.doubt || reading.doubt.reason == Reason::kBridges;
  if (!seen_well || reading.floor.tunnels.empty()) co_return std::nullopt;
  co_return reading;
}

}  // namespace

Task<std::optional<Reading>> search_frame(const Image& frame, GivenEnds given,
                                          std::vector<Candidate>& refused, TimeSlicer& slicer) {
  if (frame.lens == nullptr) {
    if (std::optional<Reading> bitmap = read_clean_bitmap(frame)) co_return bitmap;
  }
  std::vector<Candidate> candidates = co_await survey(frame, given, slicer);
  std::ranges::stable_sort(candidates, std::greater(),
                           [&](const Candidate& candidate) { return score(candidate, given); });
  candidates.resize(std::min(candidates.size(), kMostCandidates));

  std::optional<SheetLabels> best;
  double best_score = 0;
  for (const Candidate& candidate : candidates) {
    const auto is_repeated = [&](const Candidate& earlier) { return repeats(candidate, earlier); };
    if (score(candidate, given) <= best_score || std::ranges::any_of(refused, is_repeated))
      continue;
    std::optional<SheetLabels> labels = co_await label_candidate(frame, candidate, slicer);
    // What neither network is sure of is no maze, unless the user says so.
    constexpr float kSureTogether = 1.5F;
    if (!labels ||
        (!(given.start && given.goal) &&
         candidate.probability + labels->maze().value_or(candidate).probability < kSureTogether)) {
      refused.push_back(candidate);
    } else if (const double value = score(labels->maze().value_or(candidate), given);
               value > best_score) {
      best_score = value;
      best = std::move(labels);
    }
  }
  std::optional<Reading> reading;
  if (best) reading = co_await read_either_way(frame, std::move(*best), given, slicer);
  if (given.start && given.goal &&
      !(reading && (reading->is_plain() || (!reading->doubt && !reading->floor.tunnels.empty())))) {
    if (std::optional<Reading> tangle = co_await read_tangle(frame, given, slicer))
      co_return tangle;
  }
  if (!reading && given.start && given.goal) {
    co_await slicer.before(kTimeSlice / 2);
    best = label_enclosure(frame, {*given.start, *given.goal});
    if (best) reading = co_await read_maze(frame, *best, given, slicer);
  }
  co_return reading && reading->confidence >= kMazeLike ? reading : std::nullopt;
}

}  // namespace mazesolve
