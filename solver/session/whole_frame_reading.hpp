// Reads a frame as a maze, pixel for pixel.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "find/floor.hpp"

namespace mazesolve {

/// A floor with only `walls`, `pitch` and `wall_width`. The darker of the picture's two levels is
/// wall.
Floor read_bitmap(const cv::Mat1b& luma);

/// The floor within `inside`, less the slivers between it and a ragged outer wall.
cv::Mat1b corridors_of(const Floor& floor, const cv::Mat1b& inside);

enum class MarkColor { kGreen, kRed };

/// Pixels over which a mark's colour fades into the floor's.
inline constexpr int kMarkFringe = 3;

struct ColorMark {
  cv::Mat1b mask;  ///< of the whole picture
  cv::Point middle;
};

/// The picture's mark of that colour. Nothing if the colour is absent, or too widespread for a
/// mark.
std::optional<ColorMark> find_color_mark(const cv::Mat3b& rgb, MarkColor color);

/// Takes the mark out of `floor.walls`. One outside the maze loses its outline too, which may plug
/// an opening; inside, a thin line beside it could as well be a wall.
void rub_out(const ColorMark& mark, Floor& floor);

/// The nearest pixel to `pixel` that is not wall; `pixel` itself if there is none.
cv::Point off_the_walls(const cv::Mat1b& walls, cv::Point pixel);

}  // namespace mazesolve
