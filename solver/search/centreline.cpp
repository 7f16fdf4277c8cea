#include "search/centreline.hpp"

#include "search/sight.hpp"

namespace mazesolve {

void Centreline::spoil(cv::Rect area) {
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
      spoiled_.include(first, last);
    }
  }
}

void Centreline::follow(const Floor& floor, std::span<const cv::Point> pixels) {
  const int growth = static_cast<int>(pixels.size()) - static_cast<int>(pixels_.size());
  const auto same = static_cast<int>(std::ranges::mismatch(pixels_, pixels).in1 - pixels_.begin());
  if (growth != 0 || same != static_cast<int>(pixels.size())) {
    const auto from_end = std::mismatch(pixels_.rbegin(), pixels_.rend() - same, pixels.rbegin(),
                                        pixels.rend() - same);
    spoiled_.include(same, static_cast<int>(pixels_.rend() - from_end.first) - 1);
    pixels_.assign(pixels.begin(), pixels.end());
  }
  if (spoiled_.first == Spoiled{}.first) return;
  redo(floor, growth);
  spoiled_ = {};
  path_.resize(knots_.size());
  std::ranges::transform(knots_, path_.begin(), &Knot::at);
}

/// Replaces the knots of the spoiled stretch, which has become `growth` pixels longer.
void Centreline::redo(const Floor& floor, int growth) {
  constexpr float kInfluence = 1.5F;  // how far along the route a change bends the line, in pitches
  const int influence = cvCeil(kInfluence * floor.pitch) + 1;
  auto from = std::ranges::lower_bound(knots_, spoiled_.first - influence, {}, &Knot::source);
  auto to = std::ranges::upper_bound(knots_, spoiled_.last + influence, {}, &Knot::source);
  for (auto knot = to; knot != knots_.end(); ++knot) knot->source += growth;

  // The new stretch is pinned to a kept knot at either end, or else to the route's own end.
  const auto can_pin = [&](const Knot& knot) {
    return in_sight(floor.open, knot.at, pixels_[knot.source]);
  };
  while (from != knots_.begin() && !can_pin(from[-1])) --from;
  to = std::find_if(to, knots_.end(), can_pin);
  const Knot first = from == knots_.begin() ? Knot{pixels_.front(), 0} : *--from;
  const Knot last =
      to == knots_.end() ? Knot{pixels_.back(), static_cast<int>(pixels_.size()) - 1} : *to++;
  const std::vector<Knot> between = centred_between(floor, pixels_, first, last);
  knots_.insert(knots_.erase(from, to), between.begin(), between.end());
}

}  // namespace mazesolve
