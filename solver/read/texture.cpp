#include "read/texture.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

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

/// What a sample of the pixels within the outline says.
struct Census {
  Tally wall_depth, wall_ink;
  Tally floor_depth, floor_ink;
  Tally edge_ink, edge_slope;
  cv::Matx22d directions;  ///< the sum of the outer products of the clearance's slopes

  void add_wall(const SheetInk& sheet, cv::Point pixel, float depth) {
    const auto [x, y] = pixel;
    const cv::Mat1b& ink = sheet.ink;
    wall_depth.add(depth);
    wall_ink.add(ink(pixel));
    if (depth > 1) return;
    const int across = ink(pixel) - std::min({ink(y, x - 1), ink(y, x + 1), ink(pixel)});
    const int down = ink(pixel) - std::min({ink(y - 1, x), ink(y + 1, x), ink(pixel)});
    edge_ink.add(sheet.beside(pixel));
    edge_slope.add(std::sqrt(across * across + down * down));
  }

  void add_floor(const SheetInk& sheet, const Floor& floor, cv::Point pixel) {
    constexpr float kClearOfWalls = 0.3F;  // corridors, beyond which their blur does not reach
    const float room = floor.clearance(pixel);
    floor_depth.add(room);
    const cv::Vec2d slope(room - floor.clearance(pixel.y, pixel.x - 1),
                          room - floor.clearance(pixel.y - 1, pixel.x));
    directions += slope * slope.t();
    if (room > kClearOfWalls * floor.corridor_width() && sheet.colour.cover(pixel) == 0) {
      floor_ink.add(sheet.ink(pixel));
    }
  }
};

Census take_census(const SheetInk& ink, const Floor& floor, cv::Rect bounds) {
  constexpr double kSamples = 12000;  // of the map, which tell a mean to about a hundredth
  constexpr float kDeepest = 3;       // wall widths
  const cv::Rect area = grown(bounds, 1, floor.walls.size());
  const Distances depth = distances_to(~floor.walls(area), cvCeil(kDeepest * floor.wall_width));
  // The stride is not a whole number, so that it does not beat with a grid.
  const double stride = std::floor(floor.walls.size().area() / kSamples) + std::numbers::phi;
  Census census;
  double along = 0;
  for (int y = 1; y < area.height - 1; ++y, along -= area.width - 2) {
    for (; along < area.width - 2; along += stride) {
      const cv::Point within(1 + static_cast<int>(along), y);
      const cv::Point pixel = area.tl() + within;
      if (floor.inside(pixel) == 0 || ink.filled(pixel) != 0) continue;
      if (floor.walls(pixel) != 0) {
        census.add_wall(ink, pixel, depth(within));
      } else {
        census.add_floor(ink, floor, pixel);
      }
    }
  }
  return census;
}

}  // namespace

Texture measure_texture(const SheetInk& ink, const Floor& floor, cv::Rect bounds) {
  const Census census = take_census(ink, floor, bounds);
  const double determinant = std::max(cv::determinant(census.directions), 0.0);
  const float edge = share(census.edge_ink.mean(), census.edge_slope.mean());
  return {.even = uniformity(floor.wall_width, census.wall_depth.mean()),
          .regular = uniformity(floor.corridor_width(), census.floor_depth.mean()),
          .crisp = share(census.wall_ink.mean() - census.floor_ink.mean(),
                         census.wall_ink.spread() + census.floor_ink.spread() + 1),
          .isotropy = share(2 * std::sqrt(determinant), cv::trace(census.directions)),
          .edge_width = std::sqrt(
              std::max(edge * edge - static_cast<float>(ink.smoothing * ink.smoothing), 0.F))};
}

}  // namespace mazesolve
