#include "read/likeness.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "image/imgproc.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

std::array<int, 2> two_largest(const Blobs& pieces) {
  std::array<int, 2> largest{};
  for (const Blob& piece : pieces) {
    largest[1] = std::max(largest[1], std::min(largest[0], piece.area));
    largest[0] = std::max(largest[0], piece.area);
  }
  return largest;
}

}  // namespace

Likeness measure_likeness(const SheetInk& ink, const Walls& walls, const Floor& floor,
                          const Blobs& pieces, const Rim& rim) {
  const std::array<int, 2> largest = two_largest(pieces);
  const auto closed =
      static_cast<double>(std::count_if(pieces.begin(), pieces.end(), [&](const Blob& piece) {
        return piece.extent() > floor.corridor_width() / 2;
      }));
  const float length = walls.length / floor.pitch;
  const cv::Size2f box = cv::minAreaRect(walls.hull).size;
  return {
      .enclosed = 1 - share(rim.open_length, rim.length),
      .connected = share(largest[0] + largest[1], cv::countNonZero(floor.open)),
      .divided = 1 - share(rim.length - rim.open_length, walls.length),
      .thickness = floor.wall_width / floor.pitch,
      .coherent = walls.coherent,
      .ink = ink.wall_ink,
      .litter = share(walls.scraps, length),
      .closed = share(closed - 1, length),
      .length = length,
      .breadth = std::min(box.width, box.height) / floor.pitch,
      .cells = share(largest[0],
                     floor.pitch * std::max(floor.corridor_width() + 1 - 2 * floor.margin, 1.F)),
      .texture = walls.texture};
}

float Trait::fault() const {
  return std::pow(std::max((value - usual) / (rare - usual), 0.F), 2.F);
}

std::array<Trait, 16> Likeness::traits() const {
  // Any room is full of small scribbles, so what is small in the frame needs more walls.
  constexpr Ramp kSmall{0.06F, 0.005F};  // of the frame
  constexpr float kMoreWalls = 4;        // times as many
  const float small = std::lerp(1.F, kMoreWalls, kSmall(frame_share));
  return {{{"enclosed", enclosed, 0.97F, 0.84F, 1},
           {"1/connected", 1 / std::max(connected, 0.01F), 1.1F, 3.5F, 1},
           {"divided", divided, 0.3F, 0.15F, 0},
           {"thickness", thickness, 0.55F, 0.72F, 1},
           {"coherent", coherent, 0.9F, 0.58F},
           {"even", texture.even, 0.92F, 0.68F},
           {"regular", texture.regular, 0.7F, 0.45F, 0.1F},
           {"crisp", texture.crisp, 2.6F, 1.5F},
           {"ink x crisp", ink * texture.crisp, 90, 50},  // faint ink is fine if it is clean
           {"isotropy", texture.isotropy, 0.85F, 0.65F},
           {"litter", litter, 0.25F, 1},
           {"closed", closed, 0.08F, 0.22F},
           {"length", length, 27 * small, 17 * small, 0},
           {"breadth", breadth, 4.5F, 3, 0},
           {"cells", cells, 16, 8, 0},
           {"openings", std::min(openings, 8.F), 3, 8}}};
}

float Likeness::confidence(bool vouched) const {
  float faults = 0;
  for (const Trait& trait : traits()) faults += trait.fault() * (vouched ? trait.vouched : 1);
  return std::exp(-faults);
}

}  // namespace mazesolve
