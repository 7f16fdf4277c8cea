#include "track/tracker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>
#include <optional>

#include "image/geometry.hpp"
#include "image/luma.hpp"
#include "image/wrap.hpp"
#include "track/anchors.hpp"
#include "track/fit.hpp"
#include "track/landmarks.hpp"
#include "track/witness.hpp"

namespace mazesolve {
namespace {

constexpr Sweep kNear{.radius = 5, .landmarks = 24};  // just over a cell, so that rivals are seen
constexpr Sweep kThorough{.radius = 5, .landmarks = 48, .batch = 48};  // enough to find a new bend
constexpr Sweep kWide{.radius = 13, .landmarks = 12};
constexpr Sweep kWidest{.radius = 29, .landmarks = 10};
constexpr Sweep kGlance{.radius = 9, .landmarks = 10, .batch = 10};  // at each turn of a sighting
constexpr Sweep kCloserLook{.radius = 13, .landmarks = 16, .batch = 16};
constexpr int kLeastAgreeing = 3;  // landmarks; any two agree on something

/// The maze's place on its map, in terms that do not depend on how it is turned.
struct Footprint {
  explicit Footprint(const Reading& reading);
  cv::Rect2f bounds;
  cv::Point2d centre;
  double area;
};

Footprint::Footprint(const Reading& reading)
    : bounds(reading.bounds), centre((bounds.tl() + bounds.br()) / 2), area(bounds.area()) {
  constexpr int kSamples = 64;  // along each side
  const Tiling tiling(bounds, kSamples * kSamples, 1);
  cv::Point2d sum;
  int count = 0;
  for (const cv::Point2f point : tiling.centres) {
    if (!holds(reading.floor.inside, point)) continue;
    sum += cv::Point2d(point);
    ++count;
  }
  if (count == 0) return;
  centre = sum / count;
  area = count * static_cast<double>(tiling.cell.area());
}

cv::Matx33d about(cv::Point2d from, const cv::Matx22d& linear, cv::Point2d to) {
  const cv::Vec2d shift = cv::Vec2d(to) - linear * cv::Vec2d(from);
  return {linear(0, 0), linear(0, 1), shift[0], linear(1, 0), linear(1, 1), shift[1], 0, 0, 1};
}

cv::Matx22d turned(double angle) {
  return {std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle)};
}

/// The ways in which one map could lie on the other, if both are of the same maze.
std::vector<cv::Matx33d> overlays(const Footprint& ours, const Footprint& theirs) {
  constexpr double kRectangular = 0.9;  // of its bounds that a maze with four corners fills
  constexpr int kTurns = 36;            // landmarks match up to half of the angle between two
  const auto middle = [](cv::Rect2f box) { return cv::Point2d(box.tl() + box.br()) / 2; };
  const auto stretch = [](cv::Rect2f box) { return cv::Matx22d(box.width, 0, 0, box.height); };
  std::vector<cv::Matx33d> ways;
  ways.reserve(4 + kTurns);
  for (int quarter = 0; quarter < 4; ++quarter) {
    ways.push_back(about(middle(ours.bounds),
                         stretch(theirs.bounds) * turned(quarter * std::numbers::pi / 2) *
                             stretch(ours.bounds).inv(),
                         middle(theirs.bounds)));
  }
  if (ours.area > kRectangular * ours.bounds.area() &&
      theirs.area > kRectangular * theirs.bounds.area()) {
    return ways;
  }
  for (int turn = 0; turn < kTurns; ++turn) {
    ways.push_back(
        about(ours.centre,
              turned(turn * 2 * std::numbers::pi / kTurns) * std::sqrt(theirs.area / ours.area),
              theirs.centre));
  }
  return ways;
}

LumaSource source_for(const Image& frame, const Pose& pose, const Footprint& footprint) {
  constexpr float kAmpleScale = 1.25F;  // frame pixels to a map pixel: walls then span several rows
  LumaSource source(frame);
  source.skims = pose.scale_at(footprint.centre) > kAmpleScale;
  return source;
}

float share(int part, int whole) {
  return whole == 0 ? 1 : static_cast<float>(part) / static_cast<float>(whole);
}

Alignment alignment_of(const Anchors::Census& census) {
  return {true, share(census.in_view, census.all), share(census.alike, census.in_view)};
}

}  // namespace

struct Tracker::State {
  explicit State(const Reading& reading)
      : luma(reading.picture.luma.clone()),
        map(wrap(luma)),
        footprint(reading),
        pitch(reading.floor.pitch),
        anchors(reading, LumaSource(map)),
        landmarks(reading, LumaSource(map), anchors.centres()),
        witness(reading, LumaSource(map)),
        fitter(luma.size()),
        shape{reading.pose} {}

  /// Takes the sheet to be found if it lies within a pixel or two of `guess`.
  std::optional<Alignment> pin(const LumaSource& frame, std::span<const Match> sighted,
                               Shape guess);
  /// The same within about a cell.
  std::optional<Alignment> settle(const LumaSource& frame, Shape guess);
  /// The same within the reach of `sweep`.
  std::optional<Alignment> seek(const LumaSource& frame, Sweep sweep, Shape guess);

  /// The pose in the picture of `sighting` that most landmarks agree with.
  std::optional<Shape> lay_over(const Reading& sighting);

  [[nodiscard]] bool is_this_maze(const LumaSource& frame, const Pose& pose,
                                  const Anchors::Census& census) const;

  /// A smeared part of the sheet says too little about where the part beyond the frame is.
  [[nodiscard]] bool is_rushing_out(const Pose& pose, const Anchors::Census& census) const;
  /// Whether two homographies put all of the maze within half a cell of each other.
  [[nodiscard]] bool are_close(const cv::Matx33d& first, const cv::Matx33d& second) const;

  cv::Mat1b luma;  ///< the keyframe
  Image map;       ///< a view of it
  Footprint footprint;
  float pitch;
  Anchors anchors;
  Landmarks landmarks;
  Witness witness;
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

bool Tracker::State::is_rushing_out(const Pose& pose, const Anchors::Census& census) const {
  constexpr float kMostlyInView = 0.7F;
  constexpr float kSmeared = 0.25F;  // of the anchors are sharp
  return share(census.in_view, census.all) < kMostlyInView &&
         share(census.sharp, census.in_view) < kSmeared &&
         !are_close(shape.pose.homography, pose.homography);
}

/// Three proofs, the cheapest first: in plain view, partly hidden, and blurred.
bool Tracker::State::is_this_maze(const LumaSource& frame, const Pose& pose,
                                  const Anchors::Census& census) const {
  constexpr float kPlainView = 0.85F;  // of the anchors are sharp; another maze leaves up to 0.7
  constexpr int kLeastAnchors = 8;
  if (census.sharp >= kLeastAnchors && share(census.sharp, census.in_view) >= kPlainView)
    return true;
  return (census.alike >= kLeastAnchors && witness.confirm(frame, pose)) ||
         landmarks.confirm(frame, pose, are_close(shape.pose.homography * motion, pose.homography));
}

std::optional<Alignment> Tracker::State::settle(const LumaSource& frame, Shape guess) {
  constexpr int kMostSearches = 3;
  Landmarks::Vote vote;
  for (int search = 0; search < kMostSearches; ++search) {
    vote = landmarks.search(frame, kNear, fitter, guess);
    if (vote.clear || !vote.far || vote.agreeing < kLeastAgreeing) break;
  }
  if (vote.agreeing == 0) return std::nullopt;
  return pin(frame, landmarks.matches(), guess);
}

std::optional<Alignment> Tracker::State::pin(const LumaSource& frame,
                                             std::span<const Match> sighted, Shape guess) {
  const Anchors::Census census = anchors.refine(frame, sighted, fitter, guess);
  constexpr float kLeastGrip = 0.25F;  // of the anchors, when no landmark vouches for the pose
  if (sighted.empty() && share(census.alike, census.in_view) < kLeastGrip) return std::nullopt;
  if (is_rushing_out(guess.pose, census)) return std::nullopt;
  if (!is_this_maze(frame, guess.pose, census)) return std::nullopt;
  shape = guess;
  anchors.remember(frame, shape.pose);
  return alignment_of(census);
}

std::optional<Alignment> Tracker::State::seek(const LumaSource& frame, Sweep sweep, Shape guess) {
  if (landmarks.search(frame, sweep, fitter, guess).agreeing < kLeastAgreeing) return std::nullopt;
  return settle(frame, guess);
}

std::optional<Shape> Tracker::State::lay_over(const Reading& sighting) {
  constexpr std::size_t kFinalists = 4;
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
  for (const Sweep sweep : {kGlance, kCloserLook, kCloserLook}) {
    for (auto& [guess, vote] : candidates) vote = landmarks.search(theirs, sweep, fitter, guess);
    std::ranges::stable_sort(candidates, std::greater(),
                             [](const Candidate& one) { return one.vote.support; });
    candidates.resize(candidates[0].vote.clear ? 1 : std::min(candidates.size(), kFinalists));
  }
  if (candidates[0].vote.agreeing < kLeastAgreeing) return std::nullopt;
  return candidates[0].shape;
}

Tracker::Tracker(const Reading& reading) : state_(std::make_unique<State>(reading)) {}
Tracker::~Tracker() = default;
Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;

Alignment Tracker::follow(const Image& frame) {
  State& state = *state_;
  const LumaSource source = source_for(frame, state.shape.pose, state.footprint);
  const cv::Matx33d last = state.shape.pose.homography;
  std::optional<Alignment> alignment;
  if (state.anchors.unmoved(source, state.shape.pose)) {
    const Anchors::Census census = state.anchors.measure(source, state.shape.pose);
    if (census.sharp == census.in_view || state.is_this_maze(source, state.shape.pose, census)) {
      alignment = alignment_of(census);
    }
  }
  if (!alignment) {
    Shape guess = state.shape;
    guess.pose.homography = last * state.motion;
    alignment = state.settle(source, guess);
    // On a small maze, a hand can spoil every landmark and still leave many anchors.
    if (!alignment) alignment = state.pin(source, {}, guess);
    if (!alignment && !state.lost) alignment = state.seek(source, kWide, guess);
    if (!alignment) alignment = state.seek(source, kWidest, state.shape);
  }
  state.motion =
      alignment && !state.lost ? last.inv() * state.shape.pose.homography : cv::Matx33d::eye();
  state.lost = !alignment;
  return alignment.value_or(Alignment{});
}

Alignment Tracker::recognise(const Image& frame, const Reading& sighting) {
  State& state = *state_;
  std::optional<Shape> guess = state.lay_over(sighting);
  if (!guess) return {};
  guess->pose.homography = sighting.pose.homography * guess->pose.homography;
  const LumaSource source = source_for(frame, guess->pose, state.footprint);
  state.landmarks.search(source, kThorough, state.fitter, *guess);
  const std::optional<Alignment> alignment = state.seek(source, kThorough, *guess);
  if (!alignment) return {};
  state.motion = cv::Matx33d::eye();
  state.lost = false;
  return *alignment;
}

void Tracker::refresh(const cv::Mat1b& luma, cv::Rect area) {
  State& state = *state_;
  (luma.size() == state.luma.size() ? luma(area) : luma).copyTo(state.luma(area));
  const LumaSource map(state.map);
  state.landmarks.refresh(map, area);
  state.anchors.refresh(map, area);
  state.witness.refresh(map, area);
}

const Pose& Tracker::pose() const {
  return state_->shape.pose;
}

}  // namespace mazesolve
