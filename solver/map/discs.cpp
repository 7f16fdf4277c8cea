#include "map/discs.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

/// How much of `hue` a U and V about grey have.
int strength_of(Hue hue, const cv::Vec2i& tint) {
  const auto [u, v] = tint.val;
  return hue == Hue::kRed ? v - std::abs(u) / 2 : -v - std::max(2 * u, 0);
}

/// The share of a circle that runs over `mask`.
float share_on(const cv::Mat1b& mask, cv::Point2f centre, float radius) {
  constexpr int kSamples = 36;
  int count = 0;
  for (int i = 0; i < kSamples; ++i) {
    const double angle = 2 * std::numbers::pi * i / kSamples;
    const cv::Point pixel =
        cv::Point2d(centre) + radius * cv::Point2d(std::cos(angle), std::sin(angle));
    count += !cv::Rect({}, mask.size()).contains(pixel) || mask(pixel) != 0 ? 1 : 0;
  }
  return share(count, kSamples);
}

}  // namespace

std::optional<End> only_disc(const Reading& reading, Hue hue) {
  constexpr int kVivid = 24;          // chroma levels
  constexpr float kSmallest = 0.06F;  // pitches of radius
  constexpr float kLargest = 0.6F;
  constexpr float kRound = 1.2F;  // its `sprawl`
  const cv::Mat2b& chroma = reading.picture.chroma;
  const cv::Vec2i paper =
      usual_chroma(chroma(coarsened(reading.bounds, kChromaStep) & cv::Rect({}, chroma.size())));
  // A black chassis on a red floor is not green.
  cv::Mat1b strength(chroma.size());
  std::transform(chroma.begin(), chroma.end(), strength[0], [&](const cv::Vec2i& sample) {
    return cv::saturate_cast<uchar>(
        std::min(strength_of(hue, sample - paper), strength_of(hue, sample - cv::Vec2i(128, 128))));
  });
  strength &= sampled(reading.floor.inside, kChromaStep);
  const Blobs spots(strength > kVivid, Blobs::Joining::kCorners);
  std::optional<End> only;
  for (const Blob& spot : spots) {
    const float radius = kChromaStep * std::sqrt(share(spot.area, std::numbers::pi));
    if (radius < std::max(kSmallest * reading.floor.pitch, 2.F)) continue;
    const cv::Rect box = spot.box;
    const cv::Mat1b mask = strength(box) > kVivid;
    if (only || radius > kLargest * reading.floor.pitch ||
        sprawl(cv::moments(mask, true)) > kRound) {
      return std::nullopt;
    }
    const cv::Point2f centre =
        (centroid(cv::moments(strength(box) & mask)) + cv::Point2f(box.tl())) * kChromaStep;
    const cv::Scalar colour = cv::mean(chroma(box), mask);
    only = {.kind = End::Kind::kMark,
            .at = centre,
            .centre = centre,
            .radius = radius,
            .tint = cv::Vec2d(colour[0], colour[1]) - cv::Vec2d(paper)};
  }
  return only;
}

std::vector<Hole> find_holes(const Reading& reading) {
  constexpr double kDark = 0.6;       // of the floor's shade
  constexpr float kSmallest = 0.12F;  // pitches of radius
  constexpr float kLargest = 0.6F;
  constexpr float kFewestPixels = 3;   // of radius; a smaller spot has no shape to tell
  constexpr float kJoint = 0.7F;       // wall widths of radius, where two walls cross
  constexpr float kMostJoined = 0.4F;  // of a circle just outside it; more at a joint of walls
  const Floor& floor = reading.floor;
  const cv::Mat1b& luma = reading.picture.luma;
  const cv::Mat1b dark = luma < kDark * percentile(luma, floor.open, 0.5);
  const Distances depth = distances_to(cv::Mat1b(~dark), std::min(cvCeil(floor.pitch), kMaxReach));
  const float joint = reading.polarity == Polarity::kDarkWalls ? kJoint * floor.wall_width + 1 : 0;
  const float least = std::max({kSmallest * floor.pitch, joint, kFewestPixels});
  const Blobs cores(depth.beyond(least, {{}, dark.size()}) & floor.inside,
                    Blobs::Joining::kCorners);
  std::vector<Hole> holes;
  for (const Blob& core : cores) {
    cv::Point centre;
    cv::minMaxLoc(depth.steps(core.box), nullptr, nullptr, nullptr, &centre);
    centre += core.box.tl();
    const float radius = depth(centre);
    if (radius < kLargest * floor.pitch && core.extent() < 2 * radius &&
        share_on(dark, centre, 1.3F * radius + 1) < kMostJoined) {
      holes.push_back({centre, radius});
    }
  }
  return holes;
}

}  // namespace mazesolve
