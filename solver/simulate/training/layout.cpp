#include "simulate/training/layout.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <opencv2/imgproc.hpp>

#include "simulate/tiling.hpp"
#include "simulate/training/annexes.hpp"
#include "simulate/training/distortion.hpp"
#include "simulate/training/partition.hpp"

namespace mazesolve::sim {
namespace {

bool is_casual(Medium medium) {
  return medium == Medium::kHand || medium == Medium::kBuilt;
}

using Region = std::function<bool(cv::Point2f)>;

/// For each cell, the wall by which a breadth-first search from `origin` enters it; `kOutside` for
/// the origin and for those that it never reaches.
template <typename Passable>
std::vector<int> entrances(const Maze& maze, int origin, Passable passable) {
  const auto walls_of = maze.inner_walls_by_cell();
  std::vector<int> entrance(maze.cells.size(), kOutside);
  for (std::deque<int> queue{origin}; !queue.empty(); queue.pop_front()) {
    for (const int index : walls_of[queue.front()]) {
      const int next = maze.walls[index].beyond(queue.front());
      if (next == origin || entrance[next] != kOutside || !passable(maze.walls[index], next))
        continue;
      entrance[next] = index;
      queue.push_back(next);
    }
  }
  return entrance;
}

/// Keeps one connected piece of the cells in `region`, unless that leaves too few.
void cut_to(const Region& region, Maze& maze, Dice& dice) {
  constexpr std::size_t kFewest = 9;
  int origin = 0;
  for (int tries = 0; tries < 20 && !region(maze.cells[origin]); ++tries) {
    origin = dice.whole(0, static_cast<int>(maze.cells.size()) - 1);
  }
  const std::vector<int> entrance =
      entrances(maze, origin, [&](const Wall&, int next) { return region(maze.cells[next]); });
  Maze cut;
  std::vector<int> renamed(maze.cells.size(), kOutside);
  for (int cell = 0; cell < std::ssize(maze.cells); ++cell) {
    if (cell != origin && entrance[cell] == kOutside) continue;
    renamed[cell] = static_cast<int>(cut.cells.size());
    cut.cells.push_back(maze.cells[cell]);
  }
  if (cut.cells.size() < std::max(kFewest, maze.cells.size() / 5)) return;
  for (Wall& wall : maze.walls) {
    wall.cell = renamed[wall.cell];
    if (wall.other != kOutside) wall.other = renamed[wall.other];
    if (wall.cell == kOutside) std::swap(wall.cell, wall.other);
    if (wall.cell != kOutside) cut.walls.push_back(std::move(wall));
  }
  maze = std::move(cut);
}

/// The outline of a shaped maze within `box`.
Region draw_shape(const cv::Rect2f& box, const cv::Mat1b& silhouette, Dice& dice) {
  const auto unit = [box](cv::Point2f at) {
    const cv::Point2f off = at - centre_of(box);
    return cv::Point2f(2 * off.x / box.width, 2 * off.y / box.height);
  };
  const cv::Vec4f wave{dice.real(3, 7), dice.real(3, 7), dice.real(0, kTurn), dice.real(0, kTurn)};
  const cv::Point2f corner{dice.real(0.2, 0.88), dice.real(0.2, 0.88)};
  switch (dice.weighted({3, 4, 2, 2, 1, silhouette.empty() ? 0 : 5., box.width > 14 ? 0.7 : 0})) {
    case 0:
      return [=](cv::Point2f at) { return length(unit(at)) < 1.02F; };
    case 1:  // corners left free for pictures
      return [=](cv::Point2f at) {
        const cv::Point2f p = unit(at);
        return !(p.x > corner.x && p.y > corner.y) && !(-p.x > corner.y && -p.y > corner.x);
      };
    case 2:  // a silhouette
      return [=](cv::Point2f at) {
        const cv::Point2f p = unit(at);
        return length(p) <
               0.85F + 0.4F * std::sin(wave[0] * p.x + wave[2]) * std::sin(wave[1] * p.y + wave[3]);
      };
    case 3:  // a hexagon
      return [=](cv::Point2f at) { return std::abs(unit(at).x) + std::abs(unit(at).y) / 2 < 1; };
    case 5:  // an animal, a thing or some letters
      return [=](cv::Point2f at) {
        const cv::Point2f p = (unit(at) + cv::Point2f(1, 1)) / 2;
        return silhouette(std::clamp(cvFloor(p.y * silhouette.rows), 0, silhouette.rows - 1),
                          std::clamp(cvFloor(p.x * silhouette.cols), 0, silhouette.cols - 1)) > 127;
      };
    case 6:  // a ring
      return [=](cv::Point2f at) {
        return length(unit(at)) < 1.02F && length(unit(at)) > 0.9F * corner.x;
      };
    default:  // limbs, as of letters or towers
      return [=](cv::Point2f at) {
        return unit(at).y > corner.y || std::sin(2 * wave[0] * unit(at).x + wave[2]) > -0.4F;
      };
  }
}

/// Makes rings into polygons of so many `sides`.
void straighten_rings(Maze& maze, int sides) {
  const cv::Point2f centre = maze.cells.front();
  const auto sector = static_cast<float>(kTurn / sides);
  move_points(maze, [=](cv::Point2f at) {
    const cv::Point2f off = at - centre;
    return centre + off / std::cos(std::remainder(std::atan2(off.y, off.x), sector));
  });
}

enum class Grid { kSquare, kCircular, kHexagonal, kTriangular, kPartitioned };

Tiling tile(Grid grid, int cells, Dice& dice) {
  switch (grid) {
    case Grid::kCircular:
      return circular_tiling(std::max(cells, 6));
    case Grid::kHexagonal:
      return hexagonal_tiling(cells);
    case Grid::kTriangular:
      return triangular_tiling(cells + 2);
    case Grid::kPartitioned:
      return partitioned_tiling(std::max(cells, 4), dice);
    default:
      const float aspect = dice.chance(0.4) ? 1 : dice.real(0.5, 1);
      const int rows = std::max(3, cvRound(aspect * static_cast<float>(cells)));
      return square_tiling(cv::Mat1b(rows, cells, 255));
  }
}

void open_doors(Layout& layout, int count, Dice& dice) {
  std::vector<Wall>& walls = layout.maze.walls;
  std::vector<int> rim;
  for (int i = 0; i < std::ssize(walls); ++i) {
    if (walls[i].other == kOutside && length(walls[i].line) > 0.45F) rim.push_back(i);
  }
  cv::Point2f side = dice.direction();
  for (int door = 0; door < count; ++door) {
    // The best of a few is mostly on that side, and of many in its corner.
    std::vector<int> drawn(dice.among({1, 3, 6, 60}));
    for (int& wall : drawn) wall = dice.among(rim);
    const int wall =
        std::ranges::max(drawn, {}, [&](int index) { return walls[index].middle().dot(side); });
    side = -side;
    layout.doors.push_back(wall);
    walls[wall].standing = false;
    if (!dice.chance(is_casual(layout.medium) ? 0.2 : 0.14)) continue;
    // A double door, an open corner or an open side.
    const float reach = dice.chance(0.6) ? dice.real(0.7, 1.1) : dice.real(1, 2.2);
    const bool one_way = dice.chance(0.7);
    for (const int other : rim) {
      const cv::Point2f off = walls[other].middle() - walls[wall].middle();
      if (length(off) < reach && (!one_way || off.x + 1.1F * off.y > 0))
        walls[other].standing = false;
    }
  }
}

/// Takes out the walls within a random rectangle.
void clear_room(Maze& maze, Dice& dice) {
  const cv::Rect2f all = padded(extent(maze.cells), 0.5F);
  const cv::Size2f size{all.width * dice.real(0.2, 1), all.height * dice.real(0.2, 1)};
  const cv::Rect2f room(dice.within(all) - cv::Point2f(size) / 2, size);
  for (Wall& wall : maze.walls) {
    if (wall.other != kOutside && room.contains(wall.middle())) wall.standing = false;
  }
}

/// Replaces the inner walls of some places by slanting lines, curves, loops and spirals.
void add_free_strokes(Layout& layout, Dice& dice) {
  constexpr float kStep = 0.2F;
  Maze& maze = layout.maze;
  const cv::Rect2f within = padded(extent(maze.cells), 0.45F);
  std::vector<Wall> strokes;
  for (int count = dice.whole(1, 5); count > 0; --count) {
    const int kind = dice.weighted({2, 3, 1.5});  // straight, winding, spiral
    const float gap = dice.real(0.5, 1);
    const float side = dice.among({-1.F, 1.F});
    double course = dice.real(0, kTurn);
    float curvature = 0;
    Line line{dice.within(within)};
    for (int step = 1, steps = dice.whole(8, kind == 2 ? 250 : 50);
         step < steps && within.contains(line.back()); ++step) {
      if (kind == 1) curvature = 0.85F * curvature + dice.normal(0.5);
      if (kind == 2) curvature = side / std::sqrt(gap * kStep * static_cast<float>(step) / 3);
      course += curvature * kStep;
      line.push_back(line.back() + cv::Point2f(heading(course)) * kStep);
    }
    for (Wall& wall : maze.walls) {
      const auto near = [&](cv::Point2f at) { return distance(at, wall.middle()) < 0.6F; };
      if (wall.other != kOutside && std::ranges::any_of(line, near)) wall.standing = false;
    }
    for (std::size_t i = 0; i + 5 < line.size(); i += 4) {
      const auto piece = std::span(line).subspan(i, 5);
      strokes.push_back({{piece.begin(), piece.end()}, 0, 0});
    }
  }
  maze.walls.insert(maze.walls.end(), strokes.begin(), strokes.end());
}

/// Adds walls that part no cells: those that narrow a door, and those that lead out from one.
void add_stubs(Layout& layout, Dice& dice) {
  std::vector<Wall>& walls = layout.maze.walls;
  std::vector<Wall> stubs;
  const bool narrowed = layout.medium != Medium::kBlocks && !layout.narrow_doors &&
                        dice.chance(is_casual(layout.medium) ? 0.3 : 0.08);
  const double share = narrowed ? dice.log(0.04, 0.3) : 0;
  for (const Wall& wall : walls) {
    if (wall.standing || !dice.chance(share)) continue;
    Line line = wall.line;
    if (dice.chance(0.5)) std::ranges::reverse(line);
    stubs.push_back({first_part(line, length(line) * dice.real(0.2, 0.62)), wall.cell, wall.cell});
  }
  if (narrowed) layout.narrowest *= 0.6F;
  layout.narrow_doors |= narrowed;
  const float spout = dice.chance(0.12) ? dice.real(0.3, 1.3) : 0;
  for (const int door : layout.doors) {
    for (const cv::Point2f post : {walls[door].line.front(), walls[door].line.back()}) {
      if (spout > 0)
        stubs.push_back(
            {{post, post + layout.outward(door) * spout}, walls[door].cell, walls[door].cell});
    }
  }
  walls.insert(walls.end(), stubs.begin(), stubs.end());
}

/// Leaves only a gap in the middle of the doors that are a pitch wide or more, as in ring mazes.
void narrow_doors(Layout& layout, Dice& dice) {
  std::vector<Wall>& walls = layout.maze.walls;
  const float gap = dice.real(0.45, 0.9);
  const cv::Point2f middle = centre_of(extent(layout.maze.cells));
  std::vector<Wall> posts;
  for (const Wall& wall : walls) {
    const cv::Point2f along = wall.line.back() - wall.line.front();
    const cv::Point2f out = wall.middle() - middle;
    const bool radial = std::abs(along.dot(out)) > std::abs(along.cross(out));
    if (wall.standing || radial || length(wall.line) < gap + 0.1F || length(out) < layout.room)
      continue;
    Line line = wall.line;
    for (int end = 0; end < 2; ++end, std::ranges::reverse(line))
      posts.push_back({first_part(line, (length(line) - gap) / 2), wall.cell, wall.cell});
  }
  walls.insert(walls.end(), posts.begin(), posts.end());
  layout.narrowest = std::min(layout.narrowest, gap);
  layout.narrow_doors = true;
}

/// Walls in some cells that no route needs, as hand-drawn and block mazes have them.
void close_cells(Layout& layout, double share, Dice& dice) {
  Maze& maze = layout.maze;
  for (const std::vector<int>& sides : maze.inner_walls_by_cell()) {
    const auto is_open = [&](int wall) { return !maze.walls[wall].standing; };
    if (sides.size() != 4 || std::ranges::count_if(sides, is_open) != 1 || !dice.chance(share))
      continue;
    Line corners;
    for (const int wall : sides) {
      maze.walls[wall].standing = true;
      corners.insert(corners.end(), maze.walls[wall].line.begin(), maze.walls[wall].line.end());
    }
    Line& island = layout.islands.emplace_back();
    cv::convexHull(corners, island);
  }
}

}  // namespace

std::vector<Line> Layout::outer_walls() const {
  std::vector<Line> lines;
  for (const Wall& wall : maze.walls) {
    if (wall.other == kOutside) lines.push_back(wall.line);
  }
  return lines;
}

cv::Point2f Layout::outward(int wall) const {
  const Wall& door = maze.walls[wall];
  const cv::Point2f way = across(door.line.back() - door.line.front());
  return way * (way.dot(door.middle() - maze.cells[door.cell]) > 0 ? 1 : -1) / length(way);
}

Line Layout::route(int from, int to) const {
  const std::vector<int> entrance =
      entrances(maze, to, [](const Wall& wall, int) { return !wall.standing; });
  Line line{maze.cells[from]};
  while (entrance[from] != kOutside) {
    const Wall& door = maze.walls[entrance[from]];
    from = door.beyond(from);
    line.insert(line.end(), {door.middle(), maze.cells[from]});
  }
  return line;
}

Layout draw_layout(Medium medium, int cells, int doors, const cv::Mat1b& silhouette, Dice& dice) {
  const double small = cells < 20 ? 1 : 0;
  const auto grid =
      static_cast<Grid>(medium == Medium::kPrint   ? dice.weighted({52, 17, 16, 8, 10 * small})
                        : medium == Medium::kHand  ? dice.weighted({45, 10, 3, 1, 41 * small})
                        : medium == Medium::kBuilt ? dice.weighted({60, 4, 0, 0, 36 * small})
                                                   : 0);
  Tiling tiling = tile(grid, cells, dice);
  Layout layout;
  layout.medium = medium;
  layout.square = grid == Grid::kSquare;
  layout.rectilinear = layout.square || grid == Grid::kPartitioned;
  layout.narrow_doors = grid == Grid::kPartitioned;
  layout.narrowest = std::array{1.F, 0.8F, 0.58F, 0.7F, 0.55F}.at(static_cast<int>(grid));
  Maze& maze = layout.maze;
  maze.cells = std::move(tiling.cells);
  maze.walls = std::move(tiling.walls);
  if (grid == Grid::kCircular) {
    if (dice.chance(0.2)) straighten_rings(maze, dice.among({4, 6, 6, 8}));
  } else if (grid != Grid::kPartitioned && cells > 7 &&
             dice.chance(medium == Medium::kPrint ? 0.36 : 0.1)) {
    cut_to(draw_shape(padded(extent(maze.cells), 0.5F), silhouette, dice), maze, dice);
  }

  const cv::Point2f middle = centre_of(extent(maze.cells));
  std::vector<int> room;
  const float radius =
      grid != Grid::kPartitioned && cells > 7 && dice.chance(doors == 1 ? 0.7 : 0.18)
          ? dice.log(0.8, std::max(2.2, 0.25 * cells))
          : 0;
  for (int cell = 0; cell < std::ssize(maze.cells); ++cell) {
    if (distance(maze.cells[cell], middle) < radius) room.push_back(cell);
  }
  if (!room.empty()) {
    layout.centre =
        std::ranges::min(room, {}, [&](int cell) { return distance(maze.cells[cell], middle); });
    layout.room = radius;
  }
  if (grid == Grid::kCircular) layout.centre = 0;
  if (room.empty()) room = {dice.whole(0, static_cast<int>(maze.cells.size()) - 1)};
  const bool casual = is_casual(medium);
  layout.free_form = layout.rectilinear && cells < 14 &&
                     dice.chance(medium == Medium::kHand    ? 0.3
                                 : medium == Medium::kTubes ? 0.35
                                 : medium == Medium::kPrint ? 0.1
                                                            : 0);
  const bool spiral = layout.square && cells < 12 && dice.chance(0.07);
  if (spiral) {
    layout.room = 0;
    carve(maze, {0}, dice.random, {.straightness = 1});
  } else {
    carve(
        maze, room, dice.random,
        {.branching = dice.chance(0.5) ? 0 : dice.log(0.03, 1),
         .straightness =
             dice.chance(casual || medium == Medium::kTubes ? 0.7 : 0.35) ? dice.real(0.3, 1) : 0});
  }
  if (!spiral && dice.chance(casual ? 0.5 : medium == Medium::kBlocks ? 0.3 : 0.15)) {
    open_loops(maze, dice.real(0, layout.square && (casual || cells < 9) ? 0.5 : 0.15),
               dice.random);
  }
  if (medium != Medium::kTubes && (layout.free_form || dice.chance(casual ? 0.18 : 0.05)))
    clear_room(maze, dice);
  const bool drawn = medium == Medium::kPrint || medium == Medium::kHand;
  if (drawn && dice.chance(0.07)) {
    const cv::Point2f side = dice.direction();
    add_lobe(layout, side, dice);
    if (dice.chance(0.5)) add_lobe(layout, -side, dice);
  } else if (drawn && layout.square && cells > 8 && dice.chance(0.07)) {
    clear_bays(layout, dice);
  }
  if (layout.bays.empty() && !(layout.free_form && medium == Medium::kTubes))
    open_doors(layout, doors, dice);
  if (grid == Grid::kCircular ? dice.chance(0.4)
                              : layout.square && medium == Medium::kPrint && dice.chance(0.04))
    narrow_doors(layout, dice);
  if (layout.bays.empty()) distort(layout, cells, dice);
  if (layout.square && medium != Medium::kTubes &&
      dice.chance(medium == Medium::kBlocks ? 0.35 : 0.12)) {
    close_cells(layout, dice.real(0.1, 0.8), dice);
  }
  if (layout.free_form && medium != Medium::kTubes) add_free_strokes(layout, dice);
  if (medium != Medium::kTubes) add_stubs(layout, dice);
  Line corners;
  for (const Line& line : layout.outer_walls())
    corners.insert(corners.end(), line.begin(), line.end());
  layout.bounds = extent(corners);
  return layout;
}

}  // namespace mazesolve::sim
