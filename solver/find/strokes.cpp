#include "find/strokes.hpp"

#include <algorithm>

#include "image/imgproc.hpp"
#include "image/luma.hpp"
#include "image/sample.hpp"
#include "mask/morphology.hpp"

namespace mazesolve {
namespace {

// The longer side of the reduced frame, in pixels.
constexpr int kFirstSide = 700;     // most mazes show at this size or half of it
constexpr int kFinestSide = 4096;   // none is looked for in more detail than this
constexpr int kCoarsestSide = 100;  // at which a wall may be a seventh of the frame

/// Ink that is over 9/16 of the strongest beside it, which is where a stroke ends, and over 3/8 of
/// the strongest near it, which leaves out ruled lines and what shows through the paper.
cv::Mat1b strokes_of(const cv::Mat1b& ink, bool bold) {
  constexpr uchar kLeastInk = 22;  // of 255: a camera's noise stays below
  cv::Mat1b strokes = local_max(ink, 1);
  const cv::Mat1b near = local_max(ink, bold ? 2 * kWidestStroke : kWidestStroke / 2);
  const uchar* const own = ink.data;
  const uchar* const strongest = near.data;
  uchar* const beside = strokes.data;
  for (std::size_t i = 0, count = ink.total(); i < count; ++i) {
    const auto edge = static_cast<uchar>(beside[i] / 2 + beside[i] / 16);
    const auto trace = static_cast<uchar>(strongest[i] / 4 + strongest[i] / 8);
    beside[i] = own[i] > std::max(std::max(edge, trace), kLeastInk) ? 255 : 0;
  }
  return strokes;
}

}  // namespace

std::vector<Hypothesis> hypotheses(cv::Size frame) {
  const int side = std::max(frame.width, frame.height);
  int first = 1;
  while (side / first > kFirstSide) first *= 2;
  std::vector<int> shrinks = {first};
  if (first > 1) shrinks.push_back(first / 2);
  for (int shrink = 2 * first; side / shrink >= kCoarsestSide && shrink <= kMaxShrink;
       shrink *= 2) {
    shrinks.push_back(shrink);
  }
  for (int shrink = first / 4; shrink > 0 && side / shrink <= kFinestSide; shrink /= 2) {
    shrinks.push_back(shrink);
  }
  std::vector<Hypothesis> all;
  for (const int shrink : shrinks) {
    if (std::min(frame.width, frame.height) / shrink < kMinFrameSide) continue;
    for (const Polarity polarity : {Polarity::kDarkWalls, Polarity::kLightWalls}) {
      all.push_back({polarity, shrink, shrink > first});
    }
  }
  return all;
}

std::vector<cv::Point2f> Strokes::hull_in_frame(const std::vector<cv::Point>& corners) const {
  const auto scale = static_cast<float>(hypothesis.shrink);
  const cv::Point2f block_centre((scale - 1) / 2, (scale - 1) / 2);
  std::vector<cv::Point> convex;
  cv::convexHull(corners, convex);
  std::vector<cv::Point2f> hull;
  hull.reserve(convex.size());
  for (const cv::Point2f corner : convex) hull.push_back(corner * scale + block_centre);
  return hull;
}

Strokes find_strokes(const Image& frame, Hypothesis hypothesis) {
  Strokes strokes{.hypothesis = hypothesis, .luma = {}, .mask = {}};
  cv::Mat1b ink;
  shrink_luma(frame, hypothesis.shrink, strokes.luma);
  measure_ink(strokes.luma, hypothesis.polarity, kWidestStroke, ink);
  strokes.mask = strokes_of(ink, hypothesis.bold);
  return strokes;
}

}  // namespace mazesolve
