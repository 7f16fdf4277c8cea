#include "track/corner.hpp"

#include <array>
#include <cmath>

#include "track/filters.hpp"

namespace mazesolve {

Corner best_corner(const Window<std::uint8_t>& luma, int side) {
  constexpr int kTile = kCornerSpacing;
  constexpr int kInset = kCutSide / 2 - kTile;  // of a patch's middle 2 x 2 tiles
  constexpr int kMostTiles = kMaxReachSide / kTile;
  constexpr float kEdgeWorth = 0.05F;  // a straight wall is better than nothing
  const int tiles = (side - 2 * kInset) / kTile;
  std::array<std::array<cv::Vec3i, kMostTiles>, kMostTiles> tensors{};
  for (int row = 0; row < tiles; ++row) {
    std::array<std::array<int, kMaxReachSide>, 3> sums{};
    for (int y = row * kTile; y < (row + 1) * kTile; ++y) {
      const std::uint8_t* line = &luma[(y + kInset) * side + kInset];
      for (int x = 0; x < tiles * kTile; ++x) {
        const auto across = static_cast<std::int16_t>(line[x + 1] - line[x - 1]);
        const auto down = static_cast<std::int16_t>(line[x + side] - line[x - side]);
        sums[0][x] += across * across;
        sums[1][x] += across * down;
        sums[2][x] += down * down;
      }
    }
    for (int x = 0; x < tiles * kTile; ++x) {
      tensors[row][x / kTile] += cv::Vec3i(sums[0][x], sums[1][x], sums[2][x]);
    }
  }
  Corner best;
  for (int y = 0; y + 1 < tiles; ++y) {
    for (int x = 0; x + 1 < tiles; ++x) {
      const cv::Vec3f sum =
          tensors[y][x] + tensors[y][x + 1] + tensors[y + 1][x] + tensors[y + 1][x + 1];
      const float mean = (sum[0] + sum[2]) / 2;
      const float spread = std::sqrt((sum[0] - mean) * (sum[0] - mean) + sum[1] * sum[1]);
      const float strength = mean - spread + kEdgeWorth * (mean + spread);
      if (strength > best.strength) best = {cv::Point(x, y) * kTile, strength};
    }
  }
  return best;
}

}  // namespace mazesolve
