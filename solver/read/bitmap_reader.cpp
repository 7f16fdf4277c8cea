#include "read/bitmap_reader.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/luma.hpp"
#include "image/rgb.hpp"
#include "image/sample.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"
#include "read/bitmap.hpp"
#include "read/bitmap_ends.hpp"
#include "read/bitmap_openings.hpp"
#include "read/outline.hpp"

namespace mazesolve {
namespace {

/// Frame pixels. A coarser maze has room for signs and lettering, which only the network knows.
constexpr float kCoarsestPitch = 6;

/// Judges by the middle of the frame, so that a camera's frames cost next to nothing.
bool has_two_levels(const Image& frame) {
  constexpr int kReach = 48;    // pixels
  constexpr int kRounding = 6;  // grey levels that a change of format may add
  constexpr float kNearlyAll = 0.98F;
  const cv::Size size(frame.width, frame.height);
  const cv::Rect area = around(cv::Point(size / 2), kReach, size);
  cv::Mat1b luma(area.size());
  LumaSource(frame).read(1, area, luma.data, static_cast<std::ptrdiff_t>(luma.step));
  Histogram levels;
  for (const uchar level : luma) levels.add(level);
  const float dark = levels.quantile(0.1F);
  const float light = levels.quantile(0.9F);
  const auto pure = std::count_if(luma.begin(), luma.end(), [&](float level) {
    return std::min(std::abs(level - dark), std::abs(level - light)) <= kRounding;
  });
  return light - dark > 4 * kRounding && share(static_cast<double>(pure), area.area()) > kNearlyAll;
}

/// Its outline is wall, and its floor is in a piece or two, unlike a code's or a grid's.
bool is_maze(const Floor& floor) {
  constexpr float kEnclosed = 0.8F;
  constexpr float kConnected = 0.8F;
  cv::Mat1b core;
  cv::erode(floor.inside, core, cv::Mat(), {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
  const cv::Mat1b rim = floor.inside & ~core;
  return share(cv::countNonZero(rim & floor.walls), cv::countNonZero(rim)) > kEnclosed &&
         hangs_together(floor, kConnected);
}

}  // namespace

std::optional<Reading> read_clean_bitmap(const Image& frame) {
  if (!has_two_levels(frame)) return std::nullopt;
  cv::Mat1b luma;
  shrink_luma(frame, 1, luma);
  Floor bare = read_bitmap(luma);
  constexpr float kFewestCells = 3;
  const auto side = static_cast<float>(std::min(luma.cols, luma.rows));
  if (bare.pitch > kCoarsestPitch || side < kFewestCells * bare.pitch) return std::nullopt;
  cv::Mat3b rgb;
  if (frame.model != ColorModel::kGray) read_rgb(frame, rgb);
  const PixelEnds ends = find_bitmap_ends(bare, rgb, {}).at;

  const int border = cvCeil(2 * bare.pitch) + 2;
  Reading reading;
  Floor& floor = reading.floor = bare;
  cv::copyMakeBorder(bare.walls, floor.walls, border, border, border, border, cv::BORDER_CONSTANT);
  floor.inside = hull_of(floor.walls);
  floor.measure();
  if (!is_maze(floor)) return std::nullopt;
  reading.pose.homography = scaling(1, 1, cv::Point(-border, -border));
  reading.picture = take_picture(frame, reading.pose.homography, floor.walls.size());
  reading.bounds = cv::Rect2f(cv::boundingRect(floor.inside)) - cv::Point2f(0.5F, 0.5F);
  reading.ink_window = cvCeil(2 * floor.pitch) | 1;
  reading.confidence = 1;
  if (ends[0] && ends[1]) {
    reading.start = End{.at = *ends[0] + cv::Point(border, border)};
    reading.goal = End{.at = *ends[1] + cv::Point(border, border)};
  }
  return reading;
}

}  // namespace mazesolve
