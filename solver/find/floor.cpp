#include "find/floor.hpp"

#include <algorithm>
#include <limits>
#include <opencv2/imgproc.hpp>

namespace mazesolve {
namespace {

cv::Rect grown(cv::Rect area, int by, cv::Size limit) {
  return (area - cv::Point(by, by) + cv::Size(2 * by, 2 * by)) & cv::Rect({}, limit);
}

}  // namespace

float Floor::reach() const {
  return std::max(pitch, margin + 2);
}

Floor Floor::clone() const {
  return {walls.clone(), inside.clone(), clearance.clone(), open.clone(), pitch,
          wall_width,    margin};
}

void Floor::measure() {
  clearance = cv::Mat1f(walls.size());
  open = cv::Mat1b(walls.size());
  measure(cv::Rect({}, walls.size()));
}

cv::Rect Floor::measure(cv::Rect area) {
  const int influence = cvCeil(reach()) + 1;
  const cv::Rect affected = grown(area, influence, walls.size());
  const cv::Rect context = grown(affected, influence, walls.size());
  cv::Mat1f distance;
  cv::distanceTransform(~walls(context), distance, cv::DIST_L2, cv::DIST_MASK_3);
  clearance(affected) = cv::min(distance(affected - context.tl()), reach());
  open(affected) = (clearance(affected) > margin) & inside(affected);
  return affected;
}

std::optional<cv::Point> Floor::snap(cv::Point2f point, float distance) const {
  const cv::Rect window = grown({point, cv::Size(1, 1)}, cvCeil(distance), open.size());
  std::optional<cv::Point> nearest;
  double least = distance;
  for (int y = window.y; y < window.br().y; ++y) {
    for (int x = window.x; x < window.br().x; ++x) {
      const double away = cv::norm(cv::Point2f(cv::Point(x, y)) - point);
      if (open(y, x) == 0 || away > least) continue;
      least = away;
      nearest = cv::Point(x, y);
    }
  }
  return nearest;
}

}  // namespace mazesolve
