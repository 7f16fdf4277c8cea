#include "search/gate_search.hpp"

#include <algorithm>
#include <utility>

namespace mazesolve {
namespace {

constexpr int kSlots = GateGraph::kSlots;

}  // namespace

/// Calls `visit(neighbour, cost, back, forth)`. `back` leads from the neighbour to `gate`, and
/// `forth` the other way.
template <typename Visit>
void GateSearch::for_each_neighbour(int gate, Visit visit) const {
  for (int side = 0; side < 2; ++side) {
    const Door door = graph_.door(gate, side);
    graph_.for_each_edge(door, [&](int slot, Distance cost) {
      visit(graph_.gate({door.tile, slot}), cost,
            static_cast<Via>(graph_.side({door.tile, slot}) * kSlots + door.slot),
            static_cast<Via>(side * kSlots + slot));
    });
  }
}

inline void GateSearch::enqueue(Source source, int gate) {
  label_of(gate).queued[source] = true;
  waves_[source].queue.push({gate, label_of(gate).distance[source]});
}

/// Whether an entry that left the queue was up to date.
inline bool GateSearch::claim(Source source, GateQueue::Entry entry) {
  Label& label = label_of(entry.gate);
  return label.distance[source] == entry.distance && std::exchange(label.queued[source], false);
}

inline void GateSearch::offer(Source source, int gate, Distance distance, Via via) {
  Label& label = label_of(gate);
  if (distance >= label.distance[source]) return;
  label.distance[source] = distance;
  label.via[source] = via;
  enqueue(source, gate);
  if (!label.met()) return;
  least_ = std::min(least_, label.total());
  if (!std::exchange(label.in_meetings, true)) meetings_.push_back(gate);
}

void GateSearch::repair(std::span<const int> tiles) {
  labels_.resize(borders_ * graph_.most_gates());
  for (const Source source : {kStart, kGoal}) cut(source, tiles);
}

/// Whether a wave still reaches a gate at no more than its distance, by the edge that it came by.
bool GateSearch::is_upheld(Source source, int gate) const {
  const Label& label = label_of(gate);
  const Via via = label.via[source];
  if (via >= kFromRoot) return false;
  const Door door = graph_.door(gate, via / kSlots);
  bool upheld = false;
  graph_.for_each_edge(door, [&](int slot, Distance cost) {
    if (slot != via % kSlots || cost > label.distance[source]) return;
    upheld =
        label_of(graph_.gate({door.tile, slot})).distance[source] <= label.distance[source] - cost;
  });
  return upheld;
}

/// Takes from a wave those gates of `tiles` that it no longer reaches as it did, and all that it
/// reached through them.
void GateSearch::cut(Source source, std::span<const int> tiles) {
  const auto forget = [source](Label& label) {
    label.distance[source] = kUnreachable;
    label.via[source] = kUnreached;
    label.queued[source] = false;
  };
  cut_.clear();
  rim_.clear();
  for (const int tile : tiles) {
    for (int slot = 0; slot < kSlots; ++slot) {
      const int gate = graph_.gate({tile, slot});
      if (gate < 0 || index_of(gate) >= labels_.size()) continue;
      if (!graph_.exists({tile, slot})) {
        forget(label_of(gate));  // it may just have gone
      } else if (is_upheld(source, gate)) {
        rim_.push_back(gate);  // it may have new edges
      } else {
        forget(label_of(gate));
        cut_.push_back(gate);
      }
    }
  }
  for (std::size_t i = 0; i < cut_.size(); ++i) {
    for_each_neighbour(cut_[i], [&](int neighbour, Distance, Via back, Via) {
      Label& label = label_of(neighbour);
      if (label.via[source] == back) {
        forget(label);
        cut_.push_back(neighbour);
      } else if (label.via[source] != kUnreached) {
        rim_.push_back(neighbour);
      }
    });
  }
  for (const int gate : rim_) {
    const Label& label = label_of(gate);
    if (label.via[source] != kUnreached && !label.queued[source]) enqueue(source, gate);
  }
  tidy_queue(source);
}

/// Entries beyond where the waves meet are never taken out, so endless edits would pile them up.
void GateSearch::tidy_queue(Source source) {
  constexpr std::size_t kHarmless = 256;  // entries
  Wave& wave = waves_[source];
  if (wave.queue.size() <= 2 * wave.tidy_size + kHarmless) return;
  std::vector<int> waiting;
  while (!wave.queue.empty()) {
    const GateQueue::Entry entry = wave.queue.pop();
    if (claim(source, entry)) waiting.push_back(entry.gate);
  }
  for (const int gate : waiting) enqueue(source, gate);
  wave.tidy_size = wave.queue.size();
}

/// Has a wave set out from `root`. Returns whether that is a new place.
bool GateSearch::root_at(Source source, cv::Point root) {
  const std::optional<cv::Point> old = std::exchange(waves_[source].root, root);
  if (old && *old != root) cut(source, std::array{graph_.tile_at(*old)});
  const auto costs = graph_.costs_from(root);
  for (int slot = 0; slot < kSlots; ++slot) {
    if (costs[slot] == kUnreachable) continue;
    offer(source, graph_.gate({graph_.tile_at(root), slot}), costs[slot],
          kFromRoot + graph_.side({graph_.tile_at(root), slot}));
  }
  return old != root;
}

/// Works out `least_` again after cuts.
void GateSearch::review_meetings() {
  least_ = graph_.cost_within_tile(*waves_[kStart].root, *waves_[kGoal].root);
  std::erase_if(meetings_, [&](int gate) {
    Label& label = label_of(gate);
    label.in_meetings = label.met();
    if (label.in_meetings) least_ = std::min(least_, label.total());
    return !label.in_meetings;
  });
}

Distance GateSearch::connect(cv::Point start, cv::Point goal, std::vector<Expansion>& expansions) {
  const bool start_moved = root_at(kStart, start);
  const bool goal_moved = root_at(kGoal, goal);
  review_meetings();

  // An end that has moved will move again, which costs nothing once the other's wave has reached
  // it.
  const bool take_turns = !start_moved && !goal_moved;
  Source source = goal_moved && !start_moved ? kStart : kGoal;
  GateQueue& from_start = waves_[kStart].queue;
  GateQueue& from_goal = waves_[kGoal].queue;
  while (!from_start.empty() && !from_goal.empty() &&
         from_start.bound() + from_goal.bound() < least_) {
    const GateQueue::Entry entry = waves_[source].queue.pop();
    if (!claim(source, entry)) continue;
    expansions.push_back(entry);
    for_each_neighbour(entry.gate, [&](int neighbour, Distance cost, Via back, Via) {
      offer(source, neighbour, entry.distance + cost, back);
    });
    if (take_turns) source = source == kStart ? kGoal : kStart;
  }
  return least_;
}

/// The edge by which a shortest way leaves `gate` for a wave's root.
GateSearch::Via GateSearch::way_back(Source source, int gate) const {
  const Label& label = label_of(gate);
  Via via = label.via[source];
  if (via < kFromRoot && label.on_route) {
    const Door parent{graph_.door(gate, via / kSlots).tile, via % kSlots};
    if (label_of(graph_.gate(parent)).on_route) return via;
  }
  for_each_neighbour(gate, [&](int neighbour, Distance cost, Via, Via forth) {
    const Label& other = label_of(neighbour);
    if (other.on_route && cost <= label.distance[source] &&
        other.distance[source] == label.distance[source] - cost) {
      via = forth;
    }
  });
  return via;
}

/// Appends the legs and the gates from `gate` back to a wave's root.
void GateSearch::retrace(Source source, int gate, std::vector<Leg>& legs,
                         std::vector<int>& gates) const {
  while (true) {
    gates.push_back(gate);
    const Via via = way_back(source, gate);
    const Door from = graph_.door(gate, via < kFromRoot ? via / kSlots : via - kFromRoot);
    const Door to{from.tile, via % kSlots};
    const int end = via < kFromRoot ? graph_.square(to) : square_of(*waves_[source].root);
    legs.push_back({from.tile, graph_.square(from), end, graph_.open(from.tile)});
    if (via >= kFromRoot) return;
    gate = graph_.gate(to);
  }
}

void GateSearch::list_legs(std::vector<Leg>& legs) {
  std::optional<int> meeting;
  for (const int gate : meetings_) {
    const Label& label = label_of(gate);
    if (label.total() == least_ && (!meeting || label.on_route)) meeting = gate;
  }
  legs.clear();
  std::vector<int> route;
  if (meeting) {
    retrace(kStart, *meeting, legs, route);
    std::ranges::reverse(legs);
    for (Leg& leg : legs) std::swap(leg.from, leg.to);
    retrace(kGoal, *meeting, legs, route);
  } else {
    const int tile = graph_.tile_at(*waves_[kStart].root);
    legs.push_back(
        {tile, square_of(*waves_[kStart].root), square_of(*waves_[kGoal].root), graph_.open(tile)});
  }
  for (const int gate : route_) label_of(gate).on_route = false;
  route_ = std::move(route);
  for (const int gate : route_) label_of(gate).on_route = true;
}

}  // namespace mazesolve
