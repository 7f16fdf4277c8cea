#include "track/overlay.hpp"

#include <cmath>
#include <numbers>
#include <numeric>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "track/tiling.hpp"

namespace mazesolve {
namespace {

cv::Matx33d about(cv::Point2d from, const cv::Matx22d& linear, cv::Point2d to) {
  const cv::Vec2d shift = cv::Vec2d(to) - linear * cv::Vec2d(from);
  return {linear(0, 0), linear(0, 1), shift[0], linear(1, 0), linear(1, 1), shift[1], 0, 0, 1};
}

cv::Matx22d turned(double angle) {
  return {std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle)};
}

}  // namespace

Footprint::Footprint(const Reading& reading)
    : bounds(reading.bounds), centre(centre_of(bounds)), area(bounds.area()) {
  constexpr int kSamples = 64;  // along each side
  const Tiling tiling(reading, kSamples * kSamples, 1);
  if (tiling.centres.empty()) return;
  const auto count = static_cast<double>(tiling.centres.size());
  centre = std::accumulate(tiling.centres.begin(), tiling.centres.end(), cv::Point2f()) / count;
  area = count * tiling.cell.area();
}

std::vector<cv::Matx33d> overlays(const Footprint& ours, const Footprint& theirs) {
  constexpr double kRectangular = 0.9;  // of its bounds that a maze with four corners fills
  constexpr int kTurns = 36;            // landmarks match up to half of the angle between two
  const auto stretch = [](cv::Rect2f box) { return cv::Matx22d(box.width, 0, 0, box.height); };
  std::vector<cv::Matx33d> ways;
  ways.reserve(4 + kTurns);
  for (int quarter = 0; quarter < 4; ++quarter) {
    ways.push_back(about(centre_of(ours.bounds),
                         stretch(theirs.bounds) * turned(quarter * std::numbers::pi / 2) *
                             stretch(ours.bounds).inv(),
                         centre_of(theirs.bounds)));
  }
  if (ours.area > kRectangular * ours.bounds.area() &&
      theirs.area > kRectangular * theirs.bounds.area()) {
    return ways;
  }
  for (int turn = 0; turn < kTurns; ++turn) {
    ways.push_back(
        about(ours.centre,
              turned(turn * 2 * std::numbers::pi / kTurns) * std::sqrt(theirs.area / ours.area),
              theirs.centre));
  }
  return ways;
}

}  // namespace mazesolve
