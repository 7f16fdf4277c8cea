#include "kiosk/board.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace mazesolve::kiosk {
namespace {

/// The one with the longest way among several, as many are dull.
sim::MazeSpec choose_maze(int cells, unsigned seed) {
  constexpr std::array kShapes = {sim::Shape::kSquare, sim::Shape::kCircular,
                                  sim::Shape::kHexagonal};
  constexpr unsigned kChoices = 8;
  const auto nth = [&](unsigned index) {
    return sim::MazeSpec{
        .shape = kShapes[seed % kShapes.size()], .cells = cells, .seed = seed * kChoices + index};
  };
  return std::ranges::max(
      std::views::iota(0U, kChoices) | std::views::transform(nth), {},
      [](const sim::MazeSpec& spec) { return sim::Sheet(spec).doors_on_route().size(); });
}

}  // namespace

sim::Sheet draw_board(int cells, unsigned seed, int side) {
  constexpr float kMargin = 0.07F;
  const sim::MazeSpec spec = choose_maze(cells, seed);
  const cv::Size2f pitches = sim::generate(spec).size;
  const float pitch = side / (std::max(pitches.width, pitches.height) * (1 + 2 * kMargin));
  return sim::Sheet(spec, {.pitch = pitch,
                           .wall_width = 0.14F,
                           .ink = cv::Vec3b(0x4a, 0x2a, 0x1b),
                           .paper = cv::Vec3b(0xf0, 0xfa, 0xff),
                           .margin = kMargin});
}

}  // namespace mazesolve::kiosk
