#include "map/guide_line.hpp"

#include <algorithm>

#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

/// The part of `mask` that runs along an axis for `length` pixels or more.
cv::Mat1b straight_part(const cv::Mat1b& mask, int length) {
  cv::Mat1b across;
  cv::Mat1b down;
  cv::morphologyEx(mask, across, cv::MORPH_OPEN, cv::Mat1b(1, length | 1, 1));
  cv::morphologyEx(mask, down, cv::MORPH_OPEN, cv::Mat1b(length | 1, 1, 1));
  return local_max(across | down, 1) & mask;
}

}  // namespace

cv::Mat1b find_guide_line(const Reading& reading, std::span<const Hole> holes) {
  constexpr int kFewestHoles = 4;
  constexpr float kWider = 1.3F;  // a hole, than the walls
  constexpr float kThin = 0.65F;  // of the walls' width
  constexpr float kLong = 1.5F;   // pitches
  constexpr double kMostOfTheLength = 0.7;
  if (std::ssize(holes) < kFewestHoles || reading.polarity != Polarity::kDarkWalls) return {};
  const Floor& floor = reading.floor;
  const cv::Rect whole({}, floor.walls.size());
  const Distances depth =
      distances_to(cv::Mat1b(~floor.walls), std::min(cvCeil(floor.pitch), kMaxReach));

  // A frame is thicker than the walls within it, so only those count.
  cv::Mat1b inner = floor.walls & local_min(floor.inside, cvCeil(floor.pitch / 2));
  for (const Hole& hole : holes)
    cv::circle(inner, hole.centre, cvCeil(hole.radius) + 2, 0, cv::FILLED);
  constexpr int kStepsPerPixel = 8;
  cv::Mat1b steps;
  depth.steps.convertTo(steps, CV_8U, 1.0 * kStepsPerPixel / Distances::kStepsPerPixel);
  const cv::Mat1b ridges = inner & (steps >= local_max(steps, 1));
  const float half_width =
      static_cast<float>(percentile(steps, ridges, kMostOfTheLength)) / kStepsPerPixel;

  // Walls that are seen from the side vary in width, and so does what is only a few pixels wide.
  constexpr float kNarrowestWall = 2.5F;  // pixels from its middle to the floor
  const auto is_wider = [&](const Hole& hole) { return hole.radius > kWider * half_width; };
  if (half_width < kNarrowestWall || std::ranges::count_if(holes, is_wider) < kFewestHoles)
    return {};

  // What a disc of that much of their width cannot reach from within the walls.
  const float radius = kThin * half_width;
  const cv::Mat1b thin =
      floor.walls &
      distances_to(depth.beyond(radius, whole), cvCeil(radius) + 2).beyond(radius + 1, whole);
  // A wall that is seen from straight above is thin too, but does not wind.
  const auto is_winding = [&](const cv::Mat1b& mask) {
    constexpr float kStraight = 0.75F;  // of its pixels
    return share(cv::countNonZero(straight_part(mask, cvCeil(floor.pitch / 2))),
                 cv::countNonZero(mask)) < kStraight;
  };
  if (is_winding(inner & ~thin)) return {};
  // The seam round the board is as thin, but lies on the outline.
  const cv::Mat1b on_board = thin & local_min(floor.inside, cvCeil(2 * half_width));
  // Glare and numbers break the line, and some of its pieces are straight.
  const Blobs lines(local_max(on_board, cvCeil(half_width)), Blobs::Joining::kCorners);
  cv::Mat1b guide;
  for (int line = 0; line < lines.size(); ++line) {
    if (lines[line].extent() < kLong * floor.pitch) continue;
    cv::Mat1b mask(whole.size(), 0);
    lines.paint(line, mask, 255);
    mask &= on_board;
    if (is_winding(mask)) guide = either(guide, mask);
  }
  return guide;
}

}  // namespace mazesolve
