#include "simulate/weave.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/core.hpp>
#include <optional>
#include <ranges>

namespace mazesolve::sim {
namespace {

constexpr int kSides = 4;

/// A cell's walls: east, south, west and north.
using Sides = std::array<int, kSides>;

int side_toward(cv::Point2f way) {
  if (std::abs(way.x) > std::abs(way.y)) return way.x > 0 ? 0 : 2;
  return way.y > 0 ? 1 : 3;
}

std::vector<Sides> sides_by_cell(const Maze& maze) {
  std::vector<Sides> sides(maze.cells.size());
  for (int index = 0; index < std::ssize(maze.walls); ++index) {
    const Wall& wall = maze.walls[index];
    for (const int cell : {wall.cell, wall.other}) {
      if (cell == kOutside || wall.kind == Wall::Kind::kTunnel) continue;
      sides[cell].at(side_toward(wall.middle() - maze.cells[cell])) = index;
    }
  }
  return sides;
}

/// The walls that lie between `cell` and a cell that is not `reached`, straight toward `side`. With
/// more than one, the way leads under the corridors between them. Empty if there is no such way.
std::vector<int> way_on(const Maze& maze, const std::vector<Sides>& sides,
                        const std::vector<bool>& reached, int cell, int side) {
  constexpr std::size_t kMostBridges = 3;
  const auto wall = [&](int turns) -> const Wall& {
    return maze.walls[sides[cell].at((side + turns) % kSides)];
  };
  std::vector<int> crossed;
  while (crossed.size() <= kMostBridges && wall(0).standing && wall(0).kind == Wall::Kind::kPlain) {
    crossed.push_back(sides[cell].at(side));
    cell = wall(0).beyond(cell);
    if (cell == kOutside) break;
    if (!reached[cell]) return crossed;
    if (wall(1).standing || wall(3).standing) break;
  }
  return {};
}

/// For each cell, whether a tunnel passes under it.
std::vector<bool> find_bridges(const Maze& maze, const std::vector<Sides>& sides) {
  std::vector<bool> bridges(sides.size());
  for (const Wall& tunnel : maze.walls) {
    if (tunnel.kind != Wall::Kind::kTunnel) continue;
    const int side = side_toward(maze.cells[tunnel.other] - maze.cells[tunnel.cell]);
    const auto after = [&](int cell) { return maze.walls[sides[cell].at(side)].beyond(cell); };
    for (int cell = after(tunnel.cell); cell != tunnel.other; cell = after(cell))
      bridges[cell] = true;
  }
  return bridges;
}

/// From `from` to `to` by way of `corner`, or in a curve within that.
Line bend(cv::Point2f from, cv::Point2f corner, cv::Point2f to, bool rounded) {
  constexpr int kSteps = 6;
  if (!rounded) return {from, corner, to};
  Line line;
  for (int step = 0; step <= kSteps; ++step) {
    const cv::Point2d way = heading(kTurn / 4 * step / kSteps);
    line.push_back(corner + (from - corner) * (1 - way.y) + (to - corner) * (1 - way.x));
  }
  return line;
}

/// `line` with points that are at most `step` apart.
Line in_steps(std::span<const cv::Point2f> line, float step) {
  Line points(line.begin(), line.begin() + std::min<std::ptrdiff_t>(1, std::ssize(line)));
  for (const auto [from, to] : line | std::views::pairwise) {
    const int steps = cvCeil(distance(from, to) / step);
    for (int i = 1; i <= steps; ++i) points.push_back(from + (to - from) * i / steps);
  }
  return points;
}

}  // namespace

void carve_weave(Maze& maze, int first, cv::RNG& random) {
  const std::vector<Sides> sides = sides_by_cell(maze);
  std::vector<bool> reached(maze.cells.size());
  reached[first] = true;
  for (std::vector trail{first}; !trail.empty();) {
    const int cell = trail.back();
    std::vector<std::vector<int>> ways;
    for (int side = 0; side < kSides; ++side) {
      if (auto way = way_on(maze, sides, reached, cell, side); !way.empty()) ways.push_back(way);
    }
    if (ways.empty()) {
      trail.pop_back();
      continue;
    }
    const std::vector<int>& way = ways[random.next() % ways.size()];
    int next = cell;
    for (const int wall : way) next = maze.walls[wall].beyond(next);
    if (way.size() == 1) {
      maze.walls[way.front()].standing = false;
    } else {
      for (const int wall : way) maze.walls[wall].kind = Wall::Kind::kPortal;
      maze.walls.push_back({.line = Line(2, (maze.cells[cell] + maze.cells[next]) / 2),
                            .cell = cell,
                            .other = next,
                            .standing = false,
                            .kind = Wall::Kind::kTunnel});
    }
    reached[next] = true;
    trail.push_back(next);
  }
}

std::vector<Line> tube_lines(const Maze& maze, std::span<const float> shares, bool rounded) {
  std::vector<Line> lines;
  const std::vector<Sides> sides = sides_by_cell(maze);
  const std::vector<bool> bridges = find_bridges(maze, sides);
  for (std::size_t cell = 0; cell < sides.size(); ++cell) {
    const cv::Point2f centre = maze.cells[cell];
    const auto wall = [&](int side) -> const Wall& { return maze.walls[sides[cell].at(side)]; };
    const auto arm = [&](int side) { return (wall(side).middle() - centre) * kTubeWidth; };
    // A quarter of the cell at a time: from the line on one side, round to that on the next.
    for (int side = 0; side < kSides; ++side) {
      const int next = (side + 1) % kSides;
      const cv::Point2f corner = centre + arm(side) + arm(next);
      const auto end_on = [&](int near) {
        const Wall& border = wall(near);
        const auto from_corner = [&](cv::Point2f end) { return distance(end, corner); };
        const cv::Point2f post =
            std::ranges::min(border.line.front(), border.line.back(), {}, from_corner);
        const cv::Point2f jamb = border.middle() + (post - border.middle()) * kTubeWidth;
        if (border.kind == Wall::Kind::kPortal && bridges[cell]) {
          lines.push_back({jamb, corner});
        } else if (border.kind != Wall::Kind::kPlain || shares[sides[cell].at(near)] < 1) {
          return jamb;
        }
        return centre + arm(near);
      };
      lines.push_back(bend(end_on(side), corner, end_on(next), rounded));
    }
  }
  return lines;
}

std::vector<Line> above_ground(const Maze& maze, std::span<const cv::Point2f> line, float pitch) {
  if (maze.walls.back().kind != Wall::Kind::kTunnel) return {Line(line.begin(), line.end())};
  constexpr float kAtEnd = 0.4F;  // pitches from the middle of a cell, and short of its walls
  const float half = pitch / 2;
  const Line points = in_steps(line, half / 4);
  std::vector<bool> below(points.size());
  for (const Wall& tunnel : maze.walls) {
    if (tunnel.kind != Wall::Kind::kTunnel) continue;
    const std::array ends{maze.cells[tunnel.cell], maze.cells[tunnel.other]};
    std::array<std::optional<int>, 2> last_at;  // each end, since the line came near the tunnel
    for (int i = 0; i < std::ssize(points); ++i) {
      if (distance(points[i], points[i], ends[0], ends[1]) > half) last_at = {};
      for (const int end : {0, 1}) {
        if (distance(points[i], ends.at(end)) > kAtEnd * pitch) continue;
        if (const std::optional<int> entry = last_at.at(1 - end))
          std::fill(below.begin() + *entry + 1, below.begin() + i, true);
        last_at = {};
        last_at.at(end) = i;
      }
    }
  }
  std::vector<Line> parts(1);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!below[i]) {
      parts.back().push_back(points[i]);
    } else if (!parts.back().empty()) {
      parts.emplace_back();
    }
  }
  return parts;
}

}  // namespace mazesolve::sim
