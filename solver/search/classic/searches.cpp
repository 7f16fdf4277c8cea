#include "search/classic/searches.hpp"

#include <algorithm>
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

std::vector<cv::Point> retrace(const Grid& grid, Cell start, Cell goal) {
  if ((grid.flags.data[goal] & kVisited) == 0) return {};
  return grid.retrace(start, goal, [&](Cell cell) { return move_in(grid.flags.data[cell]); });
}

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
  for (unsigned distance = 1; count > 0 && (flags[goal] & kVisited) == 0; ++distance) {
    if (next.size() < kMoves * count) next.resize(kMoves * count);
    expanded += count;
    count = advance({level.data(), count}, flags, grid.offsets, next.data());
    level.swap(next);
    for (std::size_t i = 0; recorder != nullptr && i < count; ++i) {
      recorder->reach(level[i], level[i] - grid.offsets[move_in(flags[level[i]])], distance);
    }
  }
  return {retrace(grid, start, goal), std::max(expanded, 1U)};
}

Finding depth_first(Grid& grid, Cell start, Cell goal, Recorder* recorder) {
  std::uint8_t* flags = grid.flags.data;  // the moves in them are the stack
  flags[start] = visited_by(0);
  if (recorder != nullptr) recorder->reach(start, start, 0);
  unsigned expanded = 1;
  unsigned depth = 0;
  for (Cell cell = start; cell != goal;) {
    int move = 0;
    while (move < kMoves && !grid.allows(cell + grid.offsets[move], move)) ++move;
    if (move < kMoves) {
      cell += grid.offsets[move];
      flags[cell] = visited_by(move);
      ++expanded;
      ++depth;
      if (recorder != nullptr) recorder->reach(cell, cell - grid.offsets[move], depth);
      continue;
    }
    if (recorder != nullptr) recorder->abandon(cell);
    if (cell == start) break;
    cell -= grid.offsets[move_in(flags[cell])];
    --depth;
  }
  return {retrace(grid, start, goal), expanded};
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
