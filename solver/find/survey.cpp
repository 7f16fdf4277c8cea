#include "find/survey.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "find/closed_floor.hpp"
#include "find/promise.hpp"
#include "image/imgproc.hpp"

namespace mazesolve {
namespace {

// In units of `Work`.
constexpr double kToJoinARun = 7;
constexpr double kToGrowASeed = 30e3;
constexpr double kToGatherARun = 2;      // round each seed
constexpr double kToFindTheFloor = 0.4;  // for each pixel, besides its runs

/// How loopy a blob is: 0 for a tree, and 1 for what can only be a texture.
float loopiness(const Blob& blob) {
  constexpr float kTexture = 0.1F;  // holes for each pixel of its length
  return static_cast<float>(blob.holes) / (kTexture * blob.length);
}

/// Length over extent: a line has 1, and an L has 2.
float winding(const Blob& blob) {
  return blob.length / blob.extent();
}

/// The blobs from which drawings are gathered: the longest, and the most like a small maze.
std::vector<int> seeds_of(const Blobs& blobs) {
  constexpr std::size_t kLongest = 6;
  constexpr float kShortest = 60;  // reduced pixels, unless the frame is too small for that
  constexpr float kLeastWinding = 1.3F;
  const cv::Size size = blobs.mask_size();
  const float shortest = std::min(kShortest, static_cast<float>(size.width + size.height) / 2);
  std::vector<int> seeds;
  for (int index = 0; index < blobs.size(); ++index) {
    const Blob& blob = blobs[index];
    if (blob.length > shortest && winding(blob) > kLeastWinding && loopiness(blob) <= 1) {
      seeds.push_back(index);
    }
  }
  blobs.sort_longest_first(seeds);
  if (seeds.size() <= kLongest) return seeds;

  // A small maze is shorter than the clutter round it, but winds more and has fewer loops.
  constexpr float kLoopPenalty = 10;
  constexpr float kMazeWinding = 4;
  const auto tree_winding = [&](int seed) {
    return winding(blobs[seed]) / (1 + kLoopPenalty * loopiness(blobs[seed]));
  };
  const int most = std::ranges::max(std::span(seeds).subspan(kLongest), {}, tree_winding);
  seeds.resize(kLongest);
  if (tree_winding(most) > kMazeWinding) seeds.push_back(most);
  return seeds;
}

/// Grows drawings from seeds, and keeps each stage of each that has any promise.
class Grower {
 public:
  Grower(const Strokes& strokes, const Blobs& blobs)
      : strokes_(strokes), blobs_(blobs), gatherer_(blobs) {}

  void grow_from(int seed) {
    constexpr int kMostAdditions = 4;         // neighbours that are added, one by one
    constexpr std::size_t kMostStrokes = 60;  // an unlikely drawing with more is a texture
    constexpr float kRuined = 0.5F;           // of the promise: it is growing into clutter
    Drawing drawing = appraise(blobs_, gatherer_.gather({}, std::array{seed}));
    for (int added = 0; offer(drawing) && added < kMostAdditions; ++added) {
      if (drawing.group.members.size() > kMostStrokes && drawing.promise < kLikely) break;
      std::optional<Drawing> larger = with_best_neighbour(drawing.group);
      if (!larger || (added > 0 && larger->promise < kRuined * drawing.promise)) break;
      drawing = std::move(*larger);
    }
  }

  std::vector<Candidate> take_candidates() { return std::move(candidates_); }

 private:
  /// `group` with whichever of its longest neighbours makes it most like a maze.
  [[nodiscard]] std::optional<Drawing> with_best_neighbour(const Group& group) const {
    constexpr std::size_t kTried = 3;
    std::vector<int> near = gatherer_.neighbours(group);
    blobs_.sort_longest_first(near);
    near.resize(std::min(near.size(), kTried));
    std::optional<Drawing> best;
    for (const int blob : near) {
      Drawing larger = appraise(blobs_, gatherer_.gather(group, std::array{blob}));
      if (!best || larger.promise > best->promise) best = std::move(larger);
    }
    return best;
  }

  /// Returns whether it is new.
  bool offer(const Drawing& drawing) {
    constexpr float kLeastPromise = 0.08F;  // just under that of a good drawing with no fence
    if (std::ranges::find(known_, drawing.group.members) != known_.end()) return false;
    known_.push_back(drawing.group.members);
    if (drawing.promise > kLeastPromise) candidates_.push_back(describe(drawing));
    return true;
  }

  /// A reduced frame breaks a fine maze into fragments, which are ill fenced and hardly resolved.
  [[nodiscard]] bool may_be_fragment(const Drawing& drawing) const {
    constexpr float kResolved = 6;  // reduced pixels of pitch
    // Shares of the hull that are fenced.
    constexpr float kWhole = 0.7F;
    constexpr float kWholeIfFine = 0.85F;
    return strokes_.hypothesis.shrink > 1 &&
           drawing.fenced < (drawing.group.pitch < kResolved ? kWholeIfFine : kWhole);
  }

  [[nodiscard]] Candidate describe(const Drawing& drawing) const {
    constexpr float kShaped = 0.55F;  // of the hull: with less wall along it, the maze has a shape
    const auto scale = static_cast<float>(strokes_.hypothesis.shrink);
    const Group& group = drawing.group;
    return {.polarity = strokes_.hypothesis.polarity,
            .hull = strokes_.hull_in_frame(group.hull),
            .pitch = group.pitch * scale,
            .wall_width = group.wall_width() * scale,
            .promise = std::min(drawing.promise, may_be_fragment(drawing) ? kPlausible : 1),
            .length = group.length * scale,
            .shaped = drawing.fenced < kShaped};
  }

  const Strokes& strokes_;
  const Blobs& blobs_;
  Gatherer gatherer_;
  std::vector<std::vector<int>> known_;  ///< the members of the drawings so far
  std::vector<Candidate> candidates_;
};

/// A drawing that is far from a given end is less likely to be the one that is meant.
void discount_if_far(Candidate& candidate, std::array<cv::Point2f, 2> ends) {
  constexpr float kFar = 3;          // pitches outside it
  constexpr float kUnlikely = 0.5F;  // of its promise: it waits, but is still read
  const auto is_far = [&](cv::Point2f end) {
    return -cv::pointPolygonTest(candidate.hull, end, true) > kFar * candidate.pitch;
  };
  if (std::ranges::any_of(ends, is_far)) candidate.promise *= kUnlikely;
}

Task<std::vector<Candidate>> find_drawings(const Strokes& strokes, Runs runs, Pace& pace) {
  const auto run_count = static_cast<Work>(runs.all.size());
  co_await pace.before(kToJoinARun * run_count);
  const Blobs blobs(std::move(runs), Blobs::Joining::kCorners);
  Grower grower(strokes, blobs);
  for (const int seed : seeds_of(blobs)) {
    co_await pace.before(kToGrowASeed + kToGatherARun * run_count);
    grower.grow_from(seed);
  }
  co_return grower.take_candidates();
}

}  // namespace

Task<std::vector<Candidate>> survey(const Strokes& strokes, const GivenEnds& given, Pace& pace) {
  Runs runs(strokes.mask);
  const auto run_count = static_cast<Work>(runs.all.size());
  std::vector<Candidate> candidates = co_await find_drawings(strokes, std::move(runs), pace);
  if (!given.start || !given.goal) co_return candidates;

  const std::array ends{*given.start, *given.goal};
  for (Candidate& candidate : candidates) discount_if_far(candidate, ends);
  co_await pace.before(kToFindTheFloor * strokes.mask.size().area() + kToJoinARun * run_count);
  if (std::optional<Candidate> board = find_closed_floor(strokes, ends)) {
    candidates.push_back(std::move(*board));
  }
  co_return candidates;
}

}  // namespace mazesolve
