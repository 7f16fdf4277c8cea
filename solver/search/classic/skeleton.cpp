#include "search/classic/skeleton.hpp"

#include <algorithm>
#include <functional>
#include <opencv2/core.hpp>

namespace mazesolve {
namespace {

constexpr float kLongestBurr = 0.75F;  // corridors

// What is known of each cell while thinning.
constexpr std::uint8_t kGone = 0;
constexpr std::uint8_t kWaiting = 1;  // for its turn, or never to go
constexpr std::uint8_t kKept = 2;     // for now

// Whether the cell can go without parting or joining anything: its neighbours form one run.
bool removable(const std::uint8_t* cell, const std::array<int, kMoves>& offsets, bool keep_tip) {
  int neighbours = 0;
  int runs = 0;
  for (int move = 0; move < kMoves; ++move) {
    const int side = offsets[move];
    const int next = offsets[(move + 1) % kMoves];
    if (cell[side] == kGone) continue;
    ++neighbours;
    if (cell[side + next] == kGone || cell[next] == kGone) ++runs;
  }
  return runs == 1 && !(keep_tip && neighbours == 1);
}

// Shortens every branch by `length` cells, which rids the lines of their burrs.
void prune(std::uint8_t* state, const std::array<int, kMoves>& offsets, std::vector<Cell> cells,
           int length) {
  const auto is_tip = [&](Cell cell) {
    return state[cell] == kKept && std::ranges::count_if(offsets, [&](int offset) {
                                     return state[cell + offset] != kGone;
                                   }) == 1;
  };
  for (int round = 0; round < length; ++round) {
    std::erase_if(cells, std::not_fn(is_tip));
    std::vector<Cell> next;
    for (const Cell tip : cells) {
      state[tip] = kGone;
      for (const int offset : offsets) next.push_back(tip + offset);
    }
    std::erase_if(next, [&](Cell cell) { return state[cell] != kKept; });
    cells = std::move(next);
  }
}

// Wears the open cells away from the walls inward, to lines of one pixel. Returns what is gone.
cv::Mat1b thin(const Grid& grid, const Floor& floor, Cell start, Cell goal) {
  const float tip_clearance = floor.corridor_width() / 4;  // nearer a wall, no line may end
  cv::Mat1b state = (grid.flags == Grid::kEnterable) & kWaiting;
  state.data[start] = state.data[goal] = kWaiting;
  std::vector<std::pair<float, Cell>> order;
  for (Cell cell = 0; cell < static_cast<Cell>(state.total()); ++cell) {
    if (state.data[cell] == kGone || cell == start || cell == goal || grid.tunnels.contains(cell))
      continue;
    order.emplace_back(floor.clearance(grid.pixel(cell)), cell);
  }
  std::ranges::sort(order);
  std::vector<Cell> pending;
  for (const auto& entry : order) {
    state.data[entry.second] = kKept;
    for (pending = {entry.second}; !pending.empty();) {
      const Cell cell = pending.back();
      pending.pop_back();
      if (state.data[cell] != kKept ||
          !removable(state.data + cell, grid.offsets,
                     floor.clearance(grid.pixel(cell)) > tip_clearance)) {
        continue;
      }
      state.data[cell] = kGone;
      for (const int offset : grid.offsets) pending.push_back(cell + offset);
    }
  }
  for (const auto& entry : order) pending.push_back(entry.second);
  prune(state.data, grid.offsets, pending, cvCeil(kLongestBurr * floor.corridor_width()));
  return state(grid.interior()) == kGone;
}

// Gives each open pixel the record of the nearest one on the skeleton.
void widen(Trace& trace, const cv::Mat1b& gone, const Floor& floor) {
  const cv::Rect area({}, gone.size());
  cv::Mat1b waiting = floor.open.clone();
  std::vector<cv::Point> queue;
  for (auto pixel = gone.begin(); pixel != gone.end(); ++pixel) {
    if (*pixel != 0) continue;
    const cv::Point at = pixel.pos();
    waiting(at) = 0;
    queue.push_back(at);
  }
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const cv::Point from = queue[i];
    for (int move = 0; move < kMoves; ++move) {
      const cv::Point to = from + Grid::step_of(move);
      if (!area.contains(to) || waiting(to) == 0) continue;
      waiting(to) = 0;
      trace.reached(to) = trace.reached(from);
      trace.cost(to) = trace.cost(from);
      trace.abandoned(to) = trace.abandoned(from);
      queue.push_back(to);
    }
  }
}

}  // namespace

Finding depth_first_on_skeleton(const Grid& grid, const Floor& floor, bool record, cv::Point start,
                                cv::Point goal) {
  const cv::Mat1b gone = thin(grid, floor, grid.cell(start), grid.cell(goal));
  Settings settings;
  settings.algorithm = Algorithm::kDfs;
  settings.show_search = record;
  Finding finding = search_grid(Grid({.size = gone.size(), .closed = gone, .links = floor.links()}),
                                settings, start, goal);
  if (finding.trace) {
    if (finding.trace->abandoned.empty()) finding.trace->abandoned = cv::Mat1i(gone.size(), -1);
    widen(*finding.trace, gone, floor);
  }
  return finding;
}

}  // namespace mazesolve
