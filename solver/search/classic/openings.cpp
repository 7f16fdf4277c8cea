#include "search/classic/openings.hpp"

#include <algorithm>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <span>
#include <vector>

#include "find/blobs.hpp"

namespace mazesolve {
namespace {

constexpr float kWidestOpening = 3;  // pitches

std::vector<cv::Point> edge_of_largest_piece(const cv::Mat1b& region, const cv::Mat1b& inside) {
  const Blobs blobs(region, Blobs::Joining::kSides);
  if (blobs.size() == 0) return {};
  cv::Mat1b largest(region.size(), 0);
  blobs.paint(std::ranges::max_element(blobs, {}, &Blob::area) - blobs.begin(), largest, 255);
  cv::Mat1b core;
  cv::erode(inside, core, cv::getStructuringElement(cv::MORPH_CROSS, {3, 3}), {-1, -1}, 1,
            cv::BORDER_CONSTANT, 0);
  std::vector<cv::Point> edge;
  cv::findNonZero(largest & ~core, edge);
  return edge;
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
  std::vector<cv::Point> edge = edge_of_largest_piece(region, inside);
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

cv::Mat1b hull_of(const cv::Mat1b& walls) {
  std::vector<cv::Point> extremes;
  for (int y = 0; y < walls.rows; ++y) {
    const std::span row(walls[y], walls.cols);
    const auto first = std::ranges::find(row, 255);
    if (first == row.end()) continue;
    extremes.emplace_back(first - row.begin(), y);
    extremes.emplace_back(row.rend() - std::find(row.rbegin(), row.rend(), 255) - 1, y);
  }
  cv::Mat1b inside(walls.size(), 0);
  if (extremes.empty()) return inside;
  std::vector<cv::Point> hull;
  cv::convexHull(extremes, hull);
  cv::fillConvexPoly(inside, hull, 255);
  return inside;
}

}  // namespace mazesolve
