#include "simulate/maze.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <queue>
#include <stdexcept>
#include <string>

#include "simulate/random.hpp"
#include "simulate/tiling.hpp"
#include "simulate/weave.hpp"

namespace mazesolve::sim {
namespace {

constexpr std::uint8_t kFloor = 255;

int pick(const std::vector<int>& items, cv::RNG& random) {
  return items[random.next() % items.size()];
}

cv::Point2f mean(const Line& points) {
  return std::accumulate(points.begin(), points.end(), cv::Point2f()) /
         static_cast<float>(points.size());
}

Tiling tile(const MazeSpec& spec) {
  switch (spec.shape) {
    case Shape::kCircular:
      return circular_tiling(spec.cells);
    case Shape::kHexagonal:
      return hexagonal_tiling(spec.cells);
    case Shape::kTriangular:
      return triangular_tiling(spec.cells);
    default:
      return square_tiling(cv::Mat1b(spec.cells, spec.cells, kFloor));
  }
}

/// The cells of a room in the middle.
std::vector<int> chamber(const Line& cells, int across) {
  constexpr float kRadius = 1.45F;   // pitches: 2x2 or 3x3 square cells, or a circle's centre cell
  constexpr float kLargest = 0.22F;  // of the maze's width, so that a small one keeps its corridors
  const float radius = std::min(kRadius, kLargest * static_cast<float>(across));
  const cv::Point2f centre = mean(cells);
  std::vector<int> room;
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    if (distance(cells[cell], centre) < radius) room.push_back(cell);
  }
  return room;
}

/// Puts the ends on opposite sides of the rim, or the goal in `room`.
void place_ends(Maze& maze, const std::vector<int>& rim, const std::vector<int>& room,
                cv::RNG& random) {
  const auto end_at = [&maze](int index) {
    Wall& wall = maze.walls[index];
    if (maze.ends == Ends::kMarks || maze.ends == Ends::kNone) return maze.cells[wall.cell];
    wall.standing = false;
    return wall.middle();
  };
  const std::size_t first = random.next() % (rim.size() / 4);
  maze.start = end_at(rim[first]);
  if (maze.ends == Ends::kChamber) {
    Line centres;
    for (const int cell : room) centres.push_back(maze.cells[cell]);
    maze.goal = mean(centres);
  } else {
    maze.goal = end_at(rim[first + rim.size() / 2]);
  }
}

/// A growth may die young, so this is the largest of several, in a frame of wall.
cv::Mat1b percolation_floor(const MazeSpec& spec, cv::RNG& random) {
  constexpr int kTries = 8;
  const int side = spec.cells - 2;
  cv::Mat1b floor;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    const cv::Mat1b grown =
        percolate({side, side}, {side / 2, side / 2}, random.next(), spec.percolation);
    if (floor.empty() || cv::countNonZero(grown) > cv::countNonZero(floor)) floor = grown;
  }
  cv::Mat1b framed;
  cv::copyMakeBorder(floor, framed, 1, 1, 1, 1, cv::BORDER_CONSTANT);
  return framed;
}

Maze percolation_maze(const MazeSpec& spec, cv::RNG& random) {
  const cv::Mat1b floor = percolation_floor(spec, random);
  Tiling tiling = square_tiling(floor);
  const auto side = static_cast<float>(spec.cells);
  Maze maze;
  maze.size = {side, side};
  maze.outline = {{0, 0}, {side, 0}, {side, side}, {0, side}};
  maze.cells = std::move(tiling.cells);
  maze.walls = std::move(tiling.walls);
  open_loops(maze, 1, random);
  for (auto pixel = floor.begin(); pixel != floor.end(); ++pixel) {
    if (*pixel == 0) maze.blocks.push_back(cv::Point2f(pixel.pos()) + cv::Point2f(0.5F, 0.5F));
  }
  maze.ends = spec.ends == Ends::kNone ? Ends::kNone : Ends::kMarks;
  maze.start = maze.cells.front();
  maze.goal = maze.cells.back();
  return maze;
}

}  // namespace

cv::Point2f Wall::middle() const {
  return (line[(line.size() - 1) / 2] + line[line.size() / 2]) / 2;
}

std::vector<std::vector<int>> Maze::inner_walls_by_cell() const {
  std::vector<std::vector<int>> walls_of(cells.size());
  for (int index = 0; index < std::ssize(walls); ++index) {
    if (walls[index].other == kOutside) continue;
    walls_of[walls[index].cell].push_back(index);
    walls_of[walls[index].other].push_back(index);
  }
  return walls_of;
}

void carve(Maze& maze, std::vector<int> trail, cv::RNG& random, Carving carving) {
  std::vector<bool> reached(maze.cells.size());
  for (const int cell : trail) reached[cell] = true;
  const auto walls_of = maze.inner_walls_by_cell();
  for (Wall& wall : maze.walls) {
    if (wall.other != kOutside && reached[wall.cell] && reached[wall.other]) wall.standing = false;
  }
  const auto happens = [&](double chance) { return chance > 0 && random.uniform(0., 1.) < chance; };
  std::vector<int> choices;
  cv::Point2f course;
  while (!trail.empty()) {
    if (happens(carving.branching)) std::swap(trail.back(), trail[random.next() % trail.size()]);
    const int cell = trail.back();
    choices.clear();
    for (const int wall : walls_of[cell]) {
      if (!reached[maze.walls[wall].beyond(cell)]) choices.push_back(wall);
    }
    if (choices.empty()) {
      trail.pop_back();
      continue;
    }
    const auto step = [&](int wall) {
      return maze.cells[maze.walls[wall].beyond(cell)] - maze.cells[cell];
    };
    const auto onward = [&](int wall) { return step(wall).dot(course) / length(step(wall)); };
    const int door = happens(carving.straightness) ? std::ranges::max(choices, {}, onward)
                                                   : pick(choices, random);
    course = step(door);
    maze.walls[door].standing = false;
    trail.push_back(maze.walls[door].beyond(cell));
    reached[trail.back()] = true;
  }
}

void open_loops(Maze& maze, double share, cv::RNG& random) {
  for (Wall& wall : maze.walls) {
    if (wall.other == kOutside || wall.kind == Wall::Kind::kPortal) continue;
    if (random.uniform(0.0, 1.0) < share) wall.standing = false;
  }
}

Maze generate(const MazeSpec& spec) {
  if (spec.cells < kMinCells || spec.cells > kMaxCells) {
    throw std::invalid_argument("a maze has " + std::to_string(kMinCells) + " to " +
                                std::to_string(kMaxCells) + " cells across");
  }
  cv::RNG random = seeded(spec.seed);
  if (spec.shape == Shape::kPercolation) return percolation_maze(spec, random);

  Tiling tiling = tile(spec);
  Maze maze;
  maze.cells = std::move(tiling.cells);
  maze.walls = std::move(tiling.walls);
  const bool weave = is_weave(spec.shape);
  maze.ends = weave && spec.ends == Ends::kChamber ? Ends::kMarks : spec.ends;
  for (const int wall : tiling.rim) {
    const Line& line = maze.walls[wall].line;
    maze.outline.insert(maze.outline.end(), line.begin(), line.end() - 1);
  }
  maze.size = cv::Size2f(extent(maze.outline).br());

  const std::vector<int> room =
      maze.ends == Ends::kChamber
          ? chamber(maze.cells, spec.cells)
          : std::vector{random.uniform(0, static_cast<int>(maze.cells.size()))};
  if (weave) {
    carve_weave(maze, room.front(), random);
  } else {
    carve(maze, room, random);
  }
  place_ends(maze, tiling.rim, room, random);
  open_loops(maze, spec.shape == Shape::kEmpty ? 1 : spec.loops, random);
  for (Wall& wall : maze.walls) {
    if (weave && !wall.standing && wall.kind == Wall::Kind::kPlain)
      wall.kind = Wall::Kind::kPassage;
  }
  return maze;
}

cv::Mat1b percolate(cv::Size size, cv::Point origin, unsigned seed, Percolation chances) {
  const cv::Rect area({}, size);
  if (!area.contains(origin)) throw std::invalid_argument("the origin is outside the maze");
  struct Tip {
    cv::Point at, direction;
  };
  const std::array<cv::Point, 4> directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  cv::RNG random = seeded(seed);
  cv::Mat1b floor = cv::Mat1b::zeros(size);
  cv::Mat1b decided = cv::Mat1b::zeros(size);
  floor(origin) = decided(origin) = kFloor;
  std::queue<Tip> tips;
  for (tips.push({origin, {}}); !tips.empty(); tips.pop()) {
    const Tip tip = tips.front();
    for (const cv::Point direction : directions) {
      const cv::Point next = tip.at + direction;
      if (!area.contains(next) || decided(next) != 0) continue;
      decided(next) = 1;
      const bool ahead = tip.at == origin || direction == tip.direction;
      const double wall_chance = chances.wall_chance * (ahead ? chances.ahead_ratio : 1);
      if (random.uniform(0.0, 1.0) < wall_chance) continue;
      floor(next) = kFloor;
      tips.push({next, direction});
    }
  }
  return floor;
}

}  // namespace mazesolve::sim
