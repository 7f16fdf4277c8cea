#include "simulate/training/annexes.hpp"

#include <algorithm>
#include <ranges>

namespace mazesolve::sim {
namespace {

/// Walls of about a pitch each, along `line`.
void add_walls(const Line& line, int cell, int other, Maze& maze) {
  for (const auto& [from, to] : line | std::views::pairwise) {
    const int pieces = cvCeil(distance(from, to) / 1.2F);
    const cv::Point2f piece = (to - from) / std::max(pieces, 1);
    for (int i = 0; i < pieces; ++i)
      maze.walls.push_back({{from + piece * i, from + piece * (i + 1)}, cell, other});
  }
}

}  // namespace

void add_lobe(Layout& layout, cv::Point2f side, Dice& dice) {
  Maze& maze = layout.maze;
  // A wall that has all of the maze behind it.
  std::vector<int> fronts;
  for (int index = 0; index < std::ssize(maze.walls); ++index) {
    const Wall& wall = maze.walls[index];
    if (wall.other != kOutside || length(wall.line) < 0.55F) continue;
    const cv::Point2f out = layout.outward(index);
    const auto is_behind = [&](cv::Point2f cell) { return (cell - wall.middle()).dot(out) < 0.2F; };
    if (out.dot(side) > 0.7F && std::ranges::all_of(maze.cells, is_behind)) fronts.push_back(index);
  }
  if (fronts.empty()) return;
  const int index = dice.among(fronts);
  const Wall mouth = maze.walls[index];
  const cv::Point2f out = layout.outward(index);
  const cv::Point2f along = (mouth.line.back() - mouth.line.front()) / length(mouth.line);
  const cv::Point2f neck = out * (dice.chance(0.5) ? 0.1F : dice.log(0.4, 4));
  const cv::Size2f reach{dice.log(1.1, 4), dice.log(1.1, 3)};  // along the mouth, and out from it
  const cv::Point2f centre = mouth.middle() + neck + out * reach.height;
  const int corners = dice.among({3, 3, 4, 5, 16, 16});

  Line outline{mouth.line.back(), mouth.line.back() + neck};
  Line island;
  for (int corner = 0; corner < corners; ++corner) {
    const cv::Point2f turn = heading(kTurn * corner / corners);
    const cv::Point2f off = along * (reach.width * turn.y) - out * (reach.height * turn.x);
    if (turn.x < 0 || std::abs(reach.width * turn.y) > 0.7F) outline.push_back(centre + off);
    island.push_back(centre + off * 0.3F);
  }
  outline.insert(outline.end(), {mouth.line.front() + neck, mouth.line.front()});
  const auto lobe = static_cast<int>(maze.cells.size());
  maze.cells.push_back(centre);
  maze.walls[index].other = lobe;
  maze.walls[index].standing = false;
  add_walls(outline, lobe, kOutside, maze);
  if (reach.area() > 5 && dice.chance(0.3)) {
    add_walls(island, lobe, lobe, maze);
    maze.cells.back() = centre - out * (0.65F * reach.height);
  }
}

void clear_bays(Layout& layout, Dice& dice) {
  const cv::Rect2f all = padded(extent(layout.maze.cells), 0.5F);
  const auto corners = corners_of(all);
  const int first = dice.whole(0, 1);
  for (const cv::Point2f corner : {corners.at(first), corners.at(first + 2)}) {
    const cv::Point2f inward = centre_of(all) - corner;
    const auto depth = [&](float half) {
      return std::copysign(std::round(dice.real(1.6, 2 + 0.45 * std::abs(half))), half);
    };
    const cv::Rect2f bay(corner, corner + cv::Point2f{depth(inward.x), depth(inward.y)});
    for (Wall& wall : layout.maze.walls) {
      const bool within = padded(bay, -0.25F).contains(wall.middle());
      const bool bounding = padded(bay, 0.25F).contains(wall.middle());
      if (within || (bounding && (wall.other == kOutside || dice.chance(0.3))))
        wall.standing = false;
    }
    layout.bays.push_back(bay);
  }
}

}  // namespace mazesolve::sim
