#include "search/classic/grid.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "search/classic/lab.hpp"

namespace mazesolve {
namespace {

constexpr int kDearestWall = 65535;  // so that the longest distance fits in 32 bits

// Under `kColorFuzzy` a step within one colour costs this small a part of one unit of difference:
// enough to choose the shortest of equal ways, and too little to be worth crossing a faint line.
constexpr float kStepsPerDifference = 256;

// The tolls for walls that were read from a camera's picture. A gradient's only keeps the path off
// them; that for colour makes it cross as few as it can.
constexpr unsigned kGradientToll = 4;
constexpr unsigned kFuzzyToll = kDearestWall;

// Calls `visit(x, y, move, difference)` for the edges to the east and south of each pixel.
template <class Visit>
void for_each_color_edge(const cv::Mat3b& rgb, Visit visit) {
  std::vector<cv::Vec3f> above(rgb.cols);
  std::vector<cv::Vec3f> row(rgb.cols);
  for (int y = 0; y < rgb.rows; ++y) {
    to_lab({rgb[y], row.size()}, row);
    for (int x = 0; x < rgb.cols; ++x) {
      if (x > 0) visit(x - 1, y, 0, color_difference(row[x - 1], row[x]));
      if (y > 0) visit(x, y - 1, 1, color_difference(above[x], row[x]));
    }
    above.swap(row);
  }
}

void price_gradient(const cv::Mat1b& luma, cv::Mat2w edges) {
  const int last = luma.cols - 1;
  for (int y = 0; y < luma.rows; ++y) {
    const std::uint8_t* row = luma[y];
    const std::uint8_t* below = luma[std::min(y + 1, luma.rows - 1)];
    auto* out = edges.ptr<std::uint16_t>(y);
    for (int x = 0; x < last; ++x) {
      out[2 * x] = 1 + std::abs(row[x] - row[x + 1]);
      out[2 * x + 1] = 1 + std::abs(row[x] - below[x]);
    }
    out[2 * last + 1] = 1 + std::abs(row[last] - below[last]);
  }
}

void price_color(const cv::Mat3b& rgb, cv::Mat2w edges) {
  for_each_color_edge(rgb, [&](int x, int y, int move, float difference) {
    edges(y, x)[move] = static_cast<std::uint16_t>(1 + difference * kStepsPerDifference);
  });
}

void forbid_color(const Terrain& terrain, double tolerance, cv::Mat1b flags) {
  const bool has_marks = !terrain.marks.empty();
  for_each_color_edge(terrain.rgb, [&](int x, int y, int move, float difference) {
    const cv::Point beyond = cv::Point(x, y) + Grid::step_of(move);
    const bool on_mark = has_marks && (terrain.marks(y, x) & terrain.marks(beyond)) != 0;
    const int forbidden = difference < tolerance || on_mark ? 0 : 1;
    flags(beyond) &= ~(forbidden << move);
    flags(y, x) &= ~(forbidden << (move + 2));
  });
}

}  // namespace

Grid::Grid(const Terrain& terrain, const Settings& settings)
    : flags(terrain.size + cv::Size(2, 2), 0), offsets{1, flags.cols, -1, -flags.cols} {
  const int width = terrain.size.width;
  const std::vector<std::uint8_t> none(width);
  for (int y = 0; y < terrain.size.height; ++y) {
    const std::uint8_t* closed = terrain.closed.empty() ? none.data() : terrain.closed[y];
    const std::uint8_t* tolled = terrain.tolled.empty() ? none.data() : terrain.tolled[y];
    std::uint8_t* row = &flags(y + 1, 1);
    for (int x = 0; x < width; ++x) {
      row[x] = (closed[x] == 0 ? kEnterable : 0) | (tolled[x] == 0 ? 0 : kTolled);
    }
  }

  switch (settings.cost) {
    case Cost::kWalls:
      break;
    case Cost::kSoftWalls:
      toll = std::clamp(settings.wall_cost, 1, kDearestWall) - 1;
      break;
    case Cost::kGradient:
      edges = cv::Mat2w(flags.size(), cv::Vec2w());
      price_gradient(terrain.luma, edges(interior()));
      toll = kGradientToll;
      dearest += 255;
      break;
    case Cost::kColorStrict:
      forbid_color(terrain, settings.color_tolerance, flags(interior()));
      walled = true;
      break;
    case Cost::kColorFuzzy:
      edges = cv::Mat2w(flags.size(), cv::Vec2w());
      price_color(terrain.rgb, edges(interior()));
      toll = kFuzzyToll;
      dearest += static_cast<unsigned>(kGreatestDifference * kStepsPerDifference);
      break;
  }
  if (terrain.tolled.empty()) toll = 0;
  dearest += toll;

  for (const auto [first, second] : terrain.links) {
    const auto [a, b] = std::pair(cell(first), cell(second));
    if ((flags.data[a] & kEnterable) == 0 || (flags.data[b] & kEnterable) == 0) continue;
    tunnels.insert({{a, b}, {b, a}});
    longest_step = std::max(longest_step, moves_between(a, b));
  }
  dearest = std::max(dearest, longest_step);
}

}  // namespace mazesolve
