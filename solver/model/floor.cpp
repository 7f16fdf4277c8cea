#include "model/floor.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "mask/blobs.hpp"
#include "model/placement.hpp"

namespace mazesolve {

float Floor::reach() const {
  return std::min(std::ceil(std::max(pitch, margin + 2)), static_cast<float>(kMaxReach));
}

Floor Floor::clone() const {
  return {walls.clone(), inside, {clearance.steps.clone()}, open.clone(), pitch, wall_width,
          margin,        tunnels};
}

void Floor::measure() {
  clearance = distances_to(walls, cvRound(reach()));
  set_margin(margin);
}

void Floor::set_margin(float pixels) {
  margin = pixels;
  open = clearance.beyond(margin, {{}, walls.size()});
  open &= inside;
}

cv::Rect Floor::measure(cv::Rect area) {
  const int influence = cvRound(reach());
  const cv::Rect affected = grown(area, influence, walls.size());
  const cv::Rect context = grown(affected, influence, walls.size());
  distances_to(walls(context), influence)
      .steps(affected - context.tl())
      .copyTo(clearance.steps(affected));
  cv::bitwise_and(clearance.beyond(margin, affected), inside(affected), open(affected));
  return affected;
}

bool Floor::joins(cv::Point start, cv::Point goal) const {
  return pieces().joins({start, goal});
}

std::optional<cv::Point> Floor::place(cv::Point2f point) const {
  constexpr float kFromWithin = 2;      // pitches: across a word or a figure that stands on the end
  constexpr float kFromOutside = 1.5F;  // pitches: from an arrow to its opening
  constexpr float kLargeMap = 27;       // pitches across; beside a smaller maze, that is a long way
  if (!cv::Rect2f({}, cv::Size2f(open.size() - cv::Size(1, 1))).contains(point))
    return std::nullopt;
  const float side = static_cast<float>(std::min(open.cols, open.rows)) / pitch;
  const float pitches =
      inside(cv::Point(point)) != 0 ? kFromWithin : kFromOutside * std::min(side / kLargeMap, 1.F);
  return snap_on_its_side(*this, point, pitches * pitch + margin);
}

std::optional<cv::Point> Floor::snap(cv::Point2f point, float distance) const {
  if (!(cv::norm(point) < 2.0 * (open.cols + open.rows))) return std::nullopt;
  // A pocket is a piece of floor that ends within this window; a corridor leads out of it.
  constexpr float kPocketPitches = 1.5F;
  const cv::Rect window = around(point, cvCeil(distance + kPocketPitches * pitch), open.size());
  if (window.empty()) return std::nullopt;
  const Blobs pieces(open(window), Blobs::Joining::kSides);
  const cv::Point2f target = point - cv::Point2f(window.tl());
  std::optional<cv::Point> nearest;
  double least = 2.0 * distance;
  for (int piece = 0; piece < pieces.size(); ++piece) {
    const double handicap = pieces[piece].extent() < kPocketPitches * pitch ? distance : 0;
    for (const Run& run : pieces.runs(piece)) {
      const cv::Point pixel(std::clamp(cvRound(target.x), run.begin, run.end - 1), run.y);
      const double away = cv::norm(cv::Point2f(pixel) - target);
      if (away > distance || away + handicap > least) continue;
      least = away + handicap;
      nearest = pixel + window.tl();
    }
  }
  return nearest;
}

}  // namespace mazesolve
