#include "read/bitmap.hpp"

#include <algorithm>
#include <array>
#include <opencv2/core.hpp>
#include <optional>
#include <vector>

#include "image/geometry.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

constexpr int kSampledLines = 16;   // in each direction, for the picture's levels and widths
constexpr int kLeastContrast = 32;  // levels between wall and floor; less is noise on one of them

/// Calls `visit` with some of the picture's rows and columns, each as a copy in one row.
template <class Visit>
void for_sampled_lines(const cv::Mat1b& picture, Visit visit) {
  std::vector<std::uint8_t> line;
  for (int i = 0; i < kSampledLines; ++i) {
    // Unevenly spaced, so as not to fall in step with the maze.
    const auto place = [i](int length) {
      return (length * i / kSampledLines + i * i % 7) % length;
    };
    picture.row(place(picture.rows)).copyTo(line);
    visit(line);
    picture.col(place(picture.cols)).copyTo(line);
    visit(line);
  }
}

/// Below which a pixel is wall. The picture's two levels are found by Ridler and Calvard's method.
int level_between(const cv::Mat1b& luma) {
  constexpr int kMidGrey = 128;
  // Of the way from dark to light: a thin line that straddles two pixels is only half dark in each.
  constexpr double kWallShare = 0.65;
  constexpr int kRounds = 4;  // it has all but settled by then
  std::array<int, 256> counts{};
  for_sampled_lines(luma, [&](const auto& line) {
    for (const std::uint8_t level : line) ++counts[level];
  });
  const auto mean = [&](int from, int to) {
    double sum = 0;
    double count = 0;
    for (int level = from; level < to; ++level) {
      sum += level * counts.at(level);
      count += counts.at(level);
    }
    return count > 0 ? sum / count : from;
  };
  int level = cvCeil(mean(0, 256));
  for (int round = 0; round < kRounds; ++round)
    level = cvCeil((mean(0, level) + mean(level, 256)) / 2);
  const double dark = mean(0, level);
  const double contrast = mean(level, 256) - dark;
  const bool two_levels = (dark > 0 || counts.front() > 0) && contrast >= kLeastContrast;
  return two_levels ? cvCeil(dark + kWallShare * contrast) : kMidGrey;
}

/// A run across a wall or corridor is shorter than one along it, and there are more of them.
float usual_width(const std::vector<float>& runs, float otherwise) {
  return runs.empty() ? otherwise : quantile(runs, 1.F / 3);
}

}  // namespace

Floor read_bitmap(const cv::Mat1b& luma) {
  constexpr float kRoomsPerSide = 20;  // sizes the path in a picture that has no corridors
  Floor floor;
  floor.walls = luma < level_between(luma);
  std::vector<float> wall_runs;
  std::vector<float> floor_runs;
  for_sampled_lines(floor.walls, [&](const auto& line) {
    for (int i = 1, start = 0; i < std::ssize(line); ++i) {
      if (line[i] == line[i - 1]) continue;
      if (start > 0) (line[start] != 0 ? wall_runs : floor_runs).push_back(i - start);
      start = i;
    }
  });
  const float room =
      std::max(static_cast<float>(std::min(luma.rows, luma.cols)) / kRoomsPerSide, 1.F);
  floor.wall_width = usual_width(wall_runs, 1);
  floor.pitch = floor.wall_width + usual_width(floor_runs, room);
  return floor;
}

cv::Point off_the_walls(const cv::Mat1b& walls, cv::Point pixel) {
  for (int radius = 0; radius < 2 * (walls.cols + walls.rows); radius = 2 * radius + 1) {
    const cv::Rect window = around(pixel, radius, walls.size());
    std::optional<cv::Point> nearest;
    double least = radius * static_cast<double>(radius) + 1;  // beyond that, the window has gaps
    for (int y = window.y; y < window.br().y; ++y) {
      for (int x = window.x; x < window.br().x; ++x) {
        const cv::Point away = cv::Point(x, y) - pixel;
        if (walls(y, x) != 0 || away.ddot(away) >= least) continue;
        least = away.ddot(away);
        nearest = cv::Point(x, y);
      }
    }
    if (nearest) return *nearest;
  }
  return pixel;
}

}  // namespace mazesolve
