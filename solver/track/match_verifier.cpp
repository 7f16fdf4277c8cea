#include "track/match_verifier.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "track/patch.hpp"
#include "track/tiling.hpp"

namespace mazesolve {
namespace {

constexpr int kSpotCount = 16;        // a hand leaves several
constexpr float kSamplesPerCell = 8;  // at least, so that a wall has floor on both sides
constexpr int kFaintestShare = 5;  // a line fainter than a spot's strongest by this factor is none

struct Energy {
  float on_walls = 0, elsewhere = 0;
};

Energy energy_of(std::span<const std::uint8_t> lines, std::span<const std::uint8_t> walls) {
  int everywhere = 0;
  int on_walls = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    everywhere += lines[i] * lines[i];
    on_walls += lines[i] * lines[i] * walls[i];
  }
  return {static_cast<float>(on_walls), static_cast<float>(everywhere - on_walls)};
}

}  // namespace

MatchVerifier::MatchVerifier(const Reading& reading, const LumaSource& map)
    : light_walls_(reading.polarity != Polarity::kDarkWalls) {
  // A small maze is sampled more finely, so that fingers are too wide to pass for its walls.
  constexpr int kUsable = kSide - 2 * kMostReach;
  const Floor& floor = reading.floor;
  const float covering = std::sqrt(reading.bounds.area() / kSpotCount) / kUsable;
  step_ = std::max(1.F, std::min(std::max(covering, floor.wall_width / kMostReach),
                                 floor.pitch / kSamplesPerCell));
  const int to_floor = cvCeil(floor.wall_width / 2 / step_ + 1);
  reach_ = std::clamp(std::min(to_floor, cvRound(floor.pitch / 2 / step_)), 1, kMostReach);
  for (const cv::Point2f centre : Tiling(reading, kSpotCount, step_ * kUsable).centres) {
    cut(map, spots_.emplace_back(Spot{centre}));
  }
}

MatchVerifier::Samples MatchVerifier::lines_in(Samples luma) const {
  if (light_walls_) {
    for (std::uint8_t& value : luma) value = 255 - value;
  }
  const int diagonal = (3 * reach_ + 2) / 4;  // as far, along each axis
  Samples lines{};
  for (const int offset :
       {reach_, reach_ * kSide, diagonal * (kSide + 1), diagonal * (kSide - 1)}) {
    for (int i = kMostReach * (kSide + 1); i < kSide * kSide - kMostReach * (kSide + 1); ++i) {
      const std::uint8_t floor = std::max(luma[i], std::min(luma[i - offset], luma[i + offset]));
      lines[i] = std::max<std::uint8_t>(lines[i], floor - luma[i]);
    }
  }
  for (int row = kSide; row < kSide * kSide; row += kSide) {
    std::fill_n(&lines[row - kMostReach], 2 * kMostReach, 0);
  }
  return lines;
}

void MatchVerifier::cut(const LumaSource& map, Spot& spot) const {
  Samples luma;
  PatchView(map, Pose{}, spot.centre, step_, kSide).read(luma.data());
  const Samples lines = lines_in(luma);
  const int faintest = std::ranges::max(lines) / kFaintestShare;
  std::ranges::transform(lines, spot.walls.begin(), [&](int line) { return line > faintest; });
  spot.energy = energy_of(lines, spot.walls).on_walls;
}

void MatchVerifier::refresh(const LumaSource& map, cv::Rect area) {
  for (Spot& spot : spots_) {
    if (touches(spot.centre, step_, kSide, area)) cut(map, spot);
  }
}

float MatchVerifier::foreign_lines(const LumaSource& frame, const Pose& pose) const {
  constexpr float kHidden = 0.5F;  // of the walls that the clearest spot still shows
  struct PosedFrame {
    float kept = 0;  ///< the share of its walls' energy
    Energy energy;
  };
  std::vector<PosedFrame> sights;
  float most_kept = 0;
  for (const Spot& spot : spots_) {
    const PatchView view(frame, pose, spot.centre, step_, kSide);
    if (!view.in_frame()) continue;
    Samples luma;
    view.read(luma.data());
    const Energy energy = energy_of(lines_in(luma), spot.walls);
    sights.push_back({std::min(1.F, energy.on_walls / (spot.energy + 1)), energy});
    most_kept = std::max(most_kept, sights.back().kept);
  }
  Energy total;
  for (const auto& [kept, energy] : sights) {
    // Where the walls are mostly gone, any lines belong to what hides them.
    const float weight = kept >= kHidden * most_kept ? 1 : kept / (kHidden * most_kept);
    total.on_walls += weight * energy.on_walls;
    total.elsewhere += weight * energy.elsewhere;
  }
  return total.on_walls > 0 ? total.elsewhere / total.on_walls : HUGE_VALF;
}

}  // namespace mazesolve
