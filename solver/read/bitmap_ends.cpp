#include "read/bitmap_ends.hpp"

#include <algorithm>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/morphology.hpp"
#include "read/bitmap.hpp"
#include "read/bitmap_openings.hpp"

namespace mazesolve {
namespace {

enum class MarkColor { kGreen, kRed };

/// Pixels over which a mark's colour fades into the floor's.
constexpr int kMarkFringe = 3;

struct ColorMark {
  cv::Mat1b mask;  ///< of the whole picture
  cv::Point middle;
};

bool has_color(const cv::Vec3b& rgb, MarkColor color) {
  constexpr int kLead = 60;  // levels by which the mark's own channel is above the others
  const int own = color == MarkColor::kRed ? 0 : 1;
  return rgb[own] - std::max(rgb[1 - own], rgb[2]) > kLead;
}

/// The picture's mark of that colour. Nothing if the colour is absent, or too widespread for a
/// mark.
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

/// Takes the mark out of `floor.walls`. One outside the maze loses its outline too, which may plug
/// an opening; inside, a thin line beside it could as well be a wall.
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

/// Marks stand in for the ends that are missing, and are no walls.
void add_marks(const cv::Mat3b& rgb, Floor& floor, BitmapEnds& found) {
  constexpr std::array kColors{MarkColor::kGreen, MarkColor::kRed};
  for (std::size_t i = 0; i < kColors.size(); ++i) {
    const std::optional<ColorMark> mark = find_color_mark(rgb, kColors.at(i));
    if (!mark) continue;
    rub_out(*mark, floor);
    if (found.at.at(i)) continue;
    found.at.at(i) = mark->middle;
    found.marks = either(found.marks, local_max(mark->mask, kMarkFringe));
  }
  if (!found.marks.empty()) found.marks &= ~floor.walls;
}

/// The floor within `inside`, less the slivers between it and a ragged outer wall.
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

/// No path goes round the outside of a walled maze. A mark that is outside stands for the opening
/// beside it, and a given end is joined to that. With no outer wall, or with ends outside and none
/// of them beside an opening, the picture is taken for a map.
void keep_inside(const Floor& floor, const PixelEnds& given, BitmapEnds& found) {
  constexpr float kReach = 6;  // pitches from the middle of an arrow to the opening it points at
  const cv::Mat1b inside = hull_of(floor.walls);
  const auto ways = ways_in(corridors_of(floor, inside), inside, floor.pitch);
  if (!ways) return;
  cv::Mat1b outside = ~inside;
  int led_in = 0;
  int left_out = 0;
  for (std::size_t i = 0; i < given.size(); ++i) {
    std::optional<cv::Point>& end = found.at.at(i);
    if (!end || inside(*end) != 0) continue;
    const auto away = [&](cv::Point way) { return distance(way, *end); };
    const auto nearest = std::ranges::min_element(*ways, {}, away);
    if (nearest == ways->end() || away(*nearest) > kReach * floor.pitch) {
      if (given.at(i)) return;
      ++left_out;
      continue;
    }
    ++led_in;
    if (!given.at(i)) end = *nearest;
    if (given.at(i)) cv::circle(outside, *end, cvCeil(away(*nearest) + floor.pitch), 0, cv::FILLED);
  }
  if (led_in > 0 || left_out == 0) found.outside = outside;
}

/// Openings stand in for the ends that are missing, and then no path may go round the outside.
void add_openings(const Floor& floor, BitmapEnds& found) {
  auto& [start, goal] = found.at;
  const cv::Mat1b inside = hull_of(floor.walls);
  const auto openings = two_openings(corridors_of(floor, inside), inside, floor.pitch);
  if (!openings) return;
  const std::optional<cv::Point> known = start ? start : goal;
  if (known) {
    (start ? goal : start) =
        std::ranges::max(*openings, {}, [&](cv::Point at) { return cv::norm(at - *known); });
  } else {
    found.at = {openings->front(), openings->back()};
  }
  if (!known || inside(*known) != 0) found.outside = ~inside;
}

}  // namespace

bool needs_colour(const Floor& floor, const PixelEnds& given) {
  return std::ranges::any_of(given,
                             [&](const auto& end) { return !end || floor.walls(*end) != 0; });
}

BitmapEnds find_bitmap_ends(Floor& floor, const cv::Mat3b& rgb, const PixelEnds& given) {
  BitmapEnds found{.at = given, .marks = {}, .outside = {}};
  if (!rgb.empty()) add_marks(rgb, floor, found);
  if (!found.at[0] || !found.at[1]) {
    add_openings(floor, found);
  } else {
    keep_inside(floor, given, found);
  }
  return found;
}

}  // namespace mazesolve
