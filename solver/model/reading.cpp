#include "model/reading.hpp"

namespace mazesolve {

GivenEnds moved(const GivenEnds& ends, const Mapping& mapping) {
  return {ends.start ? std::optional(mapping(*ends.start)) : std::nullopt,
          ends.goal ? std::optional(mapping(*ends.goal)) : std::nullopt};
}

std::array<std::optional<cv::Point>, 2> Reading::ends_under(const GivenEnds& given) const {
  const auto pixel = [&](std::optional<cv::Point2f> point, const std::optional<End>& shown) {
    if (point) return floor.place(*point);
    return shown ? std::optional(shown->at) : std::nullopt;
  };
  return {pixel(given.start, start), pixel(given.goal, goal)};
}

}  // namespace mazesolve
