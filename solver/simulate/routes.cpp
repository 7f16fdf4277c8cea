// The true routes of a sheet.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <queue>

#include "simulate/sheet.hpp"
#include "simulate/weave.hpp"

namespace mazesolve::sim {
namespace {

constexpr float kNoWay = std::numeric_limits<float>::infinity();
constexpr int kNoDoor = -1;

bool comes_within(std::span<const cv::Point2f> line, cv::Point2f a, cv::Point2f b, float reach) {
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (distance(line[i - 1], line[i], a, b) < reach) return true;
  }
  return false;
}

/// From the middle of one cell, through the wall's, to the other's.
std::array<cv::Point2f, 3> passage(const Maze& maze, const Wall& wall) {
  return {maze.cells[wall.cell], wall.middle(), maze.cells[wall.other]};
}

/// The nearest cell whose middle can be seen from `point`, or else the nearest.
int cell_at(const Sheet& sheet, cv::Point2f point) {
  constexpr std::ptrdiff_t kCandidates = 4;  // only in a circle is it not always the very nearest
  const Line& cells = sheet.maze().cells;
  std::vector<int> order(cells.size());
  std::iota(order.begin(), order.end(), 0);
  const auto last = order.begin() + std::min(kCandidates, std::ssize(order));
  std::partial_sort(order.begin(), last, order.end(), [&](int a, int b) {
    return distance(cells[a], point) < distance(cells[b], point);
  });
  const auto seen = std::find_if(order.begin(), last,
                                 [&](int cell) { return !sheet.blocks(Line{point, cells[cell]}); });
  return seen == last ? order.front() : *seen;
}

/// The shortest ways from one cell to all others.
struct Ways {
  std::vector<float> cost;
  std::vector<int> door;  ///< by which each cell is entered

  /// `closed` is a door to treat as a wall.
  Ways(const Sheet& sheet, int source, int closed = kNoDoor)
      : cost(sheet.maze().cells.size(), kNoWay), door(cost.size(), kNoDoor) {
    const Maze& maze = sheet.maze();
    const auto walls_of = maze.inner_walls_by_cell();
    using Entry = std::pair<float, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    cost[source] = 0;
    frontier.emplace(0, source);
    while (!frontier.empty()) {
      const auto [reached, cell] = frontier.top();
      frontier.pop();
      for (const int index : walls_of[cell]) {
        const Wall& wall = maze.walls[index];
        if (wall.standing || index == closed) continue;
        const auto line = passage(maze, wall);
        const int next = wall.beyond(cell);
        const float total = reached + length(line);
        const auto bars = [&line](const Stroke& barrier) {
          return comes_within(line, barrier.from, barrier.to, barrier.width / 2);
        };
        if (total >= cost[next] || std::ranges::any_of(sheet.added(), bars)) continue;
        cost[next] = total;
        door[next] = index;
        frontier.emplace(total, next);
      }
    }
  }

  /// The doors from `cell` back to the source.
  [[nodiscard]] std::vector<int> doors_from(const Maze& maze, int cell) const {
    std::vector<int> doors;
    for (; door[cell] != kNoDoor; cell = maze.walls[door[cell]].beyond(cell)) {
      doors.push_back(door[cell]);
    }
    return doors;
  }
};

}  // namespace

bool Sheet::blocks(std::span<const cv::Point2f> line) const {
  return std::ranges::any_of(above_ground(maze_, line, pitch()),
                             [this](const Line& part) { return blocks_on_one_level(part); });
}

bool Sheet::blocks_on_one_level(std::span<const cv::Point2f> line) const {
  constexpr std::size_t kStretch = 32;  // points for which the walls nearby are picked together
  const float graze = wall_width() / 4;
  const cv::Point2f reach(3 * pitch(), 3 * pitch());  // no wall is longer
  for (std::size_t first = 0; first + 1 < line.size(); first += kStretch) {
    const auto stretch = line.subspan(first, std::min(kStretch + 1, line.size() - first));
    const cv::Rect2f box = extent(stretch);
    const cv::Rect2f nearby(box.tl() - reach, box.br() + reach);
    for (const Wall& wall : maze_.walls) {
      if (!wall.standing || !nearby.contains(wall.line.front())) continue;
      for (std::size_t i = 1; i < wall.line.size(); ++i) {
        if (comes_within(stretch, wall.line[i - 1], wall.line[i], graze)) return true;
      }
    }
  }
  return std::ranges::any_of(added_, [&](const Stroke& barrier) {
    const float core = std::max(barrier.width / 2 - graze, barrier.width / 4);
    return comes_within(line, barrier.from, barrier.to, core);
  });
}

Line Sheet::route(cv::Point2f from, cv::Point2f to) const {
  const Ways ways(*this, cell_at(*this, to));
  int cell = cell_at(*this, from);
  if (std::isinf(ways.cost[cell])) return {};
  Line line{from, maze_.cells[cell]};
  for (const int door : ways.doors_from(maze_, cell)) {
    cell = maze_.walls[door].beyond(cell);
    line.insert(line.end(), {maze_.walls[door].middle(), maze_.cells[cell]});
  }
  line.push_back(to);
  line.erase(std::unique(line.begin(), line.end()), line.end());
  return line;
}

std::vector<int> Sheet::doors_on_route() const {
  std::vector<int> doors =
      Ways(*this, cell_at(*this, goal())).doors_from(maze_, cell_at(*this, start()));
  std::erase_if(doors, [this](int door) { return maze_.walls[door].kind == Wall::Kind::kTunnel; });
  return doors;
}

std::optional<int> Sheet::door_with_detour() const {
  constexpr std::size_t kMostTries = 32;  // each is a search of the whole maze
  const int first = cell_at(*this, start());
  const int last = cell_at(*this, goal());
  const std::vector<int> doors = doors_on_route();
  std::optional<int> best;
  float longest = 0;
  // The doors next to the ends are left alone, since a mark may touch them.
  for (std::size_t i = 1; i + 1 < doors.size(); i += 1 + doors.size() / kMostTries) {
    const float cost = Ways(*this, last, doors[i]).cost[first];
    if (std::isinf(cost) || cost < longest + wall_width()) continue;
    longest = cost;
    best = doors[i];
  }
  return best;
}

std::optional<int> Sheet::wall_with_shortcut() const {
  const int last = cell_at(*this, goal());
  const Ways out(*this, cell_at(*this, start()));
  const Ways back(*this, last);
  std::optional<int> best;
  float shortest = out.cost[last];
  for (int index = 0; index < std::ssize(maze_.walls); ++index) {
    const Wall& wall = maze_.walls[index];
    if (!wall.standing || wall.other == kOutside || wall.kind == Wall::Kind::kPortal) continue;
    const float cost =
        length(passage(maze_, wall)) + std::min(out.cost[wall.cell] + back.cost[wall.other],
                                                out.cost[wall.other] + back.cost[wall.cell]);
    if (cost + wall_width() >= shortest) continue;
    shortest = cost;
    best = index;
  }
  return best;
}

}  // namespace mazesolve::sim
