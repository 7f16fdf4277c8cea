#include "model/placement.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "mask/blobs.hpp"

namespace mazesolve {
namespace {

/// The walls of `window`, without the letters and figures that stand alone among them.
cv::Mat1b barriers_in(const Floor& floor, cv::Rect window) {
  constexpr float kLargestSign = 2;  // pitches
  cv::Mat1b barriers = floor.walls(window).clone();
  const Blobs strokes(barriers, Blobs::Joining::kCorners);
  for (int stroke = 0; stroke < strokes.size(); ++stroke) {
    if (strokes[stroke].extent() < kLargestSign * floor.pitch &&
        clear_of_edge(strokes[stroke].box, window.size())) {
      strokes.paint(stroke, barriers, 0);
    }
  }
  return barriers;
}

}  // namespace

std::optional<cv::Point> snap_on_its_side(const Floor& floor, cv::Point2f point, float distance) {
  const cv::Point pixel = point;
  const std::optional<cv::Point> nearest = floor.snap(point, distance);
  if (!nearest || cv::norm(*nearest - pixel) < 2 || floor.walls(pixel) != 0) return nearest;
  // Whoever points at the outer wall may miss it a little.
  if (floor.inside(pixel) == 0 && floor.clearance(pixel) <= std::max(floor.wall_width, 2.F)) {
    return nearest;
  }

  const cv::Rect window = around(pixel, cvCeil(distance + floor.pitch), floor.walls.size());
  const Blobs sides(cv::Mat1b(~barriers_in(floor, window)), Blobs::Joining::kSides);
  const int side = sides.at(pixel - window.tl());
  // A crevice in a wall is no floor of its own, nor is a pocket in a drawing beside the maze.
  constexpr float kSmallestRoom = 0.5F;  // square corridors
  const float corridor = floor.corridor_width();
  const bool in_drawing = floor.inside(pixel) == 0 && clear_of_edge(sides[side].box, window.size());
  if (in_drawing || side == sides.at(*nearest - window.tl()) ||
      static_cast<float>(sides[side].area) < kSmallestRoom * corridor * corridor) {
    return nearest;
  }
  Floor own{.walls = {},
            .inside = {},
            .clearance = {},
            .open = cv::Mat1b(window.size(), 0),
            .pitch = floor.pitch};
  sides.paint(side, own.open, 255);
  own.open &= floor.open(window);
  return own.snap(point - cv::Point2f(window.tl()), distance).transform([&](cv::Point found) {
    return found + window.tl();
  });
}

}  // namespace mazesolve
