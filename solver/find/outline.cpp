#include "find/outline.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "find/blobs.hpp"
#include "find/morphology.hpp"
#include "find/statistics.hpp"

namespace mazesolve {
namespace {

/// Pitches. The disc follows the shape of a large maze; a small one has wider doors than bays.
float disc_radius(float side_in_pitches) {
  constexpr float kLargeMazeRadius = 1.2F;
  constexpr float kLargeMazeSide = 14;
  return kLargeMazeRadius * std::max(1.F, kLargeMazeSide / side_in_pitches);
}

bool near_unseen(const cv::Mat1b& seen, cv::Point point, int distance) {
  const auto unseen = [&](int x, int y) {
    return seen(std::clamp(point.y + y, 0, seen.rows - 1),
                std::clamp(point.x + x, 0, seen.cols - 1)) == 0;
  };
  return unseen(-distance, 0) || unseen(distance, 0) || unseen(0, -distance) || unseen(0, distance);
}

}  // namespace

cv::Mat1b enclose(const cv::Mat1b& walls, float pitch) {
  const cv::Rect box = cv::boundingRect(walls);
  cv::Mat1b inside(walls.size(), uchar{0});
  if (box.empty()) return inside;
  const float side = static_cast<float>(std::max(box.width, box.height)) / pitch;
  const int radius = std::clamp(cvRound(disc_radius(side) * pitch), 2, kMaxReach - 1);
  const int pad = radius + 2;
  cv::Mat1b canvas;
  cv::copyMakeBorder(walls(box), canvas, pad, pad, pad, pad,
                     cv::BORDER_CONSTANT | cv::BORDER_ISOLATED);
  const cv::Mat1b fits = squared_distance(canvas, radius + 1) > radius * radius;
  canvas = 0;
  Blobs(fits, Blobs::Joining::kSides).paint(0, canvas, 255);
  const cv::Mat1s from_outside = squared_distance(canvas, radius + 1);
  inside(box) = from_outside(cv::Rect({pad, pad}, box.size())) > radius * radius;
  return inside;
}

Rim trace_rim(const Floor& floor, const cv::Mat1b& seen) {
  std::vector<std::vector<cv::Point>> contours;
  cv::findContours(floor.inside, contours, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
  const int depth = cvCeil(0.1F * floor.pitch) + 1;  // within which a wall lies on the edge
  // A sliver of floor that the outline crosses aslant is no wider for that.
  constexpr float kWidestAcross = 5;  // times the clearance
  Rim rim;
  for (std::vector<cv::Point>& contour : contours) {
    const auto closed = [&](cv::Point point) { return floor.open(point) == 0; };
    std::rotate(contour.begin(), std::find_if(contour.begin(), contour.end(), closed),
                contour.end());
    for (const cv::Point point : contour) {
      rim.length += 1;
      rim.open_length +=
          ramp((floor.clearance(point) - 0.5F) / floor.corridor_width(), 0.22F, 0.5F);
      if (near_unseen(seen, point, depth)) rim.edge_length += 1;
    }
    for (auto first = std::find_if_not(contour.begin(), contour.end(), closed);
         first != contour.end();) {
      const auto last = std::find_if(first, contour.end(), closed);
      const cv::Point middle = first[(last - first) / 2];
      const auto span = static_cast<float>(cv::norm(*first - last[-1]));
      rim.gaps.push_back(
          {middle, std::min(span + 2 * floor.margin, kWidestAcross * floor.clearance(middle)),
           near_unseen(seen, *first, depth) && near_unseen(seen, last[-1], depth)});
      first = std::find_if_not(last, contour.end(), closed);
    }
  }
  return rim;
}

}  // namespace mazesolve
