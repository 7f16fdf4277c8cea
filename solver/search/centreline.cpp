#include "search/centreline.hpp"

#include <algorithm>

#include "search/line_of_sight.hpp"

namespace mazesolve {

void Centreline::spoil(const Floor& floor, cv::Rect area) {
  const cv::Point2f low = area.tl() - cv::Point(1, 1);
  const cv::Point2f high = area.br();
  for (std::size_t i = 1; i < knots_.size(); ++i) {
    const cv::Point2f from = knots_[i - 1].at;
    const cv::Point2f to = knots_[i].at;
    if (std::max(from.x, to.x) >= low.x && std::min(from.x, to.x) <= high.x &&
        std::max(from.y, to.y) >= low.y && std::min(from.y, to.y) <= high.y) {
      // Only part of a long segment is spoiled, so the knots beyond its ends can stay.
      const auto source_beside = [&](cv::Point2f point) {
        const float share =
            (point - from).dot(to - from) / std::max((to - from).dot(to - from), 1.F);
        const int span = knots_[i].source - knots_[i - 1].source;
        return knots_[i - 1].source + cvRound(std::clamp(share, 0.F, 1.F) * span);
      };
      const auto [first, last] =
          std::minmax({source_beside(low), source_beside(high), source_beside({low.x, high.y}),
                       source_beside({high.x, low.y})});
      spoil_pixels(floor, first, last);
    }
  }
}

/// Spoils the segments that depend on that range of `pixels_`.
void Centreline::spoil_pixels(const Floor& floor, int first, int last) {
  constexpr float kInfluence = 1.5F;  // how far along the route a change bends the line, in pitches
  const int influence = cvCeil(kInfluence * floor.pitch) + 1;
  const auto from = std::ranges::lower_bound(knots_, first - influence, {}, &Knot::source);
  for (std::size_t i = std::max<std::ptrdiff_t>(from - knots_.begin() - 1, 0);
       i < spoiled_.size() && knots_[i].source <= last + influence; ++i) {
    spoiled_[i] = 1;
  }
}

/// Spoils the segments where the new chain differs, and renumbers the knots after them.
void Centreline::take_pixels(const Floor& floor, std::span<const cv::Point> pixels) {
  const int size = static_cast<int>(pixels.size());
  const int growth = size - static_cast<int>(pixels_.size());
  const auto first = static_cast<int>(std::ranges::mismatch(pixels_, pixels).in1 - pixels_.begin());
  if (growth == 0 && first == size) return;
  const auto from_end = std::mismatch(pixels_.rbegin(), pixels_.rend() - first, pixels.rbegin(),
                                      pixels.rend() - first);
  const int last = static_cast<int>(pixels_.rend() - from_end.first) - 1;
  if (knots_.size() < 2) {
    knots_.resize(2);
    spoiled_ = {1};
  }
  spoil_pixels(floor, first, last);
  for (Knot& knot : knots_) knot.source += knot.source > last ? growth : 0;
  knots_.front() = {pixels.front(), 0};
  knots_.back() = {pixels.back(), size - 1};
  pixels_.assign(pixels.begin(), pixels.end());
}

/// A new stretch is pinned to a kept knot at either end, which must be in sight of its pixel.
void Centreline::widen_to_pins(const Floor& floor) {
  const auto widen_at = [&](std::size_t knot) {
    if (spoiled_[knot - 1] != spoiled_[knot] &&
        !in_sight(floor.open, knots_[knot].at, pixels_[knots_[knot].source])) {
      spoiled_[knot - 1] = spoiled_[knot] = 1;
    }
  };
  for (std::size_t knot = 1; knot < spoiled_.size(); ++knot) widen_at(knot);
  for (std::size_t knot = spoiled_.size() - 1; knot > 0; --knot) widen_at(knot);
}

void Centreline::follow(const Floor& floor, std::span<const cv::Point> pixels) {
  take_pixels(floor, pixels);
  if (std::ranges::find(spoiled_, 1) == spoiled_.end()) return;
  widen_to_pins(floor);

  std::vector<Knot> knots{knots_.front()};
  knots.reserve(knots_.size());
  for (std::size_t i = 0; i < spoiled_.size(); ++i) {
    if (!spoiled_[i]) {
      knots.push_back(knots_[i + 1]);
    } else if (i + 1 == spoiled_.size() || !spoiled_[i + 1]) {
      const std::vector<Knot> stretch =
          centred_between(floor, pixels_, knots.back(), knots_[i + 1]);
      knots.insert(knots.end(), stretch.begin() + 1, stretch.end());
    }
  }
  knots_ = std::move(knots);
  spoiled_.assign(knots_.size() - 1, 0);
  path_.resize(knots_.size());
  std::ranges::transform(knots_, path_.begin(), &Knot::at);
}

}  // namespace mazesolve
