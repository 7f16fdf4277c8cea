// The searches that heed costs: one wave, one that is drawn to the goal, and two that meet.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <utility>

#include "search/classic/searches.hpp"
#include "search/classic/select.hpp"

namespace mazesolve {
namespace {

constexpr unsigned kFar = std::numeric_limits<unsigned>::max();

// A cell, and its distance when it was queued: it is out of date if a shorter way was found since.
struct Entry {
  Cell cell;
  unsigned distance;
};

using Edges = std::array<std::uint16_t, 2>;  // as in `Grid::edges`
constexpr Edges kLevel{1, 1};

// All that a wave needs of a cell lies together, since memory is what limits its speed.
struct Node {
  unsigned distance;  ///< 0 in a closed cell, so that nothing improves on it
  Edges edges;
};

// Dial's priority queue: a ring with a bucket for each key from the least one on.
class BucketQueue {
 public:
  /// No key is more than `spread` above the least.
  explicit BucketQueue(unsigned spread)
      : buckets_(std::bit_ceil(std::max(spread + 1, 64U))),
        used_(buckets_.size() / 64),
        mask_(buckets_.size() - 1) {}

  [[nodiscard]] bool empty() const { return size_ == 0; }
  /// Of what was taken last.
  [[nodiscard]] unsigned key() const { return key_; }

  template <class KeyOf>
  void push(std::span<const Entry> entries, KeyOf key_of) {
    for (const Entry& entry : entries) {
      const unsigned slot = key_of(entry) & mask_;
      std::vector<Entry>& bucket = buckets_[slot];
      if (bucket.capacity() == 0 && !spare_.empty()) {
        bucket = std::move(spare_.back());
        spare_.pop_back();
      }
      bucket.push_back(entry);
      used_[slot / 64] |= std::uint64_t{1} << (slot % 64);
    }
    size_ += entries.size();
  }

  /// Moves the latest entries with the least key into `batch`, up to `limit` of them.
  void take(std::size_t limit, std::vector<Entry>& batch) {
    while (buckets_[key_ & mask_].empty()) {
      std::vector<Entry>& done = buckets_[key_ & mask_];
      if (done.capacity() != 0) spare_.push_back(std::exchange(done, {}));
      std::uint64_t& word = used_[(key_ & mask_) / 64];
      word &= ~(std::uint64_t{1} << (key_ % 64));
      const std::uint64_t ahead = word >> (key_ % 64);
      key_ += ahead != 0 ? std::countr_zero(ahead) : 64 - key_ % 64;
    }
    std::vector<Entry>& bucket = buckets_[key_ & mask_];
    const auto first = bucket.end() - static_cast<std::ptrdiff_t>(std::min(limit, bucket.size()));
    batch.assign(first, bucket.end());
    bucket.erase(first, bucket.end());
    size_ -= batch.size();
  }

 private:
  std::vector<std::vector<Entry>> buckets_;
  std::vector<std::vector<Entry>> spare_;  ///< the memory of emptied buckets, still in the cache
  std::vector<std::uint64_t> used_;  ///< a bit for each bucket, to skip the empty ones quickly
  unsigned mask_;
  unsigned key_ = 0;
  std::size_t size_ = 0;
};

// Settles cells in the order of their distance from a root. It takes them in batches of equal key,
// so that its loops have no branches to mispredict and their cache misses overlap.
class Wave {
 public:
  Wave(const Grid& grid, Cell root, bool from_goal, Recorder* recorder)
      : grid_(grid),
        root_(root),
        from_goal_(from_goal),
        recorder_(recorder),
        nodes_(std::make_unique_for_overwrite<Node[]>(grid.flags.total())),
        queue_(grid.dearest + grid.longest_step) {
    const std::uint8_t* flags = grid.flags.data;
    const auto* edges = grid.edges.ptr<Edges>();
    Node* nodes = nodes_.get();
    for (std::size_t cell = 0, cells = grid.flags.total(); cell < cells; ++cell) {
      nodes[cell] = {(flags[cell] & Grid::kEnterable) != 0 ? kFar : 0,
                     edges != nullptr ? edges[cell] : kLevel};
    }
    nodes[root].distance = 0;
    queue_.push(std::array{Entry{root, 0}}, [](const Entry&) { return 0; });
  }

  [[nodiscard]] bool spent() const { return queue_.empty(); }
  [[nodiscard]] unsigned distance(Cell cell) const {
    return nodes_[cell].distance != 0 || cell == root_ ? nodes_[cell].distance : kFar;
  }
  /// No cell that is still to be settled has a lesser key.
  [[nodiscard]] unsigned radius() const { return queue_.key(); }
  [[nodiscard]] unsigned expanded() const { return expanded_; }

  /// Settles up to `limit` cells, queues their neighbours under `key_of`, and returns the cells.
  template <class KeyOf>
  std::span<const Entry> advance(std::size_t limit, KeyOf key_of) {
    queue_.take(limit, batch_);
    std::size_t count = 0;
    for_each_passing<Entry>(
        batch_, [&](Entry entry) { return nodes_[entry.cell].distance == entry.distance; },
        [&](Entry entry) { batch_[count++] = entry; });
    const std::span settled(batch_.data(), count);
    expanded_ += count;
    if (recorder_ != nullptr) record(settled);
    queue_.push(grid_.walled || grid_.toll != 0 ? relax<true>(settled) : relax<false>(settled),
                key_of);
    if (!grid_.tunnels.empty()) queue_.push(relax_tunnels(settled), key_of);
    return settled;
  }

  std::span<const Entry> advance() {
    constexpr std::size_t kBatch = 128;  // cells whose surroundings fit in the nearest cache
    return advance(kBatch, [](const Entry& entry) { return entry.distance; });
  }

  [[nodiscard]] std::vector<cv::Point> chain_to(Cell end) const {
    int move = 0;
    return grid_.retrace(root_, end, [&](Cell cell) { return parent_of(cell, move); });
  }

 private:
  // What it costs to go from a cell to the one that is `move` beyond it. Distances are for travel
  // from start to goal, so a wave from the goal pays the toll of the cell that it leaves.
  template <bool kHeedsFlags>
  [[nodiscard]] unsigned price(Cell from, int move, Cell to) const {
    const unsigned edge = nodes_[move < 2 ? from : to].edges[move % 2];
    if constexpr (!kHeedsFlags) return edge;
    return edge + grid_.toll * (grid_.flags.data[from_goal_ ? from : to] / Grid::kTolled);
  }

  // Lowers the distances of the cells' neighbours, and returns those that it lowered.
  template <bool kHeedsFlags>
  std::span<const Entry> relax(std::span<const Entry> settled) {
    if (lowered_.size() < kMoves * settled.size()) lowered_.resize(kMoves * settled.size());
    Entry* next = lowered_.data();
#pragma GCC unroll 4
    for (int move = 0; move < kMoves; ++move) {
      const auto offer = [&, offset = grid_.offsets[move]](Entry from) {
        const Cell to = from.cell + offset;
        return Entry{to, from.distance + price<kHeedsFlags>(from.cell, move, to)};
      };
      const auto is_shorter = [&](Entry from) {
        const Entry to = offer(from);
        const bool allowed = !kHeedsFlags || grid_.allows(to.cell, move);
        return to.distance < nodes_[to.cell].distance * allowed;
      };
      for_each_passing(settled, is_shorter, [&](Entry from) {
        const Entry to = *next++ = offer(from);
        nodes_[to.cell].distance = to.distance;
      });
    }
    return {lowered_.data(), next};
  }

  std::vector<Entry> relax_tunnels(std::span<const Entry> settled) {
    std::vector<Entry> lowered;
    for (const Entry from : settled) {
      for (const Cell exit : grid_.exits_from(from.cell)) {
        const unsigned total = from.distance + grid_.moves_between(from.cell, exit);
        if (total >= nodes_[exit].distance) continue;
        nodes_[exit].distance = total;
        lowered.push_back({exit, total});
      }
    }
    return lowered;
  }

  // The cell before `cell` on a shortest way. To keep paths straight, `move` leads from there if it
  // can; otherwise it is set to the one that does.
  [[nodiscard]] Cell parent_of(Cell cell, int& move) const {
    for (const Cell from : grid_.exits_from(cell)) {
      if (distance(from) != kFar &&
          distance(from) + grid_.moves_between(from, cell) == distance(cell))
        return from;
    }
    for (;; move = (move + 1) % kMoves) {
      const Cell from = cell - grid_.offsets[move];
      if (grid_.allows(cell, move) && distance(from) != kFar &&
          distance(from) + price<true>(from, move, cell) == distance(cell)) {
        return from;
      }
    }
  }

  void record(std::span<const Entry> settled) {
    for (const auto [cell, distance] : settled) {
      int move = 0;
      recorder_->reach(cell, cell == root_ ? cell : parent_of(cell, move), distance, from_goal_);
    }
  }

  const Grid& grid_;
  Cell root_;
  bool from_goal_;
  Recorder* recorder_;
  std::unique_ptr<Node[]> nodes_;
  BucketQueue queue_;
  std::vector<Entry> batch_, lowered_;
  unsigned expanded_ = 0;
};

}  // namespace

Finding dijkstra(const Grid& grid, Cell start, Cell goal, Recorder* recorder) {
  Wave wave(grid, start, false, recorder);
  do {
    wave.advance();
  } while (!wave.spent() && wave.radius() < wave.distance(goal));
  if (wave.distance(goal) == kFar) return {{}, wave.expanded()};
  return {wave.chain_to(goal), wave.expanded()};
}

Finding a_star(const Grid& grid, Cell start, Cell goal, Recorder* recorder) {
  const auto estimate = [&, target = grid.pixel(goal)](Cell cell) {
    const cv::Point left = target - grid.pixel(cell);
    return std::abs(left.x) + std::abs(left.y);
  };
  const auto key_of = [&, first = estimate(start)](const Entry& entry) {
    return entry.distance + estimate(entry.cell) - first;
  };
  Wave wave(grid, start, false, recorder);
  while (!wave.spent()) {
    // One cell at a time, the latest first: of equal ways it follows one to the end.
    const std::span settled = wave.advance(1, key_of);
    if (!settled.empty() && settled.front().cell == goal)
      return {wave.chain_to(goal), wave.expanded()};
  }
  return {{}, wave.expanded()};
}

Finding two_waves(const Grid& grid, Cell start, Cell goal, Recorder* recorder) {
  Wave out(grid, start, false, recorder);
  Wave back(grid, goal, true, recorder);
  unsigned least = kFar;
  Cell meeting = start;
  // Once the radii add up to the least total, no cell that is left can have a lesser one.
  while (!out.spent() && !back.spent() && out.radius() + back.radius() < least) {
    const bool outward = out.radius() <= back.radius();
    for (const auto [cell, distance] : (outward ? out : back).advance()) {
      const unsigned rest = (outward ? back : out).distance(cell);
      if (rest == kFar || distance + rest >= least) continue;
      least = distance + rest;
      meeting = cell;
    }
  }
  if (least == kFar) {
    // To show all that either end reaches.
    for (Wave* wave : {&out, &back}) {
      while (recorder != nullptr && !wave->spent()) wave->advance();
    }
    return {{}, out.expanded() + back.expanded()};
  }
  std::vector<cv::Point> chain = out.chain_to(meeting);
  const std::vector<cv::Point> rest = back.chain_to(meeting);
  chain.insert(chain.end(), rest.rbegin() + 1, rest.rend());
  return {chain, out.expanded() + back.expanded()};
}

}  // namespace mazesolve
