#include "plan/pins.hpp"

#include <algorithm>

namespace mazesolve {

cv::Point2f bounded(Point point) {
  constexpr double kFarAway = 1e6;  // frame pixels
  // Shrunk as a whole, so that a line to it keeps its direction.
  const double excess = std::max({1., std::abs(point.x) / kFarAway, std::abs(point.y) / kFarAway});
  return cv::Point2d(point.x, point.y) / excess;
}

GivenEnds asked_ends(const Settings& settings) {
  GivenEnds ends;
  if (settings.start && !settings.sheet_start) ends.start = bounded(*settings.start);
  if (settings.goal && !settings.sheet_goal) ends.goal = bounded(*settings.goal);
  return ends;
}

int count(const GivenEnds& ends) {
  return (ends.start ? 1 : 0) + (ends.goal ? 1 : 0);
}

void Pins::update(const Settings& settings, const Pose& pose, const Catchment& catchment,
                  const SheetAxes& axes) {
  ends_ = {follow(pins_[0], settings.start, pose, catchment),
           follow(pins_[1], settings.goal, pose, catchment)};
  resized_ = false;
  if (settings.sheet_start) ends_.start = axes.to_map(*settings.sheet_start);
  if (settings.sheet_goal) ends_.goal = axes.to_map(*settings.sheet_goal);
}

std::optional<cv::Point2f> Pins::follow(Pin& pin, std::optional<Point> asked, const Pose& pose,
                                        const Catchment& catchment) const {
  const bool only_scaled = resized_ && asked && pin.asked;
  if (asked != pin.asked && !only_scaled) pin.pinned.reset();
  pin.asked = asked;
  if (pin.pinned || !asked) return pin.pinned;
  const cv::Point2f point = pose.to_map(bounded(*asked));
  if (catchment(point)) pin.pinned = point;
  return point;
}

bool Pins::click(cv::Point2f map_point) {
  pins_.at(next_click_).pinned = map_point;
  next_click_ = 1 - next_click_;
  return next_click_ == 1;
}

void Pins::carry(const Mapping& to_new_map) {
  for (Pin& pin : pins_) {
    if (pin.pinned) pin.pinned = to_new_map(*pin.pinned);
  }
}

}  // namespace mazesolve
