#include "read/doors.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

/// Whether open floor joins two pixels in so many steps.
bool are_near(const Floor& floor, cv::Point a, cv::Point b, float reach) {
  if (distance(a, b) > reach) return false;
  const cv::Rect window = around(a, cvCeil(reach), floor.open.size());
  int steps = cvCeil(reach);
  bool met = false;
  spread(floor.open(window), a - window.tl(), [&](std::span<const cv::Point> wave) {
    met = std::ranges::find(wave, b - window.tl()) != wave.end();
    return !met && --steps > 0;
  });
  return met;
}

/// How much a gap speaks for itself: most when it is about a corridor wide.
float plausibility(const Gap& gap, const Floor& floor) {
  constexpr float kUnlabelled = 0.55F;
  constexpr Ramp kWideEnough{0.3F, 0.6F};    // corridors
  constexpr Ramp kNarrowEnough{4.5F, 2.5F};  // pitches
  return kUnlabelled * kWideEnough(gap.width / floor.corridor_width()) *
         kNarrowEnough(gap.width / floor.pitch);
}

/// Whether there is ink beside a gap that was not taken for wall, and may be where the wall goes
/// on.
bool is_disputed(const Gap& gap, const Floor& floor, const cv::Mat1b& ink) {
  const cv::Rect near = around(gap.at, cvCeil(0.7F * floor.pitch), ink.size());
  const int stray = cv::countNonZero(ink(near) & floor.clearance.beyond(2, near));
  return static_cast<float>(stray) > floor.wall_width * floor.pitch / 3;
}

}  // namespace

std::vector<Door> find_doors(const SheetLabels& labels, const MapLayout& map, const Floor& floor,
                             const std::vector<Gap>& openings, const cv::Mat1b& ink) {
  constexpr float kWidestBay = 3.5F;  // pitches from a door to where the outline crosses before it
  constexpr float kOneDoor = 2.2F;    // pitches between the parts of a wide one
  std::vector<Door> doors;
  std::vector<bool> confirmed;
  for (const Spot& spot : labels.spots(map, Label::kDoor)) {
    const std::optional<cv::Point> at = floor.snap(spot.centre, floor.pitch / 2);
    const auto same = [&](const Door& door) {
      return are_near(floor, door.at, *at, kOneDoor * floor.pitch);
    };
    if (at && std::ranges::none_of(doors, same)) doors.push_back({*at, spot.probability});
  }
  const std::size_t labelled = doors.size();
  confirmed.resize(labelled);
  for (const Gap& gap : openings) {
    const float own = plausibility(gap, floor);
    const auto away = [&](const Door& door) { return distance(door.at, gap.at); };
    const auto nearest = std::ranges::min_element(std::span(doors).first(labelled), {}, away);
    if (labelled == 0 ||
        !are_near(floor, nearest->at, gap.at, kWidestBay * floor.pitch + gap.width / 2)) {
      if (!is_disputed(gap, floor, ink)) doors.push_back({gap.at, own});
      continue;
    }
    const auto index = static_cast<std::size_t>(&*nearest - doors.data());
    if (confirmed[index]) continue;
    confirmed[index] = true;
    const bool flaw_behind_it = away(*nearest) > floor.pitch &&
                                floor.clearance(gap.at) > floor.corridor_width() / 2 &&
                                floor.clearance(nearest->at) < floor.corridor_width() / 3 &&
                                labels.on(map, Label::kMark)(nearest->at) < level_of(0.1);
    // The gap is measured, and so exact.
    if (away(*nearest) < floor.pitch / 2 || flaw_behind_it) nearest->at = gap.at;
    nearest->probability = std::lerp(std::max(own, 0.3F), 1.F, nearest->probability);
  }
  constexpr float kUnmeasured = 0.6F;  // for a labelled door that shows no gap
  for (std::size_t door = 0; door < labelled; ++door) {
    if (!confirmed[door]) doors[door].probability *= kUnmeasured;
  }
  return doors;
}

}  // namespace mazesolve
