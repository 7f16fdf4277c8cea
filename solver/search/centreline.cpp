#include "search/centreline.hpp"

#include <algorithm>

#include "search/sight.hpp"

namespace mazesolve {
namespace {

/// How far along the route a change bends the line, in pitches.
constexpr float kInfluence = 1.5F;

bool touches(cv::Point from, cv::Point to, std::span<const cv::Rect> areas) {
  return std::ranges::any_of(areas, [&](const cv::Rect& area) {
    return std::max(from.x, to.x) >= area.x - 1 && std::min(from.x, to.x) <= area.x + area.width &&
           std::max(from.y, to.y) >= area.y - 1 && std::min(from.y, to.y) <= area.y + area.height;
  });
}

}  // namespace

void Centreline::follow(const Floor& floor, std::span<const cv::Point> pixels,
                        std::span<const cv::Rect> edits) {
  // The old line stands before its pixel `head` and after its pixel `tail`.
  const auto old_size = static_cast<int>(pixels_.size());
  const auto new_size = static_cast<int>(pixels.size());
  auto head = static_cast<int>(std::ranges::mismatch(pixels_, pixels).in1 - pixels_.begin());
  int tail = -1;
  if (head != old_size || head != new_size) {
    const auto differs = std::mismatch(pixels_.rbegin(), pixels_.rend() - head, pixels.rbegin(),
                                       pixels.rend() - head);
    tail = static_cast<int>(pixels_.rend() - differs.first) - 1;
    pixels_.assign(pixels.begin(), pixels.end());
  }
  for (std::size_t i = 1; i < knots_.size() && !edits.empty(); ++i) {
    if (!touches(knots_[i - 1].at, knots_[i].at, edits)) continue;
    head = std::min(head, knots_[i - 1].source + 1);
    tail = std::max(tail, knots_[i].source - 1);
  }
  if (head == old_size && old_size == new_size && tail < 0) return;

  std::vector<Knot> before;
  std::vector<Knot> after;
  const int influence = cvCeil(kInfluence * floor.pitch) + 1;
  for (const Knot& knot : knots_) {
    if (knot.source < head - influence) before.push_back(knot);
    if (knot.source > tail + influence)
      after.push_back({knot.at, knot.source + new_size - old_size});
  }
  const auto can_pin = [&](const Knot& knot) {
    return in_sight(floor.open, knot.at, pixels[knot.source]);
  };
  while (!before.empty() && !can_pin(before.back())) before.pop_back();
  after.erase(after.begin(), std::ranges::find_if(after, can_pin));

  knots_.clear();
  if (!pixels.empty()) {
    if (before.empty()) before.push_back({pixels.front(), 0});
    if (after.empty()) after.push_back({pixels.back(), new_size - 1});
    const std::vector<Knot> between = centred_between(floor, pixels, before.back(), after.front());
    knots_.assign(before.begin(), before.end() - 1);
    knots_.insert(knots_.end(), between.begin(), between.end());
    knots_.insert(knots_.end(), after.begin() + 1, after.end());
  }
  path_.resize(knots_.size());
  std::ranges::transform(knots_, path_.begin(), &Knot::at);
}

}  // namespace mazesolve
