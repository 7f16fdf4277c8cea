#include "track/landmarks.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <opencv2/core.hpp>
#include <optional>

#include "mask/statistics.hpp"
#include "track/patch.hpp"

namespace mazesolve {
namespace {

constexpr int kLandmarkCount = 48;  // a close-up still shows several
constexpr int kEnough = 6;  // sure ones that agree closely end the search; so does a whole batch
constexpr int kEnoughToBend = 12;    // sure ones; with fewer, a bend could fit false matches
constexpr int kMostConfirming = 24;  // are looked at to tell which maze it is, for time's sake
/// In a smaller maze, the outer wall and chance make some landmarks match another maze's.
constexpr float kLeastDistinctCells = 11;
constexpr float kFaintestShare = 0.25F;  // of a good landmark's contrast; less is bare paper
/// Of a landmark's contrast. What is stronger, such as the edge of a hand, is cut down to it.
constexpr float kLoudest = 1.5F;
// Correlations:
constexpr float kLeastScore = 0.45F;  // worth a vote
constexpr float kSureScore = 0.86F;   // another maze on the same grid hardly ever reaches it
// In samples:
constexpr float kLandmarkError = 0.2F;   // of a clean peak
constexpr float kAgreement = 1.5F;       // well under half a cell
constexpr float kCloseAgreement = 0.6F;  // within the anchors' reach
constexpr int kBlurReach = 3;            // of the widest blur that is allowed for

constexpr int window_side(int radius) {
  return kPatchSamples + 2 * (radius + kBandMargin);
}

void read_band(const PatchView& view, int side, int limit, Window<std::int16_t>& band) {
  Window<std::uint8_t> luma;
  view.read(luma.data());
  band_pass(luma, side, limit, band);
}

struct Peak {
  cv::Point2f offset;  ///< samples
  float score = 0;
  cv::Matx22f sharpness{};  ///< about 1 in each direction, but 0 along a ridge
};

/// Where `patch` fits best in the view, unless that is at the edge of the search.
std::optional<Peak> find_peak(const Patch& patch, int limit, const PatchView& view, int radius) {
  Window<std::int16_t> band;
  read_band(view, window_side(radius), limit, band);
  const int count = 2 * radius + 1;
  Window<float> scores;
  correlate(patch, band, window_side(radius), count, scores.data());
  const float* best =
      std::max_element(scores.data(), scores.data() + std::ptrdiff_t{count} * count);
  const auto index = static_cast<int>(best - scores.data());
  const cv::Point offset(index % count - radius, index / count - radius);
  if (*best < kLeastScore || std::max(std::abs(offset.x), std::abs(offset.y)) == radius) {
    return std::nullopt;
  }
  Peak peak{offset, *best};
  const auto curvature = [&](std::ptrdiff_t stride) {
    return 2 * *best - best[stride] - best[-stride] + 1e-6F;
  };
  const auto vertex = [&](std::ptrdiff_t stride) {  // of the parabola through three scores
    const float slope = (best[stride] - best[-stride]) / 2;
    const float shift = slope / curvature(stride);
    peak.score += slope * shift / 2;
    return shift;
  };
  peak.offset.x += vertex(1);
  peak.offset.y += vertex(count);
  const float across = curvature(1);
  const float down = curvature(count);
  const float most = std::sqrt(across * down);
  const float cross = std::clamp((curvature(count + 1) - curvature(count - 1)) / 4, -most, most);
  peak.sharpness = cv::Matx22f(across, cross, cross, down) * (2 / (across + down));
  return peak;
}

/// The correlation of `seen` with the blurred form of a landmark that is most like it. Any small
/// blur is a mix of the landmark and of pairs of copies of it, shifted opposite ways.
float likeness(const cv::Mat_<std::int16_t>& surroundings, const Window<std::int16_t>& seen) {
  static constexpr std::array<std::array<int, 2>, 11> kShifts{
      {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {1, -1}, {2, 0}, {0, 2}, {2, 2}, {2, -2}, {3, 0}, {0, 3}}};
  constexpr int kCount = kShifts.size();
  std::array<float, std::size_t{kCount + 1} * kPatchArea> columns;
  float* column = columns.data();
  for (const auto& [right, down] : kShifts) {
    for (int y = kBlurReach; y < kBlurReach + kPatchSamples; ++y, column += kPatchSamples) {
      const std::int16_t* ahead = &surroundings(y + down, kBlurReach + right);
      const std::int16_t* behind = &surroundings(y - down, kBlurReach - right);
      for (int x = 0; x < kPatchSamples; ++x) column[x] = static_cast<float>(ahead[x] + behind[x]);
    }
  }
  for (std::size_t y = 0; y < kPatchSamples; ++y) {
    column = std::copy_n(&seen[y * window_side(0)], kPatchSamples, column);
  }
  cv::Matx<double, kCount + 1, kCount + 1> products;
  multiply_columns(columns.data(), kPatchArea, kCount + 1, products.val);
  const auto overlaps = products.get_minor<kCount, 1>(0, kCount);
  auto normal = products.get_minor<kCount, kCount>(0, 0);
  constexpr double kRestraint = 0.01;  // against mixes that sharpen
  for (int i = 1; i < kCount; ++i) normal(i, i) *= 1 + kRestraint;
  if (overlaps(0) <= 0) return 0;
  const double explained = overlaps.dot(normal.solve(overlaps, cv::DECOMP_CHOLESKY));
  return static_cast<float>(std::sqrt(explained / (products(kCount, kCount) + kPatchArea)));
}

/// Reorders `points` so that each is the furthest from those before it, and keeps those that are at
/// least `least_gap` from them.
void spread(std::vector<cv::Point2f>& points, float least_gap) {
  std::vector<float> gaps(points.size(), HUGE_VALF);  // squared
  for (std::size_t i = 1; i < points.size(); ++i) {
    std::size_t furthest = i;
    for (std::size_t j = i; j < points.size(); ++j) {
      const cv::Point2f apart = points[j] - points[i - 1];
      gaps[j] = std::min(gaps[j], apart.dot(apart));
      if (gaps[j] > gaps[furthest]) furthest = j;
    }
    std::swap(points[i], points[furthest]);
    std::swap(gaps[i], gaps[furthest]);
    if (i == kLandmarkCount || gaps[i] < least_gap * least_gap) points.resize(i);
  }
}

/// Gives weight to the matches that agree with the best shift, turn and zoom that two of them
/// imply.
void pick_majority(std::span<Match> matches, std::span<const float> scores, const Pose& pose,
                   float tolerance) {
  constexpr float kMostTurn = 0.25F;  // radians, or a share of the size; patches match no further
  using Complex = std::complex<float>;
  const Misfit move_of(pose);
  std::array<Complex, kLandmarkCount> places;
  std::array<Complex, kLandmarkCount> moves;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const cv::Point2f move = move_of(matches[i]);
    places.at(i) = {matches[i].on_map.x, matches[i].on_map.y};
    moves.at(i) = {move.x, move.y};
  }
  float best = 0;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    for (std::size_t j = i; j < matches.size(); ++j) {
      const Complex apart = places[j] - places[i];
      const Complex turn = i == j ? 0 : (moves[j] - moves[i]) * std::conj(apart) / std::norm(apart);
      if (std::norm(turn) > kMostTurn * kMostTurn) continue;
      const auto agrees = [&](std::size_t k) {
        const Complex misfit = moves[k] - moves[i] - turn * (places[k] - places[i]);
        return matches[k].squared({misfit.real(), misfit.imag()}) < tolerance * tolerance;
      };
      float support = 0;
      std::size_t count = 0;
      for (std::size_t k = 0; k < matches.size(); ++k) {
        if (!agrees(k)) continue;
        support += scores[k] * scores[k] * scores[k];
        ++count;
      }
      if (support <= best) continue;
      best = support;
      for (std::size_t k = 0; k < matches.size(); ++k) matches[k].weight = agrees(k) ? 1 : 0;
      if (count == matches.size()) return;
    }
  }
}

/// A quarter of a cell. It is less where a patch would otherwise cover over half of the maze's
/// width, and up to half a cell in a dense maze, whose cells are easily smeared into each other.
float step_for(const Reading& reading) {
  // A lone hairline is placed only to half a step, which must be within the anchors' reach.
  constexpr float kLongestStep = 5;  // map pixels
  const float pitch = reading.floor.pitch;
  const float patch = std::min(reading.bounds.width, reading.bounds.height) / kPatchSamples;
  const auto step = [&](float pitches, float widths, float longest) {
    return std::min({pitches * pitch, widths * patch, longest});
  };
  constexpr float kUsual = 0.25F;         // pitches
  constexpr float kWidest = 0.5F;         // of the maze's width, that a patch covers
  constexpr float kDenseWidest = 0.125F;  // the same, where the step is doubled
  return std::max(
      {1.F, step(kUsual, kWidest, kLongestStep), step(2 * kUsual, kDenseWidest, 2 * kLongestStep)});
}

}  // namespace

Landmarks::Landmarks(const Reading& reading, const LumaSource& map,
                     std::vector<cv::Point2f> centres)
    : step_(step_for(reading)),
      distinct_(std::min(reading.bounds.width, reading.bounds.height) >
                kLeastDistinctCells * reading.floor.pitch) {
  const cv::Rect2f& bounds = reading.bounds;
  // What lies beyond the maze may be the desk, which stays behind when the sheet moves.
  const float inset = std::min({step_ * kPatchSamples / 3, bounds.width / 3, bounds.height / 3});
  for (cv::Point2f& centre : centres) {
    centre = {std::clamp(centre.x, bounds.x + inset, bounds.br().x - inset),
              std::clamp(centre.y, bounds.y + inset, bounds.br().y - inset)};
  }
  spread(centres, step_ * kPatchSamples / 4);
  std::vector<float> contrasts;
  landmarks_.reserve(centres.size());
  for (const cv::Point2f centre : centres) {
    cut(map, landmarks_.emplace_back(Landmark{centre}));
    contrasts.push_back(landmarks_.back().contrast);
  }
  constexpr float kGood = 0.75F;  // the quantile of the contrasts
  faintest_ = quantile(std::move(contrasts), kGood) * kFaintestShare;
}

void Landmarks::cut(const LumaSource& map, Landmark& landmark) const {
  constexpr int kSide = window_side(kBlurReach);
  Window<std::int16_t> band;
  read_band(PatchView(map, Pose{}, landmark.centre, step_, kSide), kSide, kPatchPeak, band);
  const cv::Mat_<std::int16_t> whole(kSide - 2 * kBandMargin, kSide - 2 * kBandMargin, band.data(),
                                     kSide * sizeof(std::int16_t));
  whole.copyTo(landmark.surroundings);
  int energy = 0;
  for (int i = 0; i < kPatchArea; ++i) {
    landmark.patch[i] = whole(kBlurReach + i / kPatchSamples, kBlurReach + i % kPatchSamples);
    energy += landmark.patch[i] * landmark.patch[i];
  }
  landmark.contrast = std::sqrt(static_cast<float>(energy) / kPatchArea);
  landmark.limit = std::min(cvCeil(kLoudest * landmark.contrast), kPatchPeak);
  for (std::int16_t& value : landmark.patch) {
    value = static_cast<std::int16_t>(std::clamp<int>(value, -landmark.limit, landmark.limit));
  }
}

void Landmarks::refresh(const LumaSource& map, cv::Rect area) {
  for (Landmark& landmark : landmarks_) {
    if (touches(landmark.centre, step_, window_side(0), area)) cut(map, landmark);
  }
}

Landmarks::Vote Landmarks::search(const LumaSource& frame, Sweep sweep, Fitter& fitter,
                                  Shape& shape) {
  matches_.clear();
  scores_.clear();
  const float error = kLandmarkError * step_;
  int sought = 0;
  for (const Landmark& landmark : landmarks_) {
    if (landmark.contrast <= faintest_) continue;
    const PatchView view(frame, shape.pose, landmark.centre, step_, window_side(sweep.radius));
    if (!view.in_frame()) continue;
    view.prefetch();
    if (const auto peak = find_peak(landmark.patch, landmark.limit, view, sweep.radius)) {
      matches_.push_back({landmark.centre, view.frame_point(peak->offset),
                          peak->sharpness * (1 / (error * error))});
      scores_.push_back(peak->score);
    }
    if (++sought == sweep.landmarks) break;
    if (sought % sweep.batch == 0 && std::ssize(matches_) >= std::min(sought, kEnough)) {
      Shape early = shape;
      const Vote vote = agree(std::min(sought, kEnough), fitter, early);
      if (!vote.clear) continue;
      shape = early;
      return vote;
    }
  }
  return agree(kEnough, fitter, shape);
}

Landmarks::Vote Landmarks::agree(int enough, Fitter& fitter, Shape& shape) {
  constexpr int kRounds = 3;  // each may win over matches further from the first majority
  if (matches_.empty()) return {};
  const Pose guess = shape.pose;
  pick_majority(matches_, scores_, guess, kAgreement * step_);
  Vote vote;
  bool bent = false;  // a landmark is surely there, but not where a rigid sheet would have it
  for (int round = 0; round < kRounds; ++round) {
    fitter.fit(matches_, bent ? Flex::kLoose : Flex::kRigid, shape);
    const Misfit before(guess);
    const Misfit after(shape.pose);
    vote = {};
    int sure = 0;
    bent = false;
    for (std::size_t i = 0; i < matches_.size(); ++i) {
      const float error = std::sqrt(matches_[i].squared(after(matches_[i]))) / step_;
      matches_[i].weight = error < kAgreement ? std::pow(scores_[i], 4.F) : 0;
      if (error >= kAgreement) continue;
      ++vote.agreeing;
      vote.support += matches_[i].weight;
      vote.far = vote.far || cv::norm(before(matches_[i])) > 2 * kAgreement * step_;
      if (scores_[i] < kSureScore) continue;
      ++sure;
      bent = bent || error > kCloseAgreement;
    }
    vote.clear = sure >= enough && !bent;
    bent = bent && sure >= kEnoughToBend;
    if (vote.clear) break;
  }
  return vote;
}

bool Landmarks::confirm(const LumaSource& frame, const Pose& pose, bool expected) const {
  constexpr float kCertainScore = 0.92F;  // another maze of some size never reaches it
  constexpr int kEnoughCertain = 3;       // they are far apart, so the pose is right between them
  // The share that must be sure, with and without so many certain ones.
  constexpr float kMost = 0.6F;
  constexpr float kNearlyAll = 0.8F;
  int seen = 0;
  int sure = 0;
  int certain = 0;
  for (const Landmark& landmark : landmarks_) {
    const PatchView view(frame, pose, landmark.centre, step_, window_side(0));
    if (landmark.contrast <= faintest_ || !view.in_frame()) continue;
    Window<std::int16_t> band;
    read_band(view, window_side(0), kPatchPeak, band);
    const float score = likeness(landmark.surroundings, band);
    sure += static_cast<int>(score >= kSureScore);
    certain += static_cast<int>(score >= kCertainScore);
    if (expected && distinct_ && certain == kEnoughCertain) return true;
    ++seen;
    if (seen == kMostConfirming || (sure == 0 && seen == kMostConfirming / 2)) break;
  }
  const float needed = distinct_ && certain >= kEnoughCertain ? kMost : kNearlyAll;
  return sure >= kEnoughCertain && share(sure, seen) > needed;
}

}  // namespace mazesolve
