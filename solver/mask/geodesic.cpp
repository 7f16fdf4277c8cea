#include "mask/geodesic.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "mask/morphology.hpp"

namespace mazesolve {

std::optional<cv::Point> nearest_set(const cv::Mat1b& mask, cv::Point point, int reach) {
  const cv::Rect window = around(point, reach, mask.size());
  std::vector<cv::Point> near;
  if (!window.empty()) cv::findNonZero(mask(window), near);
  if (near.empty()) return std::nullopt;
  const auto away = [&](cv::Point pixel) { return distance(pixel + window.tl(), point); };
  return window.tl() + std::ranges::min(near, {}, away);
}

cv::Point find_blockage(const cv::Mat1b& wide, const cv::Mat1b& narrow,
                        const std::array<cv::Point, 2>& ends, int play,
                        std::span<const Link> wide_links, std::span<const Link> narrow_links) {
  constexpr double kDetour = 0.15;  // of the way so far, which narrower corridors may add to it
  const std::optional<cv::Point> start = nearest_set(wide & narrow, ends[0], play);
  const std::optional<cv::Point> goal = nearest_set(wide, ends[1], play);
  if (!start || !goal) return start ? ends[1] : ends[0];
  cv::Mat1i left(wide.size(), static_cast<int>(wide.total()));
  int steps = 0;
  spread(
      wide, *goal,
      [&](std::span<const cv::Point> wave) {
        for (const cv::Point pixel : wave) left(pixel) = steps;
        ++steps;
        return true;
      },
      wide_links);
  cv::Point furthest = *start;
  steps = 0;
  spread(
      narrow, *start,
      [&](std::span<const cv::Point> wave) {
        for (const cv::Point pixel : wave) {
          const bool on_the_way = (1 - kDetour) * steps + left(pixel) <= left(*start) + play;
          if (on_the_way && left(pixel) < left(furthest)) furthest = pixel;
        }
        ++steps;
        return true;
      },
      narrow_links);
  return furthest;
}

}  // namespace mazesolve
