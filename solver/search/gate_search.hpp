// Dijkstra's search over the gates, which can be stopped, repaired and resumed.
//
// Each reached gate remembers the edge that it was reached by. A change cuts off what was reached
// through the changed tiles, which needs no queue, and the search resumes from the rim of the cut.
// LPA* would expand each of those gates twice, first to raise its distance and then to lower it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "search/gate_queue.hpp"
#include "search/gates.hpp"

namespace mazesolve {

/// A part of a route that lies within one tile.
struct Leg {
  cv::Point from, to;
  Board open = 0;
  bool operator==(const Leg&) const = default;
};

class GateSearch {
 public:
  using Expansion = GateQueue::Entry;

  /// `graph` must outlive this.
  explicit GateSearch(const GateGraph& graph) : graph_(graph) {}

  /// Forgets everything, and measures from the open pixel `root`.
  void restart(cv::Point root);
  /// Forgets what depended on `tiles`, which have changed.
  void repair(std::span<const int> tiles);
  /// Searches just far enough to know the least cost from the root to the open pixel `target`.
  /// Writes the route, from the root, to `legs`, and appends the work done to `expansions`.
  Distance reach(cv::Point target, std::vector<Leg>& legs, std::vector<Expansion>& expansions);

  [[nodiscard]] std::optional<cv::Point> root() const { return root_; }

 private:
  /// The edge that a gate was reached by: `kSlots` times the gate's side, plus the parent's slot.
  using Via = std::uint8_t;
  static constexpr Via kFromRoot = 2 * GateGraph::kSlots;
  static constexpr Via kUnreached = kFromRoot + 2;  ///< after `kFromRoot` for each side

  struct Label {
    Distance distance = kUnreachable;
    Via via = kUnreached;
    bool queued = false;
  };

  template <typename Visit>
  void for_each_neighbour(int gate, Visit visit) const;
  void offer(int gate, Distance distance, Via via);
  void enqueue(int gate);
  bool claim(GateQueue::Entry entry);
  void leave_root();
  void tidy_queue();
  void list_legs(Door last, cv::Point target, std::vector<Leg>& legs) const;

  const GateGraph& graph_;
  std::optional<cv::Point> root_;
  std::vector<Label> labels_;
  GateQueue queue_;             ///< some of its entries are out of date
  std::size_t tidy_size_ = 0;   ///< of the queue when none was
  std::vector<int> cut_, rim_;  ///< working space for `repair`
};

}  // namespace mazesolve
