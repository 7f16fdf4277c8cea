#include "read/polarity.hpp"

#include <opencv2/core.hpp>

#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"
#include "read/outline.hpp"

namespace mazesolve {
namespace {

/// The share of `mask` that its largest piece has.
float wholeness(const cv::Mat1b& mask) {
  const Blobs pieces(mask, Blobs::Joining::kSides);
  return pieces.size() == 0 ? 0 : share(pieces[pieces.largest()].area, cv::countNonZero(mask));
}

}  // namespace

bool has_alike_widths(const Floor& floor) {
  constexpr float kAlike = 0.42F;  // pitches of wall
  return floor.wall_width > kAlike * floor.pitch;
}

bool seems_inverted(const Floor& floor, const GivenEnds& given) {
  if (!has_alike_widths(floor)) return false;
  const auto ends_in_walls = [&](float depth) {
    return all_near(floor.walls, *given.start, depth) && all_near(floor.walls, *given.goal, depth);
  };
  if (given.start && given.goal) {
    if (ends_in_walls(floor.wall_width / 4)) return true;
    if (!ends_in_walls(0)) return false;
  }
  constexpr float kWhole = 0.9F;
  constexpr float kInPieces = 0.45F;  // a maze with no way through has two
  return is_large(floor) && wholeness(floor.open) < kInPieces && wholeness(floor.walls) > kWhole;
}

}  // namespace mazesolve
