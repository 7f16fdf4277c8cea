#include "search/classic/searches.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "search/classic/select.hpp"

namespace mazesolve {
namespace {

// A visited cell's flags hold only this mark and the move that led to it, so nothing enters again.
constexpr std::uint8_t kVisited = 0x80;
constexpr int kMoveShift = 5;

constexpr std::uint8_t visited_by(int move) {
  return kVisited | move << kMoveShift;
}

constexpr int move_in(std::uint8_t flags) {
  return flags >> kMoveShift & (kMoves - 1);
}

// The cells that a search has visited, and how it came to each.
class Visits {
 public:
  explicit Visits(Grid& grid) : grid_(grid) {}

  [[nodiscard]] bool has(Cell cell) const { return (grid_.flags.data[cell] & kVisited) != 0; }
  /// Visits the `exit` of a tunnel from its other `mouth`, if it is new. Returns whether it was.
  bool tunnel(Cell mouth, Cell exit) {
    if (has(exit)) return false;
    grid_.flags.data[exit] = kVisited;
    mouths_.emplace(exit, mouth);
    return true;
  }
  [[nodiscard]] Cell parent_of(Cell cell) const {
    const auto found = mouths_.find(cell);
    return found != mouths_.end() ? found->second
                                  : cell - grid_.offsets[move_in(grid_.flags.data[cell])];
  }
  [[nodiscard]] std::vector<cv::Point> chain(Cell start, Cell goal) const {
    if (!has(goal)) return {};
    return grid_.retrace(start, goal, [this](Cell cell) { return parent_of(cell); });
  }

 private:
  Grid& grid_;
  std::map<Cell, Cell> mouths_;  ///< the parents of those that were reached through a tunnel
};

// Lists in `next` the cells that are one move beyond `level`, and returns their number.
std::size_t advance(std::span<const Cell> level, std::uint8_t* flags,
                    const std::array<int, kMoves> offsets, Cell* next) {
  std::size_t count = 0;
#pragma GCC unroll 4
  for (int move = 0; move < kMoves; ++move) {
    const int offset = offsets[move];
    for_each_passing(
        level, [&](Cell from) { return flags[from + offset] >> move & 1U; },
        [&](Cell from) {
          flags[from + offset] = visited_by(move);
          next[count++] = from + offset;
        });
  }
  return count;
}

}  // namespace

Finding breadth_first(Grid& grid, Cell start, Cell goal, Recorder* recorder) {
  std::uint8_t* flags = grid.flags.data;
  flags[start] = visited_by(0);
  if (recorder != nullptr) recorder->reach(start, start, 0);
  std::vector<Cell> level{start};
  std::vector<Cell> next;
  unsigned expanded = 0;
  std::size_t count = 1;
  Visits visits(grid);
  std::multimap<unsigned, std::pair<Cell, Cell>> under_way;  // in tunnels, by when they come out
  for (unsigned distance = 1; (count > 0 || !under_way.empty()) && !visits.has(goal); ++distance) {
    for (std::size_t i = 0; !grid.tunnels.empty() && i < count; ++i) {
      for (const Cell exit : grid.exits_from(level[i]))
        under_way.insert({distance - 1 + grid.moves_between(level[i], exit), {level[i], exit}});
    }
    next.resize(std::max(next.size(), kMoves * count + under_way.size()));
    expanded += count;
    count = advance({level.data(), count}, flags, grid.offsets, next.data());
    while (const auto due = under_way.extract(distance)) {
      if (const auto [mouth, exit] = due.mapped(); visits.tunnel(mouth, exit)) next[count++] = exit;
    }
    level.swap(next);
    for (std::size_t i = 0; recorder != nullptr && i < count; ++i) {
      recorder->reach(level[i], visits.parent_of(level[i]), distance);
    }
  }
  return {visits.chain(start, goal), std::max(expanded, 1U)};
}

Finding depth_first(Grid& grid, Cell start, Cell goal, Recorder* recorder) {
  std::uint8_t* flags = grid.flags.data;  // the moves in them are the stack
  flags[start] = visited_by(0);
  if (recorder != nullptr) recorder->reach(start, start, 0);
  unsigned expanded = 1;
  unsigned depth = 0;
  Visits visits(grid);
  const auto go_on = [&](Cell from) {
    for (int move = 0; move < kMoves; ++move) {
      const Cell to = from + grid.offsets[move];
      if (!grid.allows(to, move)) continue;
      flags[to] = visited_by(move);
      return to;
    }
    for (const Cell exit : grid.exits_from(from)) {
      if (visits.tunnel(from, exit)) return exit;
    }
    return from;
  };
  for (Cell cell = start; cell != goal;) {
    if (const Cell next = go_on(cell); next != cell) {
      ++expanded;
      ++depth;
      if (recorder != nullptr) recorder->reach(next, cell, depth);
      cell = next;
      continue;
    }
    if (recorder != nullptr) recorder->abandon(cell);
    if (cell == start) break;
    cell = visits.parent_of(cell);
    --depth;
  }
  return {visits.chain(start, goal), expanded};
}

Finding search_grid(Grid grid, const Settings& settings, cv::Point start, cv::Point goal,
                    int grain) {
  // A wave from the goal would leave it all the same.
  if (start != goal && (grid.flags.data[grid.cell(goal)] & Grid::kEnterable) == 0) return {};
  const Algorithm algorithm = settings.algorithm;
  const bool probes = algorithm == Algorithm::kDfs || algorithm == Algorithm::kAstar;
  const auto recorder =
      settings.show_search ? std::make_unique<Recorder>(grid, probes ? grain : 1) : nullptr;
  const auto run = [&](auto search) {
    return search(grid, grid.cell(start), grid.cell(goal), recorder.get());
  };
  Finding finding = algorithm == Algorithm::kBfs         ? run(breadth_first)
                    : algorithm == Algorithm::kDfs       ? run(depth_first)
                    : algorithm == Algorithm::kAstar     ? run(a_star)
                    : algorithm == Algorithm::kWavefront ? run(two_waves)
                                                         : run(dijkstra);
  if (recorder) finding.trace = recorder->finish();
  return finding;
}

}  // namespace mazesolve
