#include "track/anchors.hpp"

#include <algorithm>
#include <cmath>

#include "image/geometry.hpp"
#include "mask/statistics.hpp"
#include "track/corner.hpp"
#include "track/filters.hpp"
#include "track/tiling.hpp"

namespace mazesolve {
namespace {

constexpr int kAnchorCount = 81;  // about four equations for each unknown of the fit
constexpr int kMostPasses = 4;    // each moves the pose by up to two samples
constexpr int kScoutStride = 5;   // one anchor in so many is looked at first
constexpr int kLeastScouts = 8;   // sharp ones: two equations for each unknown of a homography
constexpr int kFewestAlike = 8;   // one anchor in so many matches by chance
constexpr float kLeastCorrelation = 0.45F;  // below it, something else is there
constexpr float kSharpCorrelation = 0.85F;  // above it, no wall has come or gone
constexpr float kKeptCorrelation = 0.75F;   // a sharp one stays above it from frame to frame
constexpr float kSmearedShare = 0.25F;      // of the anchors are sharp, at most, in a smear
constexpr float kWeakestShare = 0.03F;      // of a good corner's strength; less is bare paper
// In samples:
constexpr float kAnchorError = 0.07F;  // of a clean anchor, mostly from resampling
constexpr float kLeastOutlier = 0.6F;  // a smaller misfit is never held against an anchor
constexpr float kSettled = 0.4F;       // a pass that finds the anchors nearer than this is the last

/// A patch covers most of a cell, within limits. Samples finer than the frame's pixels would add
/// nothing, unless corridors would otherwise be only a few samples wide.
float step_for(const Reading& reading) {
  constexpr float kLongestStep = 2;    // map pixels; a longer one loses precision
  constexpr float kMostPerCell = 18;   // samples
  constexpr float kLeastPerCell = 6;   // samples
  constexpr float kFinestStep = 1.3F;  // frame pixels
  const float scale = reading.scale_in(reading.pose);
  const float pitch = reading.floor.pitch;
  return std::floor(std::max({1.F, std::min(pitch / kMostPerCell, kLongestStep),
                              std::min(kFinestStep / scale, pitch / kLeastPerCell)}));
}

}  // namespace

Anchors::Anchors(const Reading& reading, const LumaSource& map) : step_(step_for(reading)) {
  const Tiling tiling(reading, kAnchorCount, step_ * kPatchSamples / 2);
  const int reach =
      cvFloor(std::min(tiling.cell.width, tiling.cell.height) / step_ / kCornerSpacing) *
      kCornerSpacing;
  reach_side_ = std::min(kCutSide + reach, kMaxReachSide);
  std::vector<float> strengths;
  anchors_.reserve(tiling.centres.size());
  for (const cv::Point2f centre : tiling.centres) {
    // Between pixels, so that the samples fall on them.
    const cv::Point2f home(std::floor(centre.x) + 0.5F, std::floor(centre.y) + 0.5F);
    cut(map, anchors_.emplace_back(Anchor{.home = home, .centre = home}));
    strengths.push_back(anchors_.back().strength);
  }
  constexpr float kGood = 0.9F;  // the quantile of the corners
  weakest_ = quantile(std::move(strengths), kGood) * kWeakestShare;
  list_centres();
}

void Anchors::cut(const LumaSource& map, Anchor& anchor) const {
  Window<std::uint8_t> luma;
  PatchView(map, Pose{}, anchor.home, step_, reach_side_).read(luma.data());
  const Corner corner = best_corner(luma, reach_side_);
  const int middle = (reach_side_ - kCutSide) / 2;
  anchor.centre = anchor.home + cv::Point2f(corner.at - cv::Point(middle, middle)) * step_;
  anchor.strength = corner.strength;
  const std::uint8_t* first = &luma[corner.at.y * reach_side_ + corner.at.x];
  anchor.filters = filters_for(first, reach_side_);

  std::array<std::uint8_t, kPatchArea> own{};
  for (std::ptrdiff_t y = 0; y < kPatchSamples; ++y) {
    std::copy_n(first + (y + kCutMargin) * reach_side_ + kCutMargin, kPatchSamples,
                &own[y * kPatchSamples]);
  }
  anchor.look_norm = apply_filters(anchor.filters, own.data()).look_per_contrast();
}

void Anchors::refresh(const LumaSource& map, cv::Rect area) {
  for (Anchor& anchor : anchors_) {
    if (touches(anchor.home, step_, reach_side_, area)) cut(map, anchor);
  }
  list_centres();
}

void Anchors::list_centres() {
  centres_.clear();
  for (const Anchor& anchor : anchors_) {
    if (anchor.strength > weakest_) centres_.push_back(anchor.centre);
  }
}

Anchors::MatchCounts Anchors::measure(const LumaSource& frame, const Pose& pose, int stride) {
  constexpr std::size_t kAhead = 3;  // patches on their way from memory
  MatchCounts counts;
  views_.clear();
  for (Anchor& anchor : anchors_) {
    if (anchor.strength <= weakest_ || counts.all++ % stride != 0) continue;
    const PatchView view(frame, pose, anchor.centre, step_, kPatchSamples);
    if (!view.in_frame()) continue;
    if (views_.size() < kAhead) view.prefetch();
    views_.emplace_back(&anchor, view);
  }

  matches_.clear();
  for (std::size_t i = 0; i < views_.size(); ++i) {
    if (i + kAhead < views_.size()) views_[i + kAhead].second.prefetch();
    const auto& [anchor, view] = views_[i];
    std::array<std::uint8_t, kPatchArea> luma;
    view.read(luma.data());
    const FilterSums sums = apply_filters(anchor->filters, luma.data());
    const float correlation = std::min(1.F, sums.look_per_contrast() / anchor->look_norm);
    anchor->sharp = correlation >= kSharpCorrelation;
    counts.sharp += static_cast<int>(anchor->sharp);
    counts.were_sharp += static_cast<int>(anchor->was_sharp);
    counts.kept += static_cast<int>(anchor->was_sharp && correlation >= kKeptCorrelation);
    if (!(correlation >= kLeastCorrelation)) continue;
    if (const auto shift = shift_from(sums, correlation)) {
      const float error = kAnchorError * step_;
      matches_.push_back({anchor->centre, view.frame_point(shift->samples),
                          shift->certainty * (1 / (error * error))});
    }
  }
  counts.in_view = static_cast<int>(views_.size());
  counts.alike = static_cast<int>(matches_.size());
  return counts;
}

void Anchors::accept() {
  for (Anchor& anchor : anchors_) anchor.was_sharp = anchor.sharp;
}

/// Lowers the weight of matches that lie much further from `pose` than most. Returns whether a
/// quarter of them are still some way off.
bool Anchors::weigh(const Pose& pose) {
  constexpr float kOutlierRatio = 2.5F;  // times the median misfit
  const Misfit misfit(pose);
  errors_.clear();
  for (Match& match : matches_) {
    match.weight = match.squared(misfit(match));
    errors_.push_back(match.weight);
  }
  const auto median = errors_.begin() + std::ssize(errors_) / 2;
  std::ranges::nth_element(errors_, median);
  const float outlier = std::max(kLeastOutlier * kLeastOutlier * step_ * step_,
                                 kOutlierRatio * kOutlierRatio * *median);
  for (Match& match : matches_) {
    const float closeness = 1 / (1 + match.weight / outlier);
    match.weight = closeness * closeness;
  }
  const float settled = kSettled * kSettled * step_ * step_;
  return 4 * std::ranges::count_if(errors_, [&](float error) { return error > settled; }) >
         std::ssize(errors_);
}

Anchors::MatchCounts Anchors::refine(const LumaSource& frame, std::span<const Match> landmarks,
                                     Fitter& fitter, Shape& shape) {
  const auto fit = [&](Flex flex) {
    matches_.insert(matches_.end(), landmarks.begin(), landmarks.end());
    fitter.fit(matches_, flex, shape);
    matches_.resize(matches_.size() - landmarks.size());
  };
  // Scouts bring the pose so near that one pass over all the anchors is usually enough.
  if (const MatchCounts scouts = measure(frame, shape.pose, kScoutStride);
      scouts.sharp >= kLeastScouts && scouts.alike > 0) {
    weigh(shape.pose);
    fit(Flex::kRigid);
  }
  MatchCounts counts;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    const int alike_before = counts.alike;
    counts = measure(frame, shape.pose);
    if (counts.alike * kFewestAlike <= counts.in_view) break;
    const bool unsettled = weigh(shape.pose);
    if (unsettled) {
      fit(Flex::kRigid);
      weigh(shape.pose);
    }
    // Smeared anchors are too often wrong to bend the paper far.
    const bool smeared = share(counts.sharp, counts.alike) < kSmearedShare;
    fit(unsettled && pass > 0 && !smeared ? Flex::kLoose : Flex::kSteady);
    // After a poor start, each pass may bring more anchors within reach.
    if (!unsettled && (pass == 0 || counts.alike <= alike_before + 1)) break;
  }
  return counts;
}

}  // namespace mazesolve
