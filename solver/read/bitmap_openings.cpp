#include "read/bitmap_openings.hpp"

#include <algorithm>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <span>
#include <vector>

#include "mask/blobs.hpp"

namespace mazesolve {
namespace {

constexpr float kWidestOpening = 3;  // pitches

cv::Mat1b rim_of(const cv::Mat1b& inside) {
  cv::Mat1b core;
  cv::erode(inside, core, cv::getStructuringElement(cv::MORPH_CROSS, {3, 3}), {-1, -1}, 1,
            cv::BORDER_CONSTANT, 0);
  return inside & ~core;
}

// The pixels of `rim` in those pieces that have at least `least_area`.
std::vector<cv::Point> on_rim(const Blobs& pieces, float least_area, const cv::Mat1b& rim) {
  cv::Mat1b large(rim.size(), 0);
  for (int i = 0; i < pieces.size(); ++i) {
    if (static_cast<float>(pieces[i].area) >= least_area) pieces.paint(i, large, 255);
  }
  std::vector<cv::Point> pixels;
  cv::findNonZero(large & rim, pixels);
  return pixels;
}

// Orders pixels by their distance from `point`.
auto from(cv::Point2d point) {
  return [point](cv::Point pixel) { return cv::norm(cv::Point2d(pixel) - point); };
}

cv::Point middle_of(std::span<const cv::Point> pixels) {
  const cv::Point2d sum = std::accumulate(pixels.begin(), pixels.end(), cv::Point());
  return std::ranges::min(pixels, {}, from(sum / static_cast<double>(pixels.size())));
}

}  // namespace

std::optional<std::array<cv::Point, 2>> two_openings(const cv::Mat1b& region,
                                                     const cv::Mat1b& inside, float pitch) {
  const Blobs pieces(region, Blobs::Joining::kSides);
  if (pieces.size() == 0) return std::nullopt;
  const auto largest = static_cast<float>(pieces[pieces.largest()].area);
  std::vector<cv::Point> edge = on_rim(pieces, largest, rim_of(inside));
  if (edge.empty()) return std::nullopt;
  // Going outward from one extreme of the edge, the longest jump is from one opening to the other.
  const cv::Point extreme = std::ranges::max(edge, {}, from(edge.front()));
  const auto distance = from(extreme);
  std::ranges::sort(edge, {}, distance);
  std::size_t split = 0;
  double longest = 1.5;  // a diagonal step is no jump
  for (std::size_t i = 1; i < edge.size(); ++i) {
    const double jump = distance(edge[i]) - distance(edge[i - 1]);
    if (jump <= longest) continue;
    longest = jump;
    split = i;
  }
  if (split == 0) return std::nullopt;
  const std::array groups{std::span(edge).first(split), std::span(edge).subspan(split)};
  std::array<cv::Point, 2> middles;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    middles.at(i) = middle_of(groups.at(i));
    const auto away = from(middles.at(i));
    if (away(std::ranges::max(groups.at(i), {}, away)) > kWidestOpening * pitch / 2)
      return std::nullopt;
  }
  std::ranges::sort(middles, {}, [](cv::Point pixel) { return std::pair(pixel.y, pixel.x); });
  return middles;
}

std::optional<std::vector<cv::Point>> ways_in(const cv::Mat1b& region, const cv::Mat1b& inside,
                                              float pitch) {
  constexpr float kLeastCells = 4;    // a smaller piece is a notch in a ragged outer wall
  constexpr double kMostOpen = 0.25;  // of the outline; round scattered obstacles it is mostly open
  const cv::Mat1b rim = rim_of(inside);
  std::vector<cv::Point> ways =
      on_rim(Blobs(region, Blobs::Joining::kSides), kLeastCells * pitch * pitch, rim);
  if (static_cast<double>(ways.size()) > kMostOpen * cv::countNonZero(rim)) return std::nullopt;
  return ways;
}

cv::Mat1b hull_of(const cv::Mat1b& walls) {
  constexpr float kLeastExtent = 0.25F;  // of the greatest; less is a letter or an ornament
  cv::Mat1b inside(walls.size(), 0);
  const Blobs pieces(walls, Blobs::Joining::kCorners);
  if (pieces.size() == 0) return inside;
  const float greatest = std::ranges::max(pieces, {}, &Blob::extent).extent();
  std::vector<int> long_ones;
  for (int i = 0; i < pieces.size(); ++i) {
    if (pieces[i].extent() >= kLeastExtent * greatest) long_ones.push_back(i);
  }
  cv::fillConvexPoly(inside, pieces.hull(long_ones), 255);
  return inside;
}

}  // namespace mazesolve
