#include "plan/ends.hpp"

#include <algorithm>
#include <opencv2/core.hpp>
#include <span>
#include <utility>

#include "image/geometry.hpp"
#include "mask/morphology.hpp"

namespace mazesolve {
namespace {

constexpr float kAtOpening = 2;  // pitches from one, within which a given end stands for it

bool is_opening(const std::optional<End>& end) {
  return end && end->kind == End::Kind::kOpening;
}

/// The pixel of `wanted` that a wave comes to first, without crossing `walls`.
std::optional<cv::Point> nearest_reached(const cv::Mat1b& wanted, const cv::Mat1b& walls,
                                         cv::Point from, int reach) {
  const cv::Rect window = around(from, reach, walls.size());
  if (!window.contains(from) || walls(from) != 0) return std::nullopt;
  const cv::Mat1b open = wanted(window);
  std::optional<cv::Point> nearest;
  spread(~walls(window), from - window.tl(), [&](std::span<const cv::Point> wave) {
    const auto found =
        std::ranges::find_if(wave, [&](cv::Point pixel) { return open(pixel) != 0; });
    if (found != wave.end()) nearest = *found + window.tl();
    return !nearest;
  });
  return nearest;
}

/// The corridor that `point` is in, or else the nearest one. Which corridor that is does not depend
/// on what has closed it since, so that an end that is walled in does not hop out.
std::optional<Terminal> place(const SheetMap& map, cv::Point2f point) {
  const Reading& reading = map.reading();
  const Floor& floor = *map.floor();

  std::optional<cv::Point> pixel = reading.floor.place(point);
  if (!pixel) return std::nullopt;
  const cv::Point exact = point;
  if (floor.open(exact) != 0 && reading.floor.open(exact) == 0) {
    pixel = exact;  // a wall has gone from here
  } else if (floor.walls(*pixel) != 0 && !map.is_unseen(*pixel)) {
    pixel = nearest_reached(floor.open, reading.floor.walls, *pixel,
                            cvCeil(2 * floor.pitch + floor.margin))
                .value_or(*pixel);
  }
  return Terminal{.at = *pixel};
}

}  // namespace

cv::Point foothold(const Floor& floor, const Terminal& terminal) {
  constexpr int kOpeningPlay = 1;  // map pixels by which an opening's middle may be off
  const int reach =
      terminal.is_opening
          ? kOpeningPlay
          : cvCeil(std::min(floor.margin, floor.reach()) + floor.corridor_width() / 4);
  return nearest_reached(floor.open, floor.walls, terminal.at, reach).value_or(terminal.at);
}

void Ends::update(const SheetMap& map, const GivenEnds& given) {
  const Reading& reading = map.reading();
  if (!had_given_) turn_to_suit(reading, given);
  had_given_ = given.start || given.goal;
  const bool new_floor = floor_.lock() != map.floor();
  floor_ = map.floor();

  const auto fill = [&](Slot& slot, std::optional<cv::Point2f> wanted,
                        const std::optional<End>& shown) {
    if (wanted) {
      if (new_floor || wanted != slot.wanted) slot.terminal = place(map, *wanted);
    } else {
      slot.terminal = shown ? std::optional(Terminal{shown->at, is_opening(shown)}) : std::nullopt;
    }
    slot.wanted = wanted;
  };
  const GivenEnds moved = map.watch() != nullptr ? map.watch()->moved_marks() : GivenEnds();
  fill(start_, given.start ? given.start : moved.start, reversed_ ? reading.goal : reading.start);
  fill(goal_, given.goal ? given.goal : moved.goal, reversed_ ? reading.start : reading.goal);
}

void Ends::carry(const Mapping& to_new_map, const Reading& reading) {
  const Ends before = std::exchange(*this, {});
  if (!is_opening(reading.start) || !is_opening(reading.goal)) return;
  // A given end may be anywhere by now, so the other one tells which way round they were.
  const bool by_goal = before.start_.wanted.has_value();
  const Slot& shown = by_goal ? before.goal_ : before.start_;
  if (shown.wanted || !shown.terminal) return;
  const cv::Point2f point = to_new_map(shown.terminal->at);
  reversed_ = by_goal != (distance(reading.goal->at, point) < distance(reading.start->at, point));
  had_given_ = before.had_given_;
}

/// Openings have no direction. When one end is given at an opening, the other end is the other
/// opening.
void Ends::turn_to_suit(const Reading& reading, const GivenEnds& given) {
  if (given.start.has_value() == given.goal.has_value()) return;
  const cv::Point2f point = given.start ? *given.start : *given.goal;
  const std::optional<End>& same = given.start ? reading.start : reading.goal;
  const std::optional<End>& other = given.start ? reading.goal : reading.start;
  const auto is_at = [&](const std::optional<End>& end) {
    return end && cv::norm(cv::Point2f(end->at) - point) < kAtOpening * reading.floor.pitch;
  };
  if (!is_opening(same)) return;
  if (is_at(same)) {
    reversed_ = false;
  } else if (is_opening(other) && is_at(other)) {
    reversed_ = true;
  }
}

}  // namespace mazesolve
