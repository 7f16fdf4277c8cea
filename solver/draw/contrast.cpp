#include "draw/contrast.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>

#include "image/channels.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

// The core fades in as the change that the line makes falls from the first of these to the second,
// in levels of the channel that changes most.
constexpr float kPlainChange = 56;
constexpr float kFaintChange = 36;

constexpr int kRoom = 64;  // levels that there must be between the background and the core
constexpr float kProbesPerFrame = 48;  // along its height: each costs a read from memory

}  // namespace

void Contrast::place_probes(const Image& frame, std::span<const Segment> segments) {
  const cv::Rect2f area({}, cv::Size2f(cv::Size(frame.width, frame.height)));
  const float reach = area.height / kProbesPerFrame;
  probes_.clear();
  while (!segments.empty()) {
    const Segment& first = segments.front();
    const cv::Point2f middle = (first.from + first.to + cv::Point2f(1, 1)) * 0.5F;
    const auto end =
        std::find_if_not(segments.begin() + 1, segments.end(), [&](const Segment& next) {
          return next.strength == first.strength &&
                 std::abs(next.to.x - middle.x) + std::abs(next.to.y - middle.y) < reach;
        });
    if (area.contains(middle)) {
      const cv::Point pixel(static_cast<int>(middle.x), static_cast<int>(middle.y));
      hwy::Prefetch(address_of(frame.channels[0], pixel.x, pixel.y));
      probes_.push_back({pixel, {segments.begin(), end}});
    }
    segments = {end, segments.end()};
  }
}

void Contrast::examine(const Image& frame, std::span<const Segment> segments, Argb color) {
  place_probes(frame, segments);
  const Samples ink = to_samples(color, frame);
  const int bright = frame.model == ColorModel::kRgb ? 1 : 0;  // the channel most like luma
  cores_.clear();
  float for_white = 0;
  for (const Probe& probe : probes_) {
    const float strength = probe.segments.front().strength;
    const auto under = [&](int i) -> int {
      return *address_of(frame.channels.at(i), probe.pixel.x, probe.pixel.y);
    };
    float change = 0;
    for (int i = 0; i < channel_count(frame) && change < kPlainChange; ++i) {
      change = std::max(change, static_cast<float>(std::abs(under(i) - ink.at(i))) * strength);
    }
    if (change >= kPlainChange) continue;
    const float need = Ramp{kPlainChange, kFaintChange}(change);
    for (const Segment& segment : probe.segments)
      cores_.push_back({segment.from, segment.to, need * strength});
    const int level = under(bright);
    for_white += level < kRoom || (level < ink.at(bright) && level < 255 - kRoom) ? need : -need;
  }
  core_color_ = (color & kBlack) | (for_white > 0 ? ~kBlack : 0);
}

}  // namespace mazesolve
