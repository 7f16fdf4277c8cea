#include "find/promise.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "image/imgproc.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

/// Whether one of the group's strokes lies on the way from `from`, a point of its hull, `inward`.
bool is_fenced_at(const Blobs& blobs, const Group& group, cv::Point2d from, cv::Point2d inward) {
  constexpr float kDepth = 0.4F;    // pitches: a wall may wander so far, short of the next one
  constexpr float kLeastDepth = 2;  // pixels
  constexpr float kLeastSteps = 6;  // so as not to step over a hairline that runs aslant
  const float depth = std::max(kDepth * group.pitch, kLeastDepth);
  const float steps = std::max(kLeastSteps, depth);
  cv::Point last(-1, -1);
  for (int step = 0; step <= cvRound(steps); ++step) {
    const cv::Point pixel = from + inward * (static_cast<float>(step) * depth / steps);
    if (pixel != std::exchange(last, pixel) && group.has(blobs.at(pixel))) return true;
  }
  return false;
}

float fenced_share(const Blobs& blobs, const Group& group, double perimeter) {
  constexpr int kProbes = 64;  // evenly spaced round the hull
  const double spacing = perimeter / kProbes;
  int fenced = 0;
  double along = spacing / 2;
  for (std::size_t i = 0; i < group.hull.size(); ++i) {
    const cv::Point2d from = group.hull[i];
    const cv::Point2d side = cv::Point2d(group.hull[(i + 1) % group.hull.size()]) - from;
    const double length = cv::norm(side);
    for (; along < length; along += spacing) {
      const cv::Point2d inward = cv::Point2d(-side.y, side.x) / length;
      if (is_fenced_at(blobs, group, from + side * (along / length), inward)) ++fenced;
    }
    along -= length;
  }
  return share(fenced, kProbes);
}

/// What the outline says. A shaped maze is far from its hull, but nothing else is so long with so
/// few loops. `length` is in pitches, and `loops` for each of those.
float outline_promise(float fenced, float length, float loops) {
  constexpr Ramp kWellFenced{0.3F, 0.95F};
  constexpr float kUnfenced = 0.1F;  // promise
  constexpr Ramp kLong{80, 400};
  constexpr Ramp kTreeLike{0.08F, 0.02F};
  constexpr float kShaped = 0.8F;  // promise
  return std::max(std::lerp(kUnfenced, 1.F, kWellFenced(fenced)),
                  kShaped * kLong(length) * kTreeLike(loops));
}

/// `thickness` is in pitches. The floor between thin walls is a drawing too, of the other polarity,
/// and should rank below them.
float stroke_promise(float thickness) {
  constexpr Ramp kLeavesRoom{0.82F, 0.62F};
  constexpr Ramp kMayBeFloor{0.4F, 0.55F};
  constexpr float kAsFloor = 0.8F;  // promise
  return kLeavesRoom(thickness) * std::lerp(1.F, kAsFloor, kMayBeFloor(thickness));
}

}  // namespace

Drawing appraise(const Blobs& blobs, Group group) {
  constexpr Ramp kMoreThanAFence{1.05F, 0.7F};  // the fence's share of all the strokes
  constexpr Ramp kUnlikeAGrid{0.6F, 0.02F};     // loops; a grid has 0.5
  const double perimeter = cv::arcLength(group.hull, true);
  const float fenced = fenced_share(blobs, group, perimeter);
  const float length = group.length / group.pitch;
  const float loops = static_cast<float>(group.holes) / length;
  const float promise = outline_promise(fenced, length, loops) *
                        kMoreThanAFence(share(fenced * perimeter, group.length)) *
                        kUnlikeAGrid(loops) * stroke_promise(group.wall_width() / group.pitch);
  return {std::move(group), fenced, promise};
}

}  // namespace mazesolve
