// Dijkstra's search over the gates, from both ends, which can be stopped, repaired and resumed.
//
// Each reached gate remembers the edge that it was reached by. A change cuts off what was reached
// by edges that it spoiled, which needs no queue, and the search resumes from the rim of the cut.
// LPA* would expand each of those gates twice, first to raise its distance and then to lower it.
//
// One wave alone would have to win back everything behind a new wall. Two share the gap, and come
// to meet where the edits are, so that the next one there cuts off little.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "search/gate_queue.hpp"
#include "search/gates.hpp"

namespace mazesolve {

/// A part of a route that lies within one tile.
struct Leg {
  int tile = 0;
  int from = 0, to = 0;  ///< squares
  Board open = 0;
  bool operator==(const Leg&) const = default;
};

class GateSearch {
 public:
  using Expansion = GateQueue::Entry;

  /// `graph` must outlive this.
  explicit GateSearch(const GateGraph& graph)
      : graph_(graph), borders_(graph.borders()), labels_(borders_ * graph.most_gates()) {}

  /// Forgets what depended on `tiles`, which have changed.
  void repair(std::span<const int> tiles);
  /// Searches just far enough to know the least distance between two open pixels, and appends the
  /// work done to `expansions`.
  Distance connect(cv::Point start, cv::Point goal, std::vector<Expansion>& expansions);
  /// The route that `connect` found, from the start. Of equal ones it keeps to the last one listed.
  void list_legs(std::vector<Leg>& legs);

 private:
  enum Source { kStart, kGoal };

  /// The edge that a gate was reached by: `kSlots` times the gate's side, plus the parent's slot.
  using Via = std::uint8_t;
  static constexpr Via kFromRoot = 2 * GateGraph::kSlots;  ///< plus the gate's side
  static constexpr Via kUnreached = kFromRoot + 2;

  /// What the two waves know of a gate.
  struct Label {
    std::array<Distance, 2> distance{kUnreachable, kUnreachable};
    std::array<Via, 2> via{kUnreached, kUnreached};
    std::array<bool, 2> queued{};
    bool in_meetings = false;
    bool on_route = false;

    [[nodiscard]] bool met() const { return via[kStart] != kUnreached && via[kGoal] != kUnreached; }
    [[nodiscard]] Distance total() const { return distance[kStart] + distance[kGoal]; }
  };
  struct Wave {
    std::optional<cv::Point> root;
    GateQueue queue;            ///< some of its entries are out of date
    std::size_t tidy_size = 0;  ///< of the queue when none was
  };

  /// Few borders have a second gate, so the first ones are kept together, and fill cache lines.
  /// The later ones take no memory until there are some.
  [[nodiscard]] std::size_t index_of(unsigned gate) const {
    return gate % GateGraph::kSlotsPerBorder * borders_ + gate / GateGraph::kSlotsPerBorder;
  }
  Label& label_of(int gate) { return labels_[index_of(gate)]; }
  [[nodiscard]] const Label& label_of(int gate) const { return labels_[index_of(gate)]; }

  template <typename Visit>
  void for_each_neighbour(int gate, Visit visit) const;
  void offer(Source source, int gate, Distance distance, Via via);
  void enqueue(Source source, int gate);
  bool claim(Source source, GateQueue::Entry entry);
  [[nodiscard]] bool is_upheld(Source source, int gate) const;
  void cut(Source source, std::span<const int> tiles);
  void tidy_queue(Source source);
  bool root_at(Source source, cv::Point root);
  void review_meetings();
  Via way_back(Source source, int gate) const;
  void retrace(Source source, int gate, std::vector<Leg>& legs, std::vector<int>& gates) const;

  const GateGraph& graph_;
  std::size_t borders_;
  std::vector<Label> labels_;
  std::array<Wave, 2> waves_;
  std::vector<int> meetings_;  ///< every gate that both waves have reached, and some that they had
  Distance least_ = kUnreachable;
  std::vector<int> route_;      ///< the gates that are `on_route`
  std::vector<int> cut_, rim_;  ///< working space
};

}  // namespace mazesolve
