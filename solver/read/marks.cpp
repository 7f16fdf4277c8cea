#include "read/marks.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"
#include "read/colour.hpp"

namespace mazesolve {
namespace {

constexpr float kLargestMark = 3.2F;    // pitches across
constexpr float kSmallestMark = 0.06F;  // pitches of radius

/// A mark, with its chroma samples: a mask of `area`.
struct Spot {
  Mark mark;
  cv::Rect area;
  cv::Mat1b mask;
};

/// Adds the pixels of a mark to `cover`. What is much darker than the mark is a wall that it
/// touches.
void cover_mark(const Spot& spot, const cv::Mat1b& all_ink, float wall_ink, float pitch,
                float wall_width, cv::Mat1b& cover) {
  constexpr float kTowardsWall = 0.4F;   // of the way from its ink to a wall's, where a wall begins
  constexpr float kLeastStep = 0.08F;    // of a wall's ink, above its own
  constexpr float kAsDark = 0.75F;       // of a wall's ink
  constexpr float kSurelyAMark = 0.12F;  // pitches of radius, among thick walls
  constexpr int kInkNoise = 6;           // grey levels
  Histogram inks;
  for (int y = 0; y < spot.mask.rows; ++y) {
    for (int x = 0; x < spot.mask.cols; ++x) {
      if (spot.mask(y, x) != 0) inks.add(all_ink((spot.area.tl() + cv::Point(x, y)) * kChromaStep));
    }
  }
  const float own = inks.median();
  const bool as_dark = own > kAsDark * wall_ink;
  const float darkest = own + std::max(kTowardsWall * (wall_ink - own), kLeastStep * wall_ink);
  const cv::Rect pixels = cv::Rect(spot.area.tl() * kChromaStep, spot.area.size() * kChromaStep) &
                          cv::Rect({}, all_ink.size());
  const cv::Mat1b ink = all_ink(pixels);
  const cv::Mat1b core = enlarged(spot.mask, kChromaStep, {{}, pixels.size()});
  // What is as dark as a wall may be a stretch of one in another colour, unless it is plainly more.
  const auto is_broad = [&] {
    const int radius = cvCeil(std::min(wall_width / 2, kSurelyAMark * pitch)) + 1;
    return cv::countNonZero(local_min(ink > kAsDark * wall_ink, radius) & core) > 0;
  };
  if (as_dark && (spot.mark.salience < kPlainMark || !is_broad())) return;

  // The mark's edge reaches beyond its colour: follow it down, but not up the side of a wall.
  cv::Mat1b covered = core & (ink < darkest);
  const cv::Mat1b plateau = cv::max(ink, std::min(own, darkest));
  covered |= ink < local_max(plateau & covered, 1) + kInkNoise;
  covered |= ink < local_max(ink & covered, 1);
  covered &= local_max(core, kChromaStep) & (ink < darkest);

  // A wall that touches a mark as dark as itself goes on along the mark's rim.
  constexpr float kGoesOn = 0.2F;  // pitches
  if (as_dark) {
    const cv::Mat1b stubs = (ink > kAsDark * wall_ink) & ~covered;
    covered &= local_min(covered, kChromaStep + 1) | ~local_max(stubs, cvRound(kGoesOn * pitch));
  }
  cover(pixels) |= covered;
}

float radius_of(double area) {
  return static_cast<float>(std::sqrt(area / std::numbers::pi));
}

/// A mark is salient if it is strange in colour, large enough, and compact.
Spot spot_of(const Blob& blob, const cv::Mat1b& strangeness, float pitch) {
  constexpr double kEdge = 0.4;      // of its strangest colour
  constexpr float kAmple = 0.25F;    // pitches of radius
  constexpr Ramp kNoSpeck{1, 2.5F};  // map pixels of radius
  constexpr Ramp kCompact{5, 1.5F};  // its `sprawl`
  const cv::Rect area = grown(blob.box, 2, strangeness.size());
  double peak = 0;
  cv::minMaxLoc(strangeness(blob.box), nullptr, &peak);
  const cv::Mat1b mask = strangeness(area) > std::max<double>(kEdge * peak, kLeastColour);
  const cv::Moments moments = cv::moments(mask, true);
  const float radius = radius_of(moments.m00) * kChromaStep;

  const float salience = static_cast<float>(cv::mean(strangeness(area), mask)[0]) / kLeastColour *
                         std::sqrt(std::min(radius / (kAmple * pitch), 1.F)) * kNoSpeck(radius) *
                         kCompact(sprawl(moments));
  const cv::Point2f centre = (cv::Point2f(area.tl()) + centroid(moments)) * kChromaStep;
  return {{centre, radius, {}, salience}, area, mask};
}

/// The most salient first. `side` is the maze's.
std::vector<Spot> spots_in(const cv::Mat1b& strangeness, float pitch, float side) {
  constexpr float kLargestInFineMaze = 0.06F;  // of its side
  constexpr float kLeastRadius = 1.5F;         // map pixels: two chroma samples
  const float largest = std::max(kLargestMark * pitch, kLargestInFineMaze * side);
  // Walls that are finer than the chroma samples beat with them, in blotches a few pitches across.
  const bool beats = pitch < 2 * kChromaStep;
  const float smallest = beats ? 2 * pitch : std::max(kSmallestMark * pitch, kLeastRadius);
  std::vector<Spot> spots;
  for (const Blob& blob : Blobs(strangeness > kLeastColour, Blobs::Joining::kCorners)) {
    if (blob.extent() * kChromaStep > largest || radius_of(blob.area) * kChromaStep < smallest)
      continue;
    Spot spot = spot_of(blob, strangeness, pitch);
    if (spot.mark.salience >= 1) spots.push_back(std::move(spot));
  }
  std::ranges::stable_sort(spots, std::greater(),
                           [](const Spot& spot) { return spot.mark.salience; });
  return spots;
}

/// The salience of the least of `spots` that is a mark. Where there are many, colour is part of the
/// drawing, and only those that outshine it are.
float least_salience(const std::vector<Spot>& spots) {
  constexpr std::size_t kMostMarks = 8;
  constexpr float kOutshines = 1.6F;  // times the salience of the next
  constexpr float kStain = 0.12F;     // of the first's
  if (spots.empty()) return 0;
  return std::max(kStain * spots[0].mark.salience,
                  spots.size() > kMostMarks ? kOutshines * spots[kMostMarks].mark.salience : 0);
}

}  // namespace

ColourMarks find_colour_marks(const SheetPicture& picture, const cv::Mat1b& ink, float wall_ink,
                              cv::Rect bounds, float pitch, float wall_width) {
  constexpr float kWiderThanWall = 0.8F;  // wall widths of radius; less may be a wall's own fringe
  std::vector<Spot> spots = spots_in(strangeness_of(picture, ink, wall_ink, bounds, pitch), pitch,
                                     static_cast<float>(bounds.width));
  const float least = least_salience(spots);
  ColourMarks result{.marks = {}, .cover = cv::Mat1b(ink.size(), uchar{0})};
  for (Spot& spot : spots) {
    if (spot.mark.salience < least) break;
    spot.mark.tint = tint_at(picture, spot.mark.centre, pitch);
    result.marks.push_back(spot.mark);
    if (spot.mark.salience > kPlainMark || spot.mark.radius > kWiderThanWall * wall_width + 1) {
      cover_mark(spot, ink, wall_ink, pitch, wall_width, result.cover);
    }
  }
  return result;
}

std::vector<Mark> find_solid_marks(const Floor& floor) {
  // The window in which ink is counted: as wide as a small mark, wider than two walls, and narrower
  // than what takes in two neighbouring ones.
  constexpr float kLeastPitches = 0.4F;
  constexpr float kLeastWallWidths = 2.2F;
  constexpr float kMostPitches = 0.9F;
  constexpr float kSolid = 0.55F;  // of the way from a crossing's share of ink to all ink
  constexpr float kRim = 0.3F;     // windows by which a mark is larger than its solid core
  const int side =
      cvRound(std::max(kLeastPitches * floor.pitch, kLeastWallWidths * floor.wall_width + 2)) | 1;
  const auto window = static_cast<float>(side);
  if (window > kMostPitches * floor.pitch) return {};
  const float crossing = 1 - std::pow(1 - (floor.wall_width + 1) / window, 2.F);
  const float solid = std::lerp(crossing, 1.F, kSolid);
  cv::Mat1b density;
  cv::blur(floor.walls, density, {side, side});
  std::vector<Mark> marks;
  for (const Blob& core : Blobs(density > 255 * solid, Blobs::Joining::kCorners)) {
    if (core.extent() > floor.pitch) continue;
    double peak = 0;
    cv::minMaxLoc(density(core.box), nullptr, &peak);
    const float radius = radius_of(core.area) + kRim * window;
    marks.push_back({core.centre, radius, {}, share(radius * peak / 255, kRim * window * solid)});
  }
  std::ranges::stable_sort(marks, std::greater(), &Mark::salience);
  return marks;
}

}  // namespace mazesolve
