#include "track/tracker.hpp"

#include <algorithm>
#include <functional>
#include <optional>

#include "image/geometry.hpp"
#include "image/luma.hpp"
#include "image/wrap.hpp"
#include "mask/statistics.hpp"
#include "track/anchors.hpp"
#include "track/fit.hpp"
#include "track/landmarks.hpp"
#include "track/match_verifier.hpp"
#include "track/overlay.hpp"
#include "track/stillness.hpp"

namespace mazesolve {
namespace {

constexpr Sweep kNear{.radius = 5, .landmarks = 24};  // just over a cell, so that rivals are seen
constexpr Sweep kThorough{.radius = 5, .landmarks = 48, .batch = 48};  // enough to find a new bend
constexpr Sweep kWide{.radius = 13, .landmarks = 12};
constexpr Sweep kWidest{.radius = 29, .landmarks = 10};
constexpr Sweep kCoarseSweep{
    .radius = 9, .landmarks = 10, .batch = 10};  // at each turn of a sighting
constexpr Sweep kFineSweep{.radius = 13, .landmarks = 16, .batch = 16};
/// The share of sharp anchors that blur never leaves. A smear spares the walls that run along it.
constexpr float kUnblurred = 0.6F;
// See `MatchVerifier::foreign_lines`.
constexpr float kMostForeign = 0.085F;
/// For a small maze that returns. Among all the turns of another, one may differ by a single wall.
constexpr float kHardlyForeign = 0.06F;
constexpr int kLeastAgreeing = 3;  // landmarks; any two agree on something

/// Whether there are many more edges than its walls have, as on pegboard or bricks. So fine a
/// texture never looks in a frame just as it does in the map.
bool is_textured(const Reading& reading) {
  constexpr int kEdge = 10;           // grey levels from one pixel to the next
  constexpr float kMostForWalls = 2;  // rising edges in a pitch
  const cv::Mat1b& luma = reading.picture.luma;
  const cv::Rect maze = cv::Rect(reading.bounds) & cv::Rect({}, luma.size());
  int edges = 0;
  for (int y = maze.y; y < maze.br().y; ++y) {
    const uchar* row = luma[y];
    for (int x = maze.x + 2, end = maze.br().x; x < end; ++x)
      edges += int{row[x] - row[x - 1] > kEdge} & int{row[x - 1] - row[x - 2] <= kEdge};
  }
  return share(edges, maze.area()) * reading.floor.pitch > kMostForWalls;
}

}  // namespace

struct Tracker::State {
  State(const Reading& reading, const LumaSource& map)
      : footprint(reading),
        pitch(reading.floor.pitch),
        wall_width(reading.floor.wall_width),
        textured(is_textured(reading)),
        anchors(reading, map),
        landmarks(reading, map, anchors.centres()),
        verifier(reading, map),
        fitter(map.size(1)),
        shape{reading.pose} {
    stillness.remember(map, Pose{}, anchors.centres());
  }

  [[nodiscard]] LumaSource source_for(const Image& frame, const Pose& pose) const {
    return LumaSource(frame, wall_width * pose.scale_at(footprint.centre));
  }

  // Each of these returns whether it found the sheet, which is then at `shape`.
  bool is_still(const LumaSource& frame);
  /// Tries the three below, from the cheapest on.
  bool pursue(const LumaSource& frame);
  /// Takes the sheet to be found if it lies within a pixel or two of `guess`.
  bool pin(const LumaSource& frame, std::span<const Match> sighted, Shape guess);
  /// The same within about a cell.
  bool settle(const LumaSource& frame, Shape guess);
  /// The same within the reach of `sweep`.
  bool seek(const LumaSource& frame, Sweep sweep, Shape guess);

  /// The pose in the picture of `sighting` that most landmarks agree with.
  std::optional<Shape> lay_over(const Reading& sighting);

  [[nodiscard]] bool is_this_maze(const LumaSource& frame, const Pose& pose,
                                  const Anchors::MatchCounts& counts) const;

  /// A smeared part of the sheet says too little about where the part beyond the frame is.
  [[nodiscard]] bool is_rushing_out(const Pose& pose, const Anchors::MatchCounts& counts) const;
  /// Whether two homographies put all of the maze within half a cell of each other.
  [[nodiscard]] bool are_close(const cv::Matx33d& first, const cv::Matx33d& second) const;

  Footprint footprint;
  float pitch, wall_width;
  bool textured;
  Anchors anchors;
  Landmarks landmarks;
  MatchVerifier verifier;
  Stillness stillness;
  Fitter fitter;

  Shape shape;
  cv::Matx33d motion = cv::Matx33d::eye();  ///< of the last frame, from map to map
  bool lost = false;
};

bool Tracker::State::are_close(const cv::Matx33d& first, const cv::Matx33d& second) const {
  const cv::Matx33d between = first.inv() * second;
  return std::ranges::all_of(corners_of(footprint.bounds), [&](cv::Point2f corner) {
    return cv::norm(project(between, corner) - corner) < pitch / 2;
  });
}

bool Tracker::State::is_rushing_out(const Pose& pose, const Anchors::MatchCounts& counts) const {
  constexpr float kMostlyInView = 0.8F;  // of the anchors
  return share(counts.in_view, counts.all) < kMostlyInView &&
         share(counts.sharp, counts.in_view) < kUnblurred &&
         !are_close(shape.pose.homography, pose.homography);
}

/// Five proofs, the cheapest first: in plain view, finely textured, still under its cover, partly
/// hidden, and blurred.
bool Tracker::State::is_this_maze(const LumaSource& frame, const Pose& pose,
                                  const Anchors::MatchCounts& counts) const {
  constexpr float kPlainView = 0.85F;  // of the anchors are sharp; another maze leaves up to 0.7
  constexpr int kLeastAnchors = 8;     // fewer prove nothing
  const float sharp = share(counts.sharp, counts.in_view);
  if (counts.sharp >= kLeastAnchors && sharp >= kPlainView) return true;
  constexpr float kNearlyAll = 0.85F;
  if (textured && counts.alike >= kLeastAnchors && share(counts.alike, counts.in_view) > kNearlyAll)
    return true;
  // A cover moves on by a few anchors in a frame, whereas another maze changes many at once.
  // The less that is covered, the more of the rest must stay.
  constexpr Ramp kLittleCovered{0.7F, kPlainView};
  const float were_sharp = share(counts.were_sharp, counts.in_view);
  if (!lost && counts.in_view == counts.all && were_sharp < kPlainView &&
      counts.kept >= kLeastAnchors &&
      share(counts.kept, counts.were_sharp) >= std::lerp(0.8F, 1.F, kLittleCovered(were_sharp))) {
    return true;
  }
  if (counts.alike >= kLeastAnchors && verifier.foreign_lines(frame, pose) < kMostForeign)
    return true;
  // Small mazes share most of their walls, so where there is no blur the verifier has the last
  // word.
  if (!landmarks.are_distinct() && counts.sharp >= kLeastAnchors && sharp >= kUnblurred)
    return false;
  return landmarks.confirm(frame, pose, are_close(shape.pose.homography * motion, pose.homography));
}

bool Tracker::State::settle(const LumaSource& frame, Shape guess) {
  constexpr int kMostSearches = 3;  // each may bring more landmarks within reach
  Landmarks::Vote vote;
  for (int search = 0; search < kMostSearches; ++search) {
    vote = landmarks.search(frame, kNear, fitter, guess);
    if (vote.clear || !vote.far || vote.agreeing < kLeastAgreeing) break;
  }
  if (vote.agreeing == 0) return false;
  return pin(frame, landmarks.matches(), guess);
}

bool Tracker::State::pin(const LumaSource& frame, std::span<const Match> sighted, Shape guess) {
  const Anchors::MatchCounts counts = anchors.refine(frame, sighted, fitter, guess);
  constexpr float kLeastGrip = 0.25F;  // of the anchors, when no landmark vouches for the pose
  if (sighted.empty() && share(counts.alike, counts.in_view) < kLeastGrip) return false;
  if (is_rushing_out(guess.pose, counts)) return false;
  if (!is_this_maze(frame, guess.pose, counts)) return false;
  shape = guess;
  anchors.accept();
  stillness.remember(frame, shape.pose, anchors.centres());
  return true;
}

bool Tracker::State::seek(const LumaSource& frame, Sweep sweep, Shape guess) {
  if (landmarks.search(frame, sweep, fitter, guess).agreeing < kLeastAgreeing) return false;
  return settle(frame, guess);
}

std::optional<Shape> Tracker::State::lay_over(const Reading& sighting) {
  constexpr std::size_t kFinalists = 4;  // a square maze has as many turns
  const Image their_map = wrap(sighting.picture.luma);
  const LumaSource theirs(their_map);
  struct Candidate {
    Shape shape;
    Landmarks::Vote vote{};
  };
  std::vector<Candidate> candidates;
  for (const cv::Matx33d& overlay : overlays(footprint, Footprint(sighting))) {
    candidates.push_back({.shape = {{.homography = overlay, .bend = {}}}});
  }
  // Two readings may be rectified a little differently, so the best few get a closer look.
  for (const Sweep sweep : {kCoarseSweep, kFineSweep, kFineSweep}) {
    for (auto& [guess, vote] : candidates) vote = landmarks.search(theirs, sweep, fitter, guess);
    std::ranges::stable_sort(candidates, std::greater(),
                             [](const Candidate& one) { return one.vote.support; });
    candidates.resize(candidates[0].vote.clear ? 1 : std::min(candidates.size(), kFinalists));
  }
  if (candidates[0].vote.agreeing < kLeastAgreeing) return std::nullopt;
  return candidates[0].shape;
}

/// The frame is the last one again, and no other maze that is drawn much like it.
bool Tracker::State::is_still(const LumaSource& frame) {
  if (!stillness.holds(frame, shape.pose)) return false;
  const Anchors::MatchCounts counts = anchors.measure(frame, shape.pose);
  return counts.sharp == counts.in_view || is_this_maze(frame, shape.pose, counts);
}

bool Tracker::State::pursue(const LumaSource& frame) {
  Shape guess = shape;
  guess.pose.homography = shape.pose.homography * motion;
  // On a small maze, a hand can spoil every landmark and still leave many anchors.
  return settle(frame, guess) || pin(frame, {}, guess) || (!lost && seek(frame, kWide, guess)) ||
         seek(frame, kWidest, shape);
}

Tracker::Tracker(const Reading& reading)
    : state_(std::make_unique<State>(reading, LumaSource(wrap(reading.picture.luma)))) {}
Tracker::~Tracker() = default;
Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;

bool Tracker::follow(const Image& frame) {
  State& state = *state_;
  const LumaSource source = state.source_for(frame, state.shape.pose);
  const cv::Matx33d last = state.shape.pose.homography;
  const bool found = state.is_still(source) || state.pursue(source);
  state.motion =
      found && !state.lost ? last.inv() * state.shape.pose.homography : cv::Matx33d::eye();
  state.lost = !found;
  return found;
}

bool Tracker::recognise(const Image& frame, const Reading& sighting) {
  State& state = *state_;
  std::optional<Shape> guess = state.lay_over(sighting);
  if (!guess) return false;
  guess->pose.homography = sighting.pose.homography * guess->pose.homography;
  const LumaSource source = state.source_for(frame, guess->pose);
  state.landmarks.search(source, kThorough, state.fitter, *guess);
  const Shape last = state.shape;
  if (!state.seek(source, kThorough, *guess)) return false;
  if (!state.landmarks.are_distinct() &&
      state.verifier.foreign_lines(source, state.shape.pose) > kHardlyForeign) {
    state.shape = last;
    return false;
  }
  state.motion = cv::Matx33d::eye();
  state.lost = false;
  return true;
}

void Tracker::refresh(const cv::Mat1b& luma, cv::Rect area) {
  const Image picture = wrap(luma);
  const LumaSource map(picture);
  state_->landmarks.refresh(map, area);
  state_->anchors.refresh(map, area);
  state_->verifier.refresh(map, area);
}

const Pose& Tracker::pose() const {
  return state_->shape.pose;
}

}  // namespace mazesolve
