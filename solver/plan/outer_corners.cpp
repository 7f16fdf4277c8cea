#include "plan/outer_corners.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"

namespace mazesolve {
namespace {

/// Walks in from `pixel` for `steps`, to where the picture is halfway to the first wall's shade.
std::optional<cv::Point2f> edge_from(const Reading& reading, cv::Point pixel, cv::Point inward,
                                     int steps) {
  constexpr int kBlur = 3;  // pixels
  constexpr float kLeastContrast = 16;
  const cv::Mat1b& luma = reading.picture.luma;
  const cv::Rect room(kBlur, kBlur, luma.cols - 2 * kBlur, luma.rows - 2 * kBlur);
  for (; !room.contains(pixel) || reading.floor.walls(pixel) == 0; pixel += inward) {
    if (--steps < 0) return std::nullopt;
  }
  const auto rise = [&](int i) {
    return static_cast<float>(std::abs(luma(pixel + inward * i) - luma(pixel - inward * kBlur)));
  };
  const float half = std::max({rise(0), rise(1), rise(2)}) / 2;
  if (2 * half < kLeastContrast) return std::nullopt;
  int i = 1 - kBlur;
  while (rise(i) < half) ++i;
  const float beyond = (rise(i) - half) / (rise(i) - rise(i - 1));
  return cv::Point2f(pixel) + cv::Point2f(inward) * (static_cast<float>(i) - beyond);
}

/// The outer edge of the wall between two corners of the bounds, as a homogeneous line.
std::optional<cv::Vec3d> side_between(const Reading& reading, cv::Point2f from, cv::Point2f to) {
  constexpr int kSamples = 40;
  constexpr float kAskew = 0.025F;    // of its length, by which it may stray from the bounds
  constexpr float kOnTheLine = 0.8F;  // pixels
  constexpr int kEnough = kSamples * 2 / 3;
  const cv::Point2f along = (to - from) / distance(from, to);
  const cv::Point inward = cv::Point2f(-along.y, along.x);
  const int play = cvCeil(kAskew * distance(from, to));
  std::vector<cv::Point2f> edge;
  for (int i = 1; i <= kSamples; ++i) {
    const cv::Point start = cv::Point(from + (to - from) * i / (kSamples + 1)) - inward * 2;
    if (const auto point = edge_from(reading, start, inward, play + 2)) edge.push_back(*point);
  }
  if (std::ssize(edge) < kEnough) return std::nullopt;
  cv::Vec4f fit;
  cv::fitLine(edge, fit, cv::DIST_L12, 0, 0.01, 0.001);
  const cv::Vec3d line(-fit[1], fit[0], fit[1] * fit[2] - fit[0] * fit[3]);
  const auto is_on_it = [&](cv::Point2f point) {
    return std::abs(line.dot({point.x, point.y, 1})) < kOnTheLine;
  };
  return std::ranges::count_if(edge, is_on_it) < kEnough ? std::nullopt : std::optional(line);
}

}  // namespace

std::optional<std::array<cv::Point2f, 4>> outer_corners(const Reading& reading) {
  std::array<cv::Point2f, 4> corners = corners_of(reading.bounds);
  std::array<cv::Vec3d, 4> sides;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const std::optional<cv::Vec3d> side = side_between(reading, corners[i], corners[(i + 1) % 4]);
    if (!side) return std::nullopt;
    sides[i] = *side;
  }
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const cv::Vec3d meeting = sides[(i + 3) % 4].cross(sides[i]);
    corners[i] = cv::Point2d(meeting[0], meeting[1]) / meeting[2];
  }
  return corners;
}

}  // namespace mazesolve
