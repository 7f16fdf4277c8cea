#include "track/stillness.hpp"

#include <algorithm>
#include <cmath>

#include "track/patch.hpp"

namespace mazesolve {

void Stillness::remember(const LumaSource& frame, const Pose& pose,
                         std::span<const cv::Point2f> places) {
  constexpr std::size_t kProbeCount = 6;  // so that an edit spoils only a few
  constexpr int kLeastContrast = 24;  // grey levels; a blank patch would stay the same as it moved
  const std::size_t stride = places.size() / kProbeCount + 1;
  probes_.clear();
  for (std::size_t i = stride / 2; i < places.size(); ++i) {
    const PatchView view(frame, pose, places[i], 1, kPatchSamples);
    if (!view.in_frame()) continue;
    Probe probe{places[i], {}};
    view.read(probe.luma.data());
    std::uint8_t darkest = 255;
    std::uint8_t lightest = 0;
    for (const std::uint8_t luma : probe.luma) {
      darkest = std::min(darkest, luma);
      lightest = std::max(lightest, luma);
    }
    if (lightest - darkest >= kLeastContrast) probes_.push_back(probe);
    i += stride - 1;
  }
}

bool Stillness::holds(const LumaSource& frame, const Pose& pose) const {
  std::size_t spare = probes_.size() / 3;  // probes that an edit may have touched
  for (const Probe& probe : probes_) {
    std::array<std::uint8_t, kPatchArea> luma;
    PatchView(frame, pose, probe.centre, 1, kPatchSamples).read(luma.data());
    const bool same =
        std::ranges::equal(luma, probe.luma, [](int a, int b) { return std::abs(a - b) <= 1; });
    if (!same && spare-- == 0) return false;
  }
  return !probes_.empty();
}

}  // namespace mazesolve
