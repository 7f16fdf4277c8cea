#include "read/centre.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

/// The share of all directions from `point` in which a wall is hardly further than the nearest.
float walled_share(const Floor& floor, cv::Point point) {
  constexpr int kRays = 32;
  constexpr float kHardlyFurther =
      1.35F;  // times the nearest: just short of a square room's corner
  const float nearest = floor.clearance(point);
  const cv::Rect map({}, floor.walls.size());
  int hits = 0;
  for (int ray = 0; ray < kRays; ++ray) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(ray) / kRays;
    for (int half_pixels = cvFloor(2 * nearest);
         half_pixels < cvCeil(2 * (kHardlyFurther * nearest + 1)); ++half_pixels) {
      const cv::Point probe =
          cv::Point2f(point) + cv::Point2f(std::cos(angle), std::sin(angle)) * half_pixels / 2;
      if (map.contains(probe) && floor.walls(probe) != 0) {
        ++hits;
        break;
      }
    }
  }
  return share(hits, kRays);
}

/// The corridors' width, as their mean clearance tells it.
float width_from_clearance(const Floor& floor) {
  // Across a corridor the mean clearance is a quarter of its width, and junctions add a tenth.
  constexpr float kWidthPerClearance = 3.6F;
  constexpr float kToWallCentres = 2;  // pixels that clearance adds, since it runs to their centres
  const double steps = cv::mean(floor.clearance.steps, floor.inside & ~floor.walls)[0];
  return kWidthPerClearance * share(steps, Distances::kStepsPerPixel) - kToWallCentres;
}

/// A walled room, wider than a crossing of corridors, by the `middle` of a maze `side` across.
std::optional<cv::Point> find_chamber(const Floor& floor, cv::Point middle, float side) {
  constexpr float kWider = 1.45F;      // corridors; a crossing is 1.41 across
  constexpr float kOffCentre = 0.06F;  // of the side, as perspective shifts a circle's centre
  const cv::Rect near =
      around(middle, cvRound(kOffCentre * side + 2 * floor.pitch), floor.open.size());
  const float corridor = std::max(floor.corridor_width(), width_from_clearance(floor));
  const Blobs rooms(floor.clearance.beyond(kWider * (corridor + 1) / 2, near),
                    Blobs::Joining::kCorners);
  // Open spaces are common in small mazes, so there a chamber must be better walled.
  constexpr Ramp kLargeMaze{6, 12};  // pitches across
  constexpr float kWalledIfSmall = 0.65F;
  constexpr float kWalledIfLarge = 0.4F;
  float most = std::lerp(kWalledIfSmall, kWalledIfLarge, kLargeMaze(side / floor.pitch));
  std::optional<cv::Point> chamber;
  for (const Blob& room : rooms) {
    const cv::Point heart = cv::Point(room.centre) + near.tl();
    if (floor.open(heart) == 0 ||
        cv::norm(heart - middle) > floor.clearance(heart) + kOffCentre * side)
      continue;
    // Clearance is recorded only so far; a room wider than that needs no other sign.
    const float walled = room.extent() > floor.pitch / 2 && floor.clearance(heart) >= floor.reach()
                             ? 1
                             : walled_share(floor, heart);
    if (walled <= most) continue;
    most = walled;
    chamber = heart;
  }
  return chamber;
}

/// The far end of a spiral: a way from `door` that takes in most of the floor and ends by the
/// middle.
std::optional<cv::Point> find_spiral_end(const Floor& floor, cv::Point door, cv::Point middle,
                                         double area) {
  constexpr float kMostOfTheFloor = 0.65F;
  constexpr float kByTheMiddle = 2;  // pitches
  constexpr float kRoom = 0.4F;      // corridors of clearance
  cv::Point last = door;
  float steps = 0;
  spread(floor.open, door, [&](std::span<const cv::Point> wave) {
    // It ends where there is still room, and not in a corner.
    const cv::Point roomiest =
        std::ranges::max(wave, {}, [&](cv::Point at) { return floor.clearance(at); });
    if (floor.clearance(roomiest) > kRoom * floor.corridor_width()) last = roomiest;
    steps += 1;
    return true;
  });
  const bool spiral = steps * floor.pitch > kMostOfTheFloor * area;
  return spiral && cv::norm(last - middle) < kByTheMiddle * floor.pitch ? std::optional(last)
                                                                        : std::nullopt;
}

/// `floor` without the short strokes that touch no wall, such as the tip of somebody's attempt.
Floor without_fragments(Floor floor) {
  constexpr float kShort = 1.2F;  // pitches
  floor = floor.clone();
  const Blobs strokes(floor.walls, Blobs::Joining::kCorners);
  for (int stroke = 0; stroke < strokes.size(); ++stroke) {
    if (strokes[stroke].extent() < kShort * floor.pitch) strokes.paint(stroke, floor.walls, 0);
  }
  floor.measure();
  return floor;
}

}  // namespace

std::optional<End> find_centre(const Floor& floor, cv::Point door, const cv::Moments& outline) {
  constexpr float kHasACentre = 1.25F;  // `sprawl`, as of a triangle or an oblong of 2 by 1
  if (sprawl(outline) > kHasACentre) return std::nullopt;
  const cv::Point middle = centroid(outline);
  const auto side = static_cast<float>(std::sqrt(outline.m00));
  std::optional<cv::Point> centre =
      find_chamber(floor, middle, side)
          .or_else([&] { return find_chamber(without_fragments(floor), middle, side); })
          .and_then([&](cv::Point heart) { return floor.snap(heart, floor.pitch / 2); });
  if (!centre) centre = find_spiral_end(floor, door, middle, outline.m00);
  if (!centre) return std::nullopt;
  return End{.kind = End::Kind::kChamber, .at = *centre};
}

}  // namespace mazesolve
