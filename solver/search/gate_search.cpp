#include "search/gate_search.hpp"

#include <algorithm>
#include <utility>

namespace mazesolve {
namespace {

constexpr int kSlots = GateGraph::kSlots;

int side_of(int slot) {
  return slot >= GateGraph::kOwnSlots ? 1 : 0;
}

}  // namespace

/// Calls `visit(neighbour, cost, via)`, where `via` leads from the neighbour back to `gate`.
template <typename Visit>
void GateSearch::for_each_neighbour(int gate, Visit visit) const {
  for (int side = 0; side < 2; ++side) {
    const Door door = graph_.door(gate, side);
    graph_.for_each_edge(door, [&](int slot, Distance cost) {
      visit(graph_.gate({door.tile, slot}), cost,
            static_cast<Via>(side_of(slot) * kSlots + door.slot));
    });
  }
}

inline void GateSearch::enqueue(int gate) {
  labels_[gate].queued = true;
  queue_.push({gate, labels_[gate].distance});
}

/// Whether an entry that left the queue was up to date.
bool GateSearch::claim(GateQueue::Entry entry) {
  Label& label = labels_[entry.gate];
  return label.distance == entry.distance && std::exchange(label.queued, false);
}

/// Ties go to the lesser `via`, so that the route does not depend on the order of the edits.
inline void GateSearch::offer(int gate, Distance distance, Via via) {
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

void GateSearch::leave_root() {
  const auto costs = graph_.costs_from(*root_);
  for (int slot = 0; slot < kSlots; ++slot) {
    if (costs[slot] == kUnreachable) continue;
    offer(graph_.gate({graph_.tile_at(*root_), slot}), costs[slot], kFromRoot + side_of(slot));
  }
}

void GateSearch::restart(cv::Point root) {
  root_ = root;
  labels_.assign(graph_.gate_limit(), {});
  queue_ = {};
  tidy_size_ = 0;
}

void GateSearch::repair(std::span<const int> tiles) {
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
    for_each_neighbour(cut_[i], [&](int neighbour, Distance, Via via) {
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
void GateSearch::tidy_queue() {
  constexpr std::size_t kHarmless = 4096;  // entries
  if (queue_.size() <= 2 * tidy_size_ + kHarmless) return;
  std::vector<int> waiting;
  while (queue_.has_below(kUnreachable)) {
    const GateQueue::Entry entry = queue_.pop();
    if (claim(entry)) waiting.push_back(entry.gate);
  }
  for (const int gate : waiting) enqueue(gate);
  tidy_size_ = queue_.size();
}

Distance GateSearch::reach(cv::Point target, std::vector<Leg>& legs,
                           std::vector<Expansion>& expansions) {
  const int tile = graph_.tile_at(target);
  const auto last_costs = graph_.costs_from(target);
  Distance least = kUnreachable;
  std::optional<Door> last;
  const auto find_least = [&] {
    least = graph_.cost_within_tile(*root_, target);
    last.reset();
    for (int slot = 0; slot < kSlots; ++slot) {
      if (last_costs[slot] == kUnreachable) continue;
      const Distance before = labels_[graph_.gate({tile, slot})].distance;
      if (before == kUnreachable || before + last_costs[slot] >= least) continue;
      least = before + last_costs[slot];
      last = {tile, slot};
    }
  };

  leave_root();
  find_least();
  while (queue_.has_below(least)) {
    const GateQueue::Entry entry = queue_.pop();
    if (!claim(entry)) continue;
    expansions.push_back(entry);
    const int gate = entry.gate;
    for_each_neighbour(gate, [&](int neighbour, Distance cost, Via via) {
      offer(neighbour, entry.distance + cost, via);
    });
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

void GateSearch::list_legs(Door last, cv::Point target, std::vector<Leg>& legs) const {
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
