#include "map/mark_follower.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/sample.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

constexpr float kLeastTint = 15;    // in U and V; a paler mark is followed by its ink
constexpr float kTintShare = 0.3F;  // of the mark's, which is left in a deep shadow
constexpr float kHueSpread = 0.4F;  // the tangent of the angle by which its hue may turn

constexpr float kJump = 2.2F;         // pitches that it may move in a frame and be found at once
constexpr int kLooksPerSweep = 4;     // while it is missing, between searches of the whole map
constexpr float kLeastMove = 0.15F;   // pitches; less is trembling
constexpr float kLeastShift = 1.5F;   // map pixels; the same, in a fine maze
constexpr float kWhole = 0.8F;        // of the area that it showed before
constexpr float kLeastArea = 0.4F;    // of the mark's
constexpr float kGreatestArea = 3.F;  // of the mark's; blur and coarse chroma enlarge it
constexpr int kLongest = 2;           // its length over its width

/// With a `leniency` above 1, it takes in paler samples and hues that are further off.
cv::Mat1b with_tint(const cv::Mat2b& chroma, const cv::Vec2f& tint, float leniency = 1) {
  const cv::Vec2f paper = usual_chroma(chroma);
  const auto strength = static_cast<float>(cv::norm(tint));
  const cv::Vec2f hue = tint / strength;
  const float least = std::max(kTintShare * strength, kLeastTint / 2) / leniency;
  cv::Mat1b mask(chroma.size());
  for (int y = 0; y < chroma.rows; ++y) {
    for (int x = 0; x < chroma.cols; ++x) {
      const cv::Vec2f offset = cv::Vec2f(chroma(y, x)) - paper;
      const float along = offset.dot(hue);
      const float across = offset[0] * hue[1] - offset[1] * hue[0];
      mask(y, x) = along > least && std::abs(across) < leniency * kHueSpread * along ? 255 : 0;
    }
  }
  return mask;
}

/// It is round, about as large as a disc of `radius` samples, and not cut by the window's edge.
bool is_like_mark(const Blob& spot, float radius, cv::Size window) {
  const auto area = static_cast<float>(spot.area);
  const auto disc = [](float of) { return static_cast<float>(CV_PI) * of * of; };
  const auto [shorter, longer] = std::minmax(spot.box.width, spot.box.height);
  return area >= kLeastArea * disc(radius) && area <= kGreatestArea * disc(radius + 0.5F) &&
         longer <= kLongest * shorter && clear_of_edge(spot.box, window);
}

bool is_free_floor(const BackgroundModel& background, const ExclusionMask& others,
                   cv::Point point) {
  return background.inside(point) != 0 && background.walls(point) == 0 &&
         std::ranges::none_of(others.marks, [point](const ExclusionMask::Disc& other) {
           return cv::norm(point - other.centre) < other.radius / 2.;
         });
}

/// Whether the floor between two `radii` round `centre` has the shade of the paper near it.
bool is_bare(const BackgroundModel& background, const PosedFrame& posed, cv::Point2f centre,
             cv::Vec2f radii) {
  constexpr double kShaded = 0.7;  // of the paper's shade, or of its darkness on a dark board
  const cv::Rect area =
      around(centre, cvCeil(radii[1]) + 2 * background.pitch, background.ink.size());
  cv::Mat1b luma;
  sample_luma(posed.frame, posed.pose, area, luma);
  if (background.polarity == Polarity::kLightWalls) luma = ~luma;
  const cv::Mat1b floor =
      background.inside(area) & ~local_max(background.walls(area), background.slack);
  cv::Mat1b ring(area.size(), 0);
  cv::circle(ring, cv::Point(centre) - area.tl(), cvRound(radii[1]), 255, cv::FILLED);
  if (radii[0] > 0)
    cv::circle(ring, cv::Point(centre) - area.tl(), cvRound(radii[0]), 0, cv::FILLED);
  ring &= floor;
  return cv::countNonZero(ring) == 0 ||
         percentile(luma, ring, 0.15) > kShaded * percentile(luma, floor, 0.8);
}

}  // namespace

MarkFollower::MarkFollower(const End& end) : first_(end), centre_(end.centre) {}

void MarkFollower::follow(const BackgroundModel& background, const PosedFrame& posed,
                          const ExclusionMask& others, bool was_away) {
  const auto pitch = static_cast<float>(background.pitch);
  std::optional<Spot> found = find(background, posed, others, 2 * disc().radius);
  if (!found) found = find(background, posed, others, disc().radius + cvCeil(kJump * pitch));
  if (!found && (missed_++ % kLooksPerSweep == 1 || was_away)) {
    found = find(background, posed, others, std::max(background.ink.cols, background.ink.rows));
    gone_ = !others.hide({centre_, cv::Size(1, 1)}) &&
            is_bare(background, posed, centre_, {0, first_.radius});
  }
  if (!found) return;
  gone_ = false;
  // Any part of a dark cover is like a dark mark, so one has moved only if it is seen to have left,
  // and lies clear of all else.
  const auto radius = static_cast<float>(disc().radius);
  if (!is_coloured() && distance(found->centre, centre_) > radius &&
      !(is_bare(background, posed, centre_, {0, first_.radius / 2}) &&
        is_bare(background, posed, found->centre, {radius, 2 * radius}))) {
    return;
  }
  missed_ = 0;
  // A finger that covers a part of the mark shifts the middle of what is left.
  const bool is_whole = static_cast<float>(found->area) >= kWhole * static_cast<float>(area_);
  if (!is_whole && cv::norm(found->centre - centre_) < first_.radius) return;
  centre_ = found->centre;
  if (area_ == 0 || !is_whole) area_ = found->area;
  if (cv::norm(centre_ - moved_to_.value_or(first_.centre)) >
      std::max(kLeastMove * pitch, kLeastShift)) {
    moved_to_ = centre_;
  }
}

cv::Point2f MarkFollower::measure(const PosedFrame& posed) const {
  constexpr int kSide = 32;        // samples
  constexpr float kRadii = 3;      // across them
  constexpr int kWholeTint = 200;  // of 255; a floor or a chassis adds to it or takes from it
  if (!is_coloured() || is_missing()) return centre_;
  const float step = kRadii * (first_.radius + 1) / kSide;
  const cv::Point2f half(step * (kSide - 1) / 2, step * (kSide - 1) / 2);
  const Pose view = posed.view_of({centre_ - half, centre_ + half}, step);
  cv::Mat2b chroma;
  sample_chroma(posed.frame, view, {0, 0, kSide, kSide}, 1, chroma);
  cv::Mat1f along(chroma.size());
  std::transform(chroma[0], chroma[0] + chroma.total(), along[0],
                 [&](const cv::Vec2f& sample) { return sample.dot(first_.tint); });
  cv::Mat1b weights;
  cv::normalize(along, weights, 0, 255, cv::NORM_MINMAX, CV_8U);
  const cv::Moments shape =
      cv::moments(cv::Mat1b(cv::min(weights, kWholeTint) - (255 - kWholeTint) * 2));
  const cv::Point2f middle = posed.pose.to_map(view.to_frame(centroid(shape)));
  return distance(middle, centre_) < first_.radius / 2 ? middle : centre_;
}

ExclusionMask::Disc MarkFollower::disc() const {
  return {.centre = centre_, .radius = cvCeil(first_.radius * kMarkBlur) + kChromaStep};
}

bool MarkFollower::is_coloured() const {
  return cv::norm(first_.tint) >= kLeastTint;
}

/// At every `step`th pixel of `area`, whether it could be part of the mark.
cv::Mat1b MarkFollower::candidates(const BackgroundModel& background, const PosedFrame& posed,
                                   cv::Rect area, int step) const {
  if (!is_coloured()) return compare(background, posed, area, {}).where(kInkAdded);
  cv::Mat2b chroma;
  sample_chroma(posed.frame, posed.pose, area, step, chroma);
  return with_tint(chroma, first_.tint);
}

/// Whether the spot at `centre` is only a part of something of nearly its colour, such as a hand.
bool MarkFollower::blends_in(const BackgroundModel& background, const PosedFrame& posed,
                             cv::Point2f centre) const {
  constexpr float kLenient = 1.5F;
  const int reach = std::max(6 * disc().radius, 4 * background.pitch);
  const cv::Rect area = around(centre, reach, background.ink.size());
  cv::Mat2b chroma;
  sample_chroma(posed.frame, posed.pose, area, kChromaStep, chroma);
  const Blobs patches(with_tint(chroma, first_.tint, kLenient), Blobs::Joining::kCorners);
  const int patch = patches.at((cv::Point(centre) - area.tl()) / kChromaStep);
  return patch == Blobs::kNone ||
         kChromaStep * patches[patch].extent() > 4 * static_cast<float>(disc().radius);
}

/// The nearest spot that is like the mark, within `reach` of where it was.
std::optional<MarkFollower::Spot> MarkFollower::find(const BackgroundModel& background,
                                                     const PosedFrame& posed,
                                                     const ExclusionMask& others, int reach) const {
  constexpr float kSamplesPerRadius = 3;
  const int step = is_coloured() ? std::max(1, cvFloor(first_.radius / kSamplesPerRadius)) : 1;
  const cv::Rect area = around(centre_, reach, background.ink.size());
  if (area.empty()) return std::nullopt;
  const cv::Mat1b mask = candidates(background, posed, area, step);
  std::optional<Spot> nearest;
  for (const Blob& spot : Blobs(mask, Blobs::Joining::kCorners)) {
    if (!is_like_mark(spot, first_.radius / static_cast<float>(step), mask.size())) continue;
    const cv::Point2f centre = spot.centre * step + cv::Point2f(area.tl());
    const cv::Point pixel = centre;
    const bool stayed = cv::norm(centre - centre_) < first_.radius;
    // Colour that the sheet has always had there is decoration.
    const bool is_new =
        !is_coloured() || background.plain(pixel.y / kChromaStep, pixel.x / kChromaStep) != 0;
    if (!stayed && is_missing() && is_coloured() && blends_in(background, posed, centre)) continue;
    if ((stayed || (is_new && is_free_floor(background, others, pixel))) &&
        (!nearest || cv::norm(centre - centre_) < cv::norm(nearest->centre - centre_))) {
      nearest = Spot{centre, spot.area};
    }
  }
  return nearest;
}

}  // namespace mazesolve
