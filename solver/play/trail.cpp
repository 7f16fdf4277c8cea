#include "play/trail.hpp"

#include <algorithm>
#include <utility>

#include "image/geometry.hpp"
#include "mask/geodesic.hpp"
#include "search/clearance.hpp"

namespace mazesolve {
namespace {

// In pitches:
constexpr float kCatchUp = 3;         // the longest way by which the tip follows, besides a tunnel
constexpr float kShortestLeg = 1.5F;  // but for the last
constexpr float kSlack = 0.4F;        // by which a way may be longer and still count as the same

/// The way round a bend over the straight line. Round the end of a wall it is 2.5 or more.
constexpr float kBend = 1.5F;
/// More than a walk through any maze needs, so that going round in circles takes no more memory.
constexpr std::size_t kMostLegs = 10'000;

}  // namespace

Trail::Trail(std::shared_ptr<const Floor> floor, cv::Point start)
    : floor_(std::move(floor)), router_(*floor_), legs_{{start}} {}

Trail::Line Trail::line() const {
  Line line{start()};
  for (const Leg& leg : std::span(legs_).subspan(1))
    line.append_range(std::span(leg.line).subspan(1));
  return line;
}

bool Trail::crosses_wall() const {
  return std::ranges::any_of(legs_, &Leg::through_wall);
}

std::optional<cv::Point> Trail::place(cv::Point2f point) const {
  constexpr float kNearlyMiddle = 0.9F;
  const Floor& floor = *floor_;
  if (!cv::Rect2f(cv::Rect({}, floor.open.size())).contains(point)) return std::nullopt;
  std::optional<cv::Point> pixel =
      nearest_set(floor.open, point, cvCeil(std::max(floor.pitch / 2, floor.margin + 1)));
  while (pixel && floor.clearance(*pixel) < kNearlyMiddle * middle_clearance(floor)) {
    const cv::Rect near = around(*pixel, 1, floor.open.size());
    cv::Point clearest;
    cv::minMaxLoc(floor.clearance.steps(near), nullptr, nullptr, nullptr, &clearest,
                  floor.open(near));
    if (floor.clearance(clearest + near.tl()) <= floor.clearance(*pixel)) break;
    pixel = clearest + near.tl();
  }
  return pixel;
}

Trail::Line Trail::way(cv::Point from, cv::Point to) {
  router_.solve(*floor_, from, to);
  return router_.path();
}

Trail::Line Trail::direct_way(cv::Point from, cv::Point to) {
  const float straight = distance(from, to);
  const float longest = std::min(kBend * straight + kSlack * floor_->pitch,
                                 kCatchUp * floor_->pitch + longest_of(floor_->tunnels));
  if (straight > longest) return {};
  Line found = way(from, to);
  return length(found) <= longest ? found : Line();
}

bool Trail::follow(cv::Point2f point) {
  const std::optional<cv::Point> to = place(point);
  if (!to || *to == tip()) return to.has_value();
  Line way = direct_way(tip(), *to);
  if (way.empty()) return false;
  extend(std::move(way));
  return true;
}

bool Trail::resume(cv::Point2f point) {
  if (follow(point)) return true;
  const std::optional<cv::Point> to = place(point);
  for (std::size_t kept = legs_.size() - 1; to && kept > 0; --kept) {
    const cv::Point from = legs_[kept - 1].end;
    if (distance(from, *to) > kShortestLeg * floor_->pitch) continue;
    if (Line way = direct_way(from, *to); !way.empty()) {
      legs_.resize(kept);
      extend(std::move(way));
      return true;
    }
  }
  return false;
}

void Trail::extend(Line way) {
  const cv::Point to = way.back();
  while (legs_.size() > 1 && !legs_.back().is_leap) {
    const float last = length(legs_.back().line);
    Line joined = this->way(legs_.end()[-2].end, to);
    // Cutting corners must not make one long leg, which could jump to the other side of a loop.
    const float slack = length(joined) > kCatchUp * floor_->pitch ? 2 * kSlack : kSlack;
    const bool doubles_back = length(joined) < last + length(way) - slack * floor_->pitch;
    if (last >= kShortestLeg * floor_->pitch && !doubles_back) break;
    legs_.pop_back();
    way = std::move(joined);
  }
  if (to != tip() && legs_.size() < kMostLegs) legs_.push_back({to, std::move(way)});
}

void Trail::leap(cv::Point to, bool through_wall) {
  if (legs_.size() < kMostLegs) legs_.push_back({to, {tip(), to}, true, through_wall});
}

std::optional<Trail> Trail::moved_to(std::shared_ptr<const Floor> floor,
                                     const Mapping& to_its_map) const {
  const std::optional<cv::Point> first =
      nearest_set(floor->open, to_its_map(start()), cvCeil(floor->pitch / 2));
  if (!first) return std::nullopt;
  Trail moved(std::move(floor), *first);
  for (const Leg& leg : std::span(legs_).subspan(1)) {
    const std::optional<cv::Point> end = moved.place(to_its_map(leg.end));
    if (!end) break;
    if (*end == moved.tip()) continue;
    Line line = moved.way(moved.tip(), *end);
    const float longest = (length(leg.line) / floor_->pitch + 1) * moved.floor_->pitch;
    if (!line.empty() && length(line) <= longest) {
      moved.legs_.push_back({*end, std::move(line)});
    } else if (leg.is_leap) {
      moved.leap(*end, leg.through_wall);
    } else {
      const float stride = kStride * floor_->pitch;
      float along = stride;
      while (along < length(leg.line) &&
             moved.follow(to_its_map(first_part(leg.line, along).back())))
        along += stride;
      break;
    }
  }
  return moved;
}

}  // namespace mazesolve
