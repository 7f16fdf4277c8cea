#include "session/whole_frame_reading.hpp"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "find/morphology.hpp"
#include "find/statistics.hpp"
#include "search/classic/openings.hpp"

namespace mazesolve {
namespace {

constexpr int kSampledLines = 16;   // in each direction, for the picture's levels and widths
constexpr int kLeastContrast = 32;  // levels between wall and floor; less is noise on one of them

// Calls `visit` with some of the picture's rows and columns, each as a copy in one row.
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

// Below which a pixel is wall. The picture's two levels are found by Ridler and Calvard's method.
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

// A run across a wall or corridor is shorter than one along it, and there are more of them.
float usual_width(const std::vector<float>& runs, float otherwise) {
  return runs.empty() ? otherwise : quantile(runs, 1.F / 3);
}

bool has_color(const cv::Vec3b& rgb, MarkColor color) {
  constexpr int kLead = 60;  // levels by which the mark's own channel is above the others
  const int own = color == MarkColor::kRed ? 0 : 1;
  return rgb[own] - std::max(rgb[1 - own], rgb[2]) > kLead;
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

cv::Mat1b corridors_of(const Floor& floor, const cv::Mat1b& inside) {
  constexpr int kBroad = 6;  // pixels: corridors that cannot be taken for slivers
  cv::Mat1b corridors = inside & ~floor.walls;
  if (floor.corridor_width() < kBroad) return corridors;
  cv::Mat1b broad;
  cv::Mat1b core;
  cv::morphologyEx(corridors, broad, cv::MORPH_OPEN, cv::Mat());
  cv::erode(inside, core, cv::Mat());
  return corridors & (broad | core);
}

std::optional<ColorMark> find_color_mark(const cv::Mat3b& rgb, MarkColor color) {
  constexpr int kMarksPerSide = 3;  // anything longer than a third of the frame is no mark
  cv::Mat1b mask(rgb.size());
  std::transform(rgb[0], rgb[0] + rgb.total(), mask[0],
                 [color](const cv::Vec3b& pixel) { return has_color(pixel, color) ? 255 : 0; });
  const cv::Rect box = cv::boundingRect(mask);
  if (box.empty() ||
      std::max(box.width, box.height) * kMarksPerSide > std::max(rgb.cols, rgb.rows)) {
    return std::nullopt;
  }
  return ColorMark{
      mask, box.tl() + off_the_walls(~mask(box), {(box.width - 1) / 2, (box.height - 1) / 2})};
}

void rub_out(const ColorMark& mark, Floor& floor) {
  constexpr float kThickestOutline = 0.5F;  // walls
  const int side = std::min(cvFloor(kThickestOutline * floor.wall_width), kMarkFringe) + 1;
  const cv::Rect area = grown(cv::boundingRect(mark.mask), kMarkFringe + side, floor.walls.size());
  floor.walls(area).setTo(0, mark.mask(area));
  // What a square fits in. With an even side, OpenCV's own opening is displaced by a pixel.
  const cv::Mat1b square(side, side, 1);
  cv::Mat1b thick;
  cv::erode(floor.walls(area), thick, square, {0, 0});
  cv::dilate(thick, thick, square, {side - 1, side - 1});
  cv::Mat1b bare = floor.walls.clone();
  bare(area).setTo(0, local_max(mark.mask(area), kMarkFringe) & ~thick);
  if (hull_of(bare)(mark.middle) == 0) floor.walls = bare;
}

cv::Point off_the_walls(const cv::Mat1b& walls, cv::Point pixel) {
  const cv::Rect all({}, walls.size());
  for (int radius = 0; radius < 2 * (walls.cols + walls.rows); radius = 2 * radius + 1) {
    const cv::Rect window =
        cv::Rect(pixel.x - radius, pixel.y - radius, 2 * radius + 1, 2 * radius + 1) & all;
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
