// The searches that heed costs: one wave, one that is drawn to the goal, and two that meet.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

#include "search/classic/searches.hpp"

namespace mazesolve {
namespace {

constexpr unsigned kFar = std::numeric_limits<unsigned>::max();
constexpr Cell kNoCell = -1;

// Dial's priority queue: a ring with a bucket for each key from the least one on.
class BucketQueue {
 public:
  /// No key is more than `spread` above the least.
  explicit BucketQueue(unsigned spread)
      : buckets_(std::bit_ceil(std::max(spread + 1, 64U))),
        used_(buckets_.size() / 64),
        mask_(buckets_.size() - 1) {}

  [[nodiscard]] unsigned key() const { return key_; }

  void push(unsigned key, Cell cell) {
    const unsigned slot = key & mask_;
    buckets_[slot].push_back(cell);
    used_[slot / 64] |= std::uint64_t{1} << (slot % 64);
    ++size_;
  }

  /// The cell that was pushed last of those with the least key, or `kNoCell`.
  Cell pop() {
    if (size_ == 0) return kNoCell;
    while (buckets_[key_ & mask_].empty()) {
      std::uint64_t& word = used_[(key_ & mask_) / 64];
      word &= ~(std::uint64_t{1} << (key_ % 64));
      const std::uint64_t ahead = word >> (key_ % 64);
      key_ += ahead != 0 ? std::countr_zero(ahead) : 64 - key_ % 64;
    }
    std::vector<Cell>& bucket = buckets_[key_ & mask_];
    const Cell cell = bucket.back();
    bucket.pop_back();
    --size_;
    return cell;
  }

 private:
  std::vector<std::vector<Cell>> buckets_;
  std::vector<std::uint64_t> used_;  ///< a bit for each bucket, to skip the empty ones quickly
  unsigned mask_;
  unsigned key_ = 0;
  std::size_t size_ = 0;
};

// Settles cells in the order of their distance from a root. Distances are for travel from start to
// goal, so a wave from the goal pays the toll of the cell that it leaves.
class Wave {
 public:
  Wave(const Grid& grid, Cell root, bool from_goal, Recorder* recorder)
      : grid_(grid),
        root_(root),
        from_goal_(from_goal),
        recorder_(recorder),
        distances_(grid.flags.total(), kFar),
        marks_(grid.flags.total()),
        queue_(grid.dearest + 1) {
    distances_[root] = 0;
    queue_.push(0, root);
  }

  [[nodiscard]] unsigned distance(Cell cell) const { return distances_[cell]; }
  [[nodiscard]] bool settled(Cell cell) const { return (marks_[cell] & kSettled) != 0; }
  /// No cell that is still to be settled has a lesser key.
  [[nodiscard]] unsigned radius() const { return queue_.key(); }
  [[nodiscard]] unsigned expanded() const { return expanded_; }

  /// Settles the next cell, and returns it, or `kNoCell`.
  Cell settle() {
    Cell cell = queue_.pop();
    while (cell != kNoCell && settled(cell)) cell = queue_.pop();
    if (cell == kNoCell) return cell;
    marks_[cell] |= kSettled;
    ++expanded_;
    if (recorder_ != nullptr) {
      recorder_->reach(cell, cell == root_ ? cell : cell - grid_.offsets[came_by(cell)],
                       distances_[cell], from_goal_);
    }
    return cell;
  }

  /// Offers the neighbours of the cell just settled. `bias[move]` is the change in the estimate of
  /// what is left, from -1 to 1.
  void offer_neighbours(Cell from, const std::array<int, kMoves>& bias = {}) {
    const unsigned here = distances_[from];
    for (int move = 0; move < kMoves; ++move) {
      const Cell to = from + grid_.offsets[move];
      if (!grid_.allows(to, move)) continue;
      const unsigned cost = grid_.edge(from, move) + grid_.toll_at(from_goal_ ? from : to);
      if (here + cost >= distances_[to]) continue;
      distances_[to] = here + cost;
      marks_[to] = move;
      queue_.push(queue_.key() + cost + bias[move], to);
    }
  }

  [[nodiscard]] std::vector<cv::Point> chain_to(Cell end) const {
    return grid_.retrace(root_, end, [&](Cell cell) { return came_by(cell); });
  }

 private:
  static constexpr std::uint8_t kSettled = 0x80;
  [[nodiscard]] int came_by(Cell cell) const { return marks_[cell] & (kMoves - 1); }

  const Grid& grid_;
  Cell root_;
  bool from_goal_;
  Recorder* recorder_;
  std::vector<unsigned> distances_;
  std::vector<std::uint8_t> marks_;  ///< the move that led to each cell, and `kSettled`
  BucketQueue queue_;
  unsigned expanded_ = 0;
};

template <class Bias>
Finding one_wave(const Grid& grid, Cell start, Cell goal, Recorder* recorder, Bias bias_at) {
  Wave wave(grid, start, false, recorder);
  for (Cell cell = wave.settle(); cell != kNoCell; cell = wave.settle()) {
    if (cell == goal) return {wave.chain_to(goal), wave.expanded()};
    wave.offer_neighbours(cell, bias_at(cell));
  }
  return {{}, wave.expanded()};
}

}  // namespace

Finding dijkstra(const Grid& grid, Cell start, Cell goal, Recorder* recorder) {
  return one_wave(grid, start, goal, recorder, [](Cell) { return std::array<int, kMoves>{}; });
}

Finding a_star(const Grid& grid, Cell start, Cell goal, Recorder* recorder) {
  // The estimate is the Manhattan distance, which each move changes by one.
  return one_wave(grid, start, goal, recorder, [&, target = grid.pixel(goal)](Cell cell) {
    const cv::Point left = target - grid.pixel(cell);
    const auto bias = [](bool nearer) { return nearer ? -1 : 1; };
    return std::array{bias(left.x > 0), bias(left.y > 0), bias(left.x < 0), bias(left.y < 0)};
  });
}

Finding two_waves(const Grid& grid, Cell start, Cell goal, Recorder* recorder) {
  std::array waves{Wave(grid, start, false, recorder), Wave(grid, goal, true, recorder)};
  unsigned least = kFar;
  Cell meeting = kNoCell;
  // Once the radii add up to the least total, no cell that is left can have a lesser one. With no
  // way through, both waves run out, so that all that either end reaches is shown.
  std::array spent{false, false};
  while (!(spent[0] && spent[1]) && waves[0].radius() + waves[1].radius() < least) {
    const int side = spent[0] || (!spent[1] && waves[1].radius() < waves[0].radius()) ? 1 : 0;
    Wave& wave = waves.at(side);
    const Wave& other = waves.at(1 - side);
    const Cell cell = wave.settle();
    spent.at(side) = cell == kNoCell;
    if (cell == kNoCell) {
      if (meeting != kNoCell || recorder == nullptr) break;
      continue;
    }
    wave.offer_neighbours(cell);
    if (other.distance(cell) != kFar && wave.distance(cell) + other.distance(cell) < least) {
      least = wave.distance(cell) + other.distance(cell);
      meeting = cell;
    }
  }
  Finding finding{{}, waves[0].expanded() + waves[1].expanded()};
  if (meeting == kNoCell) return finding;
  finding.chain = waves[0].chain_to(meeting);
  const std::vector<cv::Point> rest = waves[1].chain_to(meeting);
  finding.chain.insert(finding.chain.end(), rest.rbegin() + 1, rest.rend());
  return finding;
}

}  // namespace mazesolve
