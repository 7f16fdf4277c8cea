#include "search/distances.hpp"

#include <algorithm>
#include <functional>

namespace mazesolve {
namespace {

constexpr int kSlots = GateGraph::kSlots;

int side_of(int slot) {
  return slot >= GateGraph::kOwnSlots ? 1 : 0;
}

int gate_in(std::uint64_t entry) {
  return static_cast<int>(entry & UINT32_MAX);
}

Cost distance_in(std::uint64_t entry) {
  return static_cast<Cost>(entry >> 32);
}

}  // namespace

/// Calls `visit(neighbour, cost, via)`, where `via` leads from the neighbour back to `gate`.
template <typename Visit>
void Distances::for_each_neighbour(int gate, Visit visit) const {
  for (int side = 0; side < 2; ++side) {
    const Door door = graph_.door(gate, side);
    graph_.for_each_edge(door, [&](int slot, Cost cost) {
      visit(graph_.gate({door.tile, slot}), cost,
            static_cast<Via>(side_of(slot) * kSlots + door.slot));
    });
  }
}

void Distances::enqueue(int gate) {
  labels_[gate].queued = true;
  queue_.push_back(std::uint64_t{labels_[gate].distance} << 32 | static_cast<unsigned>(gate));
  std::ranges::push_heap(queue_, std::greater{});
}

/// Ties go to the lesser `via`, so that the route does not depend on the order of the edits.
inline void Distances::offer(int gate, Cost distance, Via via) {
  Label& label = labels_[gate];
  if (distance > label.distance) return;
  if (distance == label.distance) {
    label.via = std::min(label.via, via);
    return;
  }
  label.distance = distance;
  label.via = via;
  enqueue(gate);
}

void Distances::leave_root() {
  const auto costs = graph_.costs_from(*root_);
  for (int slot = 0; slot < kSlots; ++slot) {
    if (costs[slot] == kUnreachable) continue;
    offer(graph_.gate({graph_.tile_at(*root_), slot}), costs[slot], kFromRoot + side_of(slot));
  }
}

void Distances::restart(cv::Point root) {
  root_ = root;
  labels_.assign(graph_.gate_limit(), {});
  queue_.clear();
  tidy_size_ = 0;
}

void Distances::repair(std::span<const int> tiles) {
  if (!root_) return;
  cut_.clear();
  rim_.clear();
  for (const int tile : tiles) {
    for (int slot = 0; slot < kSlots; ++slot) {
      const int gate = graph_.gate({tile, slot});
      if (gate < 0) continue;
      labels_[gate] = {};  // even in an empty slot, whose gate may just have gone
      if (graph_.exists({tile, slot})) cut_.push_back(gate);
    }
  }
  for (std::size_t i = 0; i < cut_.size(); ++i) {
    for_each_neighbour(cut_[i], [&](int neighbour, Cost, Via via) {
      Label& label = labels_[neighbour];
      if (label.via == via) {
        label = {};
        cut_.push_back(neighbour);
      } else if (label.via != kUnreached) {
        rim_.push_back(neighbour);
      }
    });
  }
  for (const int gate : rim_) {
    if (labels_[gate].via != kUnreached && !labels_[gate].queued) enqueue(gate);
  }
  tidy_queue();
}

/// Entries beyond the target are never taken out, so endless edits would pile them up.
void Distances::tidy_queue() {
  if (queue_.size() <= 2 * tidy_size_) return;
  std::erase_if(queue_, [&](std::uint64_t entry) {
    const Label& label = labels_[gate_in(entry)];
    return !label.queued || label.distance != distance_in(entry);
  });
  std::ranges::sort(queue_);  // which is also a heap
  queue_.erase(std::unique(queue_.begin(), queue_.end()), queue_.end());
  tidy_size_ = queue_.size();
}

Cost Distances::reach(cv::Point target, std::vector<Leg>& legs,
                      std::vector<Expansion>& expansions) {
  const int tile = graph_.tile_at(target);
  const auto last_costs = graph_.costs_from(target);
  Cost least = kUnreachable;
  std::optional<Door> last;
  const auto find_least = [&] {
    least = graph_.cost_within_tile(*root_, target);
    last.reset();
    for (int slot = 0; slot < kSlots; ++slot) {
      if (last_costs[slot] == kUnreachable) continue;
      const Cost before = labels_[graph_.gate({tile, slot})].distance;
      if (before == kUnreachable || before + last_costs[slot] >= least) continue;
      least = before + last_costs[slot];
      last = {tile, slot};
    }
  };

  leave_root();
  find_least();
  while (!queue_.empty() && distance_in(queue_.front()) < least) {
    const int gate = gate_in(queue_.front());
    const Cost distance = distance_in(queue_.front());
    std::ranges::pop_heap(queue_, std::greater{});
    queue_.pop_back();
    if (labels_[gate].distance != distance || !labels_[gate].queued) continue;
    labels_[gate].queued = false;
    expansions.push_back({gate, distance});
    for_each_neighbour(
        gate, [&](int neighbour, Cost cost, Via via) { offer(neighbour, distance + cost, via); });
    if (graph_.door(gate, 0).tile == tile || graph_.door(gate, 1).tile == tile) find_least();
  }

  legs.clear();
  if (last) {
    list_legs(*last, target, legs);
  } else if (least != kUnreachable) {
    legs.push_back({*root_, target, graph_.open(tile)});
  }
  return least;
}

void Distances::list_legs(Door last, cv::Point target, std::vector<Leg>& legs) const {
  legs.push_back({graph_.pixel(last), target, graph_.open(last.tile)});
  int gate = graph_.gate(last);
  for (Via via = labels_[gate].via; via < kFromRoot; via = labels_[gate].via) {
    const Door to = graph_.door(gate, via / kSlots);
    const Door from{to.tile, via % kSlots};
    legs.push_back({graph_.pixel(from), graph_.pixel(to), graph_.open(to.tile)});
    gate = graph_.gate(from);
  }
  const Door first = graph_.door(gate, labels_[gate].via - kFromRoot);
  legs.push_back({*root_, graph_.pixel(first), graph_.open(first.tile)});
  std::ranges::reverse(legs);
}

}  // namespace mazesolve
