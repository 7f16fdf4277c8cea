#include "track/anchors.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace mazesolve {
namespace {

constexpr int kAnchorCount = 81;  // about four equations for each unknown of the fit
constexpr int kProbeCount = 6;
constexpr int kMostPasses = 4;
constexpr int kFewestAlike = 8;             // one anchor in so many matches by chance
constexpr float kLeastCorrelation = 0.45F;  // below it, something else is there
constexpr float kSharpCorrelation = 0.85F;  // above it, no wall has come or gone
constexpr float kWeakestShare = 0.03F;      // of a good corner's strength; less is bare paper
// In samples:
constexpr float kAnchorError = 0.07F;  // of a clean anchor, mostly from resampling
constexpr float kLongestShift = 2;     // a slope says nothing beyond it
constexpr float kLeastOutlier = 0.6F;
constexpr float kSettled = 0.4F;  // a pass that finds the anchors nearer than this is the last

constexpr int kCutMargin = 2;  // samples that smoothing and slopes need around a patch
constexpr int kCutSide = kPatchSamples + 2 * kCutMargin;
constexpr int kTile = 4;  // samples between the places that an anchor chooses from
constexpr int kMaxReachSide = 48;

using Values = std::array<float, kPatchArea>;

float dot(const Values& first, const Values& second) {
  std::array<float, kPatchSamples> sums{};  // by column, so that the compiler may use vectors
  for (int row = 0; row < kPatchArea; row += kPatchSamples) {
    for (int x = 0; x < kPatchSamples; ++x) sums[x] += first[row + x] * second[row + x];
  }
  return std::accumulate(sums.begin(), sums.end(), 0.F);
}

template <class Function>
Values values_of(Function function) {
  Values values;
  for (int y = 0; y < kPatchSamples; ++y) {
    for (int x = 0; x < kPatchSamples; ++x) values[y * kPatchSamples + x] = function(x, y);
  }
  return values;
}

/// Fades to zero at the patch's edge, so that a wall which lies across it does not pull.
Values tapered(Values values) {
  static const Values kTaper = values_of([](int x, int y) {
    const auto ramp = [](int i) {
      return static_cast<float>(std::min({i, kPatchSamples - 1 - i, 3})) / 3;
    };
    return ramp(x) * ramp(y);
  });
  for (int i = 0; i < kPatchArea; ++i) values[i] *= kTaper[i];
  return values;
}

/// Changes the tapered `filter` so that it gives zero on `picture`.
void blind_to(const Values& picture, Values& filter) {
  const Values fading = tapered(picture);
  const float share = dot(filter, picture) / (dot(fading, picture) + 1e-3F);
  for (int i = 0; i < kPatchArea; ++i) filter[i] -= share * fading[i];
}

/// The same for even light, and for light that changes steadily across the patch.
void blind_to_light(Values& filter) {
  constexpr float kMiddle = (kPatchSamples - 1) / 2.F;
  static const std::array kLights{
      values_of([](int, int) { return 1.F; }),
      values_of([](int x, int) { return static_cast<float>(x) - kMiddle; }),
      values_of([](int, int y) { return static_cast<float>(y) - kMiddle; })};
  for (const Values& light : kLights) blind_to(light, filter);
}

Patch quantised(const Values& values, float peak) {
  Patch patch;
  for (int i = 0; i < kPatchArea; ++i) {
    const float scaled =
        std::clamp<float>(values[i] * (kPatchPeak / peak), -kPatchPeak, kPatchPeak);
    patch[i] = static_cast<std::int16_t>(scaled);
  }
  return patch;
}

/// `luma` is the top left of `kCutSide` x `kCutSide` samples.
Filters filters_for(const std::uint8_t* luma, std::ptrdiff_t stride) {
  const auto at = [&](int x, int y) -> int {
    return luma[(y + kCutMargin) * stride + x + kCutMargin];
  };
  // Smoothed, the slopes reach further, and depend less on where the frame's pixels fall.
  std::array<std::array<float, kPatchSamples + 2>, kPatchSamples + 2> smooth;
  for (int y = -1; y <= kPatchSamples; ++y) {
    const auto column = [&](int x) { return at(x, y - 1) + 2 * at(x, y) + at(x, y + 1); };
    for (int x = -1; x <= kPatchSamples; ++x) {
      smooth[y + 1][x + 1] = static_cast<float>(column(x - 1) + 2 * column(x) + column(x + 1)) / 16;
    }
  }
  const Values sharp = values_of([&](int x, int y) { return static_cast<float>(at(x, y)); });
  Values look = tapered(sharp);
  blind_to_light(look);
  std::array slopes{
      tapered(values_of([&](int x, int y) { return smooth[y + 1][x + 2] - smooth[y + 1][x]; })),
      tapered(values_of([&](int x, int y) { return smooth[y + 2][x + 1] - smooth[y][x + 1]; }))};
  for (Values& slope : slopes) {  // a change of light or contrast must not look like a shift
    blind_to_light(slope);
    const float share = dot(slope, sharp) / (dot(look, sharp) + 1);
    for (int i = 0; i < kPatchArea; ++i) slope[i] -= share * look[i];
  }
  // No value is likely to exceed a quarter of the norm.
  const float peak = std::sqrt(dot(slopes[0], slopes[0]) + dot(slopes[1], slopes[1]) + 1) / 4;
  return {quantised(look, std::sqrt(dot(look, look) + 1) / 4),
          {quantised(slopes[0], peak), quantised(slopes[1], peak)}};
}

struct Corner {
  cv::Point at;  ///< the top left of its `kCutSide` samples
  float strength = 0;
};

/// The patch of a window whose middle has the strongest slopes in its weaker direction.
Corner best_corner(const Window<std::uint8_t>& luma, int side) {
  constexpr int kInset = kCutSide / 2 - kTile;  // of a patch's middle 2 x 2 tiles
  constexpr int kMostTiles = kMaxReachSide / kTile;
  constexpr float kEdgeWorth = 0.05F;  // a straight wall is better than nothing
  const int tiles = (side - 2 * kInset) / kTile;
  std::array<std::array<cv::Vec3i, kMostTiles>, kMostTiles> tensors{};
  for (int row = 0; row < tiles; ++row) {
    std::array<std::array<int, kMaxReachSide>, 3> sums{};
    for (int y = row * kTile; y < (row + 1) * kTile; ++y) {
      const std::uint8_t* line = &luma[(y + kInset) * side + kInset];
      for (int x = 0; x < tiles * kTile; ++x) {
        const auto across = static_cast<std::int16_t>(line[x + 1] - line[x - 1]);
        const auto down = static_cast<std::int16_t>(line[x + side] - line[x - side]);
        sums[0][x] += across * across;
        sums[1][x] += across * down;
        sums[2][x] += down * down;
      }
    }
    for (int x = 0; x < tiles * kTile; ++x) {
      tensors[row][x / kTile] += cv::Vec3i(sums[0][x], sums[1][x], sums[2][x]);
    }
  }
  Corner best;
  for (int y = 0; y + 1 < tiles; ++y) {
    for (int x = 0; x + 1 < tiles; ++x) {
      const cv::Vec3f sum =
          tensors[y][x] + tensors[y][x + 1] + tensors[y + 1][x] + tensors[y + 1][x + 1];
      const float mean = (sum[0] + sum[2]) / 2;
      const float spread = std::sqrt((sum[0] - mean) * (sum[0] - mean) + sum[1] * sum[1]);
      const float strength = mean - spread + kEdgeWorth * (mean + spread);
      if (strength > best.strength) best = {cv::Point(x, y) * kTile, strength};
    }
  }
  return best;
}

struct Shift {
  cv::Vec2f samples;
  cv::Matx22f certainty;  ///< about 1 in each direction for a clean corner
};

/// Newton's step, in each direction in which the patch has slopes. It takes the frame's own slopes,
/// so it is as long under blur as without, and says nothing along a smear.
std::optional<Shift> shift_from(const FilterSums& sums, float correlation) {
  constexpr float kSlopePerDifference = 0.62F;  // a half, and more since differences flatten slopes
  constexpr float kFlattest = 0.2F;             // of the mean of both directions
  const auto& [along_x, along_y] = sums.slope_by_difference;
  const float mean = (along_x[0] + along_y[1]) / 2;
  if (mean <= 0) return std::nullopt;
  // The symmetric part of the slopes, over their mean, is 1 + `stretch`.
  const float diagonal = along_x[0] / mean - 1;
  const float cross = (along_x[1] + along_y[0]) / (2 * mean);
  const cv::Matx22f stretch(diagonal, cross, cross, -diagonal);
  const float spread = std::sqrt(diagonal * diagonal + cross * cross + 1e-12F);
  const cv::Vec2f pull =
      cv::Vec2f(sums.slope[0], sums.slope[1]) * (-1 / (mean * kSlopePerDifference));
  const float explained = correlation * correlation;
  const float trust = explained * explained * explained * explained;  // a poor match is often false
  Shift shift;
  for (const float sign : {1.F, -1.F}) {
    const float steepness = 1 + sign * spread;
    if (steepness < kFlattest) continue;
    const cv::Matx22f direction = (cv::Matx22f::eye() + stretch * (sign / spread)) * 0.5F;
    shift.samples += direction * pull * (1 / steepness);
    shift.certainty += direction * (std::min(1.F, steepness * steepness) * trust);
  }
  if (shift.samples.dot(shift.samples) > kLongestShift * kLongestShift) return std::nullopt;
  return shift;
}

/// A patch covers most of a cell, within limits. Samples finer than the frame's pixels would add
/// nothing, unless corridors would otherwise be only a few samples wide.
float step_for(const Reading& reading) {
  constexpr float kLongestStep = 2;
  const float scale = reading.pose.scale_at((reading.bounds.tl() + reading.bounds.br()) / 2);
  const float pitch = reading.floor.pitch;
  return std::floor(
      std::max({1.F, std::min(pitch / 18, kLongestStep), std::min(1.3F / scale, pitch / 6)}));
}

}  // namespace

Anchors::Anchors(const Reading& reading, const LumaSource& map) : step_(step_for(reading)) {
  const Tiling tiling(reading.bounds, kAnchorCount, step_ * kPatchSamples / 2);
  const int reach =
      cvFloor(std::min(tiling.cell.width, tiling.cell.height) / step_ / kTile) * kTile;
  reach_side_ = std::min(kCutSide + reach, kMaxReachSide);
  anchors_.reserve(tiling.centres.size());
  for (const cv::Point2f centre : tiling.centres) {
    if (!holds(reading.picture.seen, centre) || !holds(reading.floor.inside, centre)) continue;
    // Between pixels, so that the samples fall on them.
    const cv::Point2f home(std::floor(centre.x) + 0.5F, std::floor(centre.y) + 0.5F);
    cut(map, anchors_.emplace_back(Anchor{.home = home, .centre = home}));
    errors_.push_back(anchors_.back().strength);
  }
  if (anchors_.empty()) return;
  const auto good = errors_.begin() + std::ssize(errors_) * 9 / 10;
  std::ranges::nth_element(errors_, good);
  weakest_ = *good * kWeakestShare;
  remember(map, Pose{});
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
}

std::vector<cv::Point2f> Anchors::centres() const {
  std::vector<cv::Point2f> centres;
  for (const Anchor& anchor : anchors_) {
    if (anchor.strength > weakest_) centres.push_back(anchor.centre);
  }
  return centres;
}

Anchors::Census Anchors::measure(const LumaSource& frame, const Pose& pose) {
  constexpr std::size_t kAhead = 3;  // patches on their way from memory
  Census census;
  views_.clear();
  for (const Anchor& anchor : anchors_) {
    if (anchor.strength <= weakest_) continue;
    ++census.all;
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
    census.sharp += static_cast<int>(correlation >= kSharpCorrelation);
    if (!(correlation >= kLeastCorrelation)) continue;
    if (const auto shift = shift_from(sums, correlation)) {
      const float error = kAnchorError * step_;
      matches_.push_back({anchor->centre, view.frame_point(shift->samples),
                          shift->certainty * (1 / (error * error))});
    }
  }
  census.in_view = static_cast<int>(views_.size());
  census.alike = static_cast<int>(matches_.size());
  return census;
}

/// Lowers the weight of matches that lie much further from `pose` than most. Returns whether a
/// quarter of them are still some way off.
bool Anchors::weigh(const Pose& pose) {
  constexpr float kOutlierRatio = 2.5F;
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

Anchors::Census Anchors::refine(const LumaSource& frame, std::span<const Match> landmarks,
                                Fitter& fitter, Shape& shape) {
  Census census;
  const auto fit = [&](Flex flex) {
    matches_.insert(matches_.end(), landmarks.begin(), landmarks.end());
    fitter.fit(matches_, flex, shape);
    matches_.resize(census.alike);
  };
  for (int pass = 0; pass < kMostPasses; ++pass) {
    const int alike_before = census.alike;
    census = measure(frame, shape.pose);
    if (census.alike * kFewestAlike <= census.in_view) break;
    const bool unsettled = weigh(shape.pose);
    if (unsettled) {
      fit(Flex::kRigid);
      weigh(shape.pose);
    }
    // Smeared anchors are too often wrong to bend the paper far.
    const bool smeared = 4 * census.sharp < census.alike;
    fit(unsettled && pass > 0 && !smeared ? Flex::kLoose : Flex::kSteady);
    // After a poor start, each pass may bring more anchors within reach.
    if (!unsettled && (pass == 0 || census.alike <= alike_before + 1)) break;
  }
  return census;
}

void Anchors::remember(const LumaSource& frame, const Pose& pose) {
  constexpr int kLeastContrast = 24;  // grey levels; a blank patch would stay the same as it moved
  const std::size_t stride = anchors_.size() / kProbeCount + 1;
  probes_.clear();
  for (std::size_t i = stride / 2; i < anchors_.size(); ++i) {
    const PatchView view(frame, pose, anchors_[i].centre, 1, kPatchSamples);
    if (anchors_[i].strength <= weakest_ || !view.in_frame()) continue;
    Probe probe{anchors_[i].centre, {}};
    view.read(probe.luma.data());
    std::uint8_t darkest = 255;
    std::uint8_t lightest = 0;
    for (const std::uint8_t luma : probe.luma) {
      darkest = std::min(darkest, luma);
      lightest = std::max(lightest, luma);
    }
    if (lightest - darkest >= kLeastContrast) probes_.push_back(probe);
    i += stride - 1;
  }
}

bool Anchors::unmoved(const LumaSource& frame, const Pose& pose) const {
  std::size_t spare = probes_.size() / 3;  // probes that an edit may have touched
  for (const Probe& probe : probes_) {
    std::array<std::uint8_t, kPatchArea> luma;
    PatchView(frame, pose, probe.centre, 1, kPatchSamples).read(luma.data());
    const bool same =
        std::ranges::equal(luma, probe.luma, [](int a, int b) { return std::abs(a - b) <= 1; });
    if (!same && spare-- == 0) return false;
  }
  return !probes_.empty();
}

}  // namespace mazesolve
