#include "model/reading.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "image/imgproc.hpp"
#include "mask/geodesic.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {

GivenEnds moved(const GivenEnds& ends, const Mapping& mapping) {
  return {ends.start ? std::optional(mapping(*ends.start)) : std::nullopt,
          ends.goal ? std::optional(mapping(*ends.goal)) : std::nullopt};
}

Doubt Reading::hidden_near(cv::Point point) const {
  constexpr int kBrighter = 8;  // grey levels over the paper: glare, and no white cover
  const cv::Point edge = nearest_set(unseen, point, unseen.cols + unseen.rows).value_or(point);
  const cv::Rect near = around(edge, cvCeil(2 * floor.pitch), unseen.size());
  const cv::Moments part = cv::moments(unseen(near), true);
  const int shade = percentile(picture.luma(near), unseen(near), 0.75);
  const bool glare =
      shade >= kBurnt && shade > percentile(picture.luma, floor.open, 0.5) + kBrighter;
  return {glare ? Reason::kGlare : Reason::kHidden, cv::Point2f(near.tl()) + centroid(part)};
}

std::array<std::optional<cv::Point>, 2> Reading::ends_under(const GivenEnds& given) const {
  const auto pixel = [&](std::optional<cv::Point2f> point, const std::optional<End>& shown) {
    if (point) return floor.place(*point);
    return shown ? std::optional(shown->at) : std::nullopt;
  };
  return {pixel(given.start, start), pixel(given.goal, goal)};
}

bool has_same_ends(const Reading& later, const Reading& earlier, const Pose& pose) {
  constexpr float kSamePlace = 1.5F;  // pitches
  if (!later.start || !later.goal || !earlier.start || !earlier.goal) return false;
  const std::array known{earlier.start->at, earlier.goal->at};
  return std::ranges::all_of(std::array{later.start->at, later.goal->at}, [&](cv::Point end) {
    const cv::Point2f at = pose.to_map(later.pose.to_frame(end));
    return std::min(distance(at, known[0]), distance(at, known[1])) <
           kSamePlace * earlier.floor.pitch;
  });
}

}  // namespace mazesolve
