#include "find/likeness.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "find/morphology.hpp"
#include "find/statistics.hpp"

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

class Tally {
 public:
  void add(double value) {
    ++count_;
    sum_ += value;
    squares_ += value * value;
  }
  [[nodiscard]] float mean() const { return share(sum_, count_); }
  [[nodiscard]] float spread() const {
    return std::sqrt(std::max(share(squares_, count_) - mean() * mean(), 0.F));
  }

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

/// Bands of one `width` have a known mean depth; where widths vary, the wide ones raise it.
float uniformity(float width, float mean_depth) {
  return share(std::max(width / 4 + 0.5, 1.0), mean_depth);
}

}  // namespace

Likeness measure_likeness(const SheetInk& ink, const Walls& walls, const Floor& floor,
                          const Blobs& pieces, const Rim& rim) {
  constexpr double kSamples = 12000;
  const cv::Mat1s& depth = walls.depth.steps;
  const auto clearance = [&](int i) {
    return floor.clearance.steps[0][i] * (1.F / Distances::kStepsPerPixel);
  };
  Tally wall_depth;
  Tally floor_depth;
  Tally wall_ink;
  Tally floor_ink;
  Tally edge_ink;
  Tally edge_slope;
  cv::Matx22d directions;
  // The stride is not a whole number, so that it does not beat with a grid.
  const auto pixels = static_cast<double>(depth.total());
  const double stride = std::floor(pixels / kSamples) + std::numbers::phi;
  for (int sample = 0; sample * stride < pixels; ++sample) {
    const auto i = static_cast<int>(sample * stride);
    if (floor.inside(i) == 0 || ink.filled(i) != 0) continue;
    if (floor.walls(i) != 0) {
      wall_depth.add(depth(i) * (1.F / Distances::kStepsPerPixel));
      wall_ink.add(ink.ink(i));
      if (depth(i) == Distances::kStepsPerPixel && i > depth.cols && i + depth.cols < pixels) {
        const auto rise = [&](int step) {
          return ink.ink(i) - std::min(ink.ink(i - step), ink.ink(i + step));
        };
        edge_ink.add(ink.beside(i));
        edge_slope.add(std::hypot(std::max(rise(1), 0), std::max(rise(depth.cols), 0)));
      }
    } else {
      floor_depth.add(clearance(i));
      if (i > depth.cols) {
        const cv::Vec2d slope(clearance(i) - clearance(i - 1),
                              clearance(i) - clearance(i - depth.cols));
        directions += slope * slope.t();
      }
      if (clearance(i) > 0.3F * floor.corridor_width() && ink.colour.cover(i) == 0)
        floor_ink.add(ink.ink(i));
    }
  }
  const std::array<int, 2> largest = two_largest(pieces);
  const auto closed =
      static_cast<double>(std::count_if(pieces.begin(), pieces.end(), [&](const Blob& piece) {
        return piece.extent() > floor.corridor_width() / 2;
      }));
  const float length = walls.length / floor.pitch;
  const cv::Size2f box = cv::minAreaRect(walls.hull).size;
  const double determinant = std::max(cv::determinant(directions), 0.0);
  return {
      .enclosed = 1 - share(rim.open_length, rim.length),
      .connected = share(largest[0] + largest[1], cv::countNonZero(floor.open)),
      .divided = 1 - share(rim.length - rim.open_length, walls.length),
      .thickness = floor.wall_width / floor.pitch,
      .coherent = walls.coherent,
      .even = uniformity(floor.wall_width, wall_depth.mean()),
      .regular = uniformity(floor.corridor_width(), floor_depth.mean()),
      .crisp =
          share(wall_ink.mean() - floor_ink.mean(), wall_ink.spread() + floor_ink.spread() + 1),
      .ink = ink.wall_ink,
      .isotropy = share(2 * std::sqrt(determinant), cv::trace(directions)),
      .litter = share(walls.scraps, length),
      .closed = share(closed - 1, length),
      .length = length,
      .breadth = std::min(box.width, box.height) / floor.pitch,
      .cells = share(largest[0],
                     floor.pitch * std::max(floor.corridor_width() + 1 - 2 * floor.margin, 1.F)),
      .edge_width = share(edge_ink.mean(), edge_slope.mean())};
}

float Trait::fault() const {
  return std::pow(std::max((value - usual) / (rare - usual), 0.F), 2.F);
}

std::array<Trait, 16> Likeness::traits() const {
  // Any room is full of small scribbles, so what is small in the frame needs more walls.
  const float small = 1 + 3 * ramp(frame_share, 0.06F, 0.005F);
  return {{{"enclosed", enclosed, 0.97F, 0.84F, 1},
           {"1/connected", 1 / std::max(connected, 0.01F), 1.1F, 3.5F, 1},
           {"divided", divided, 0.3F, 0.15F, 0},
           {"thickness", thickness, 0.55F, 0.72F, 1},
           {"coherent", coherent, 0.9F, 0.58F},
           {"even", even, 0.92F, 0.68F},
           {"regular", regular, 0.7F, 0.45F, 0.1F},
           {"crisp", crisp, 2.6F, 1.5F},
           {"ink x crisp", ink * crisp, 90, 50},  // faint ink is fine if it is clean
           {"isotropy", isotropy, 0.85F, 0.65F},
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
