#include "search/router.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>
#include <utility>

#include "search/centreline.hpp"
#include "search/gate_search.hpp"
#include "search/gates.hpp"

namespace mazesolve {

struct Router::State {
  explicit State(const Floor& floor) : graph(floor) {}

  void list_pixels();

  GateGraph graph;
  GateSearch search{graph};
  Centreline line;

  std::optional<std::pair<cv::Point, cv::Point>> ends;  ///< of the last `solve`
  bool edited = false;                                  ///< since then
  std::vector<GateSearch::Expansion> expansions, last_expansions;

  Distance cost = kUnreachable;
  std::vector<Leg> legs, listed_legs;
  std::vector<int> leg_ends;  ///< in `pixels`, for each of `listed_legs`
  std::vector<cv::Point> pixels;
};

/// Refines `legs` to `pixels`. Those that were listed at either end of the last route are kept.
void Router::State::list_pixels() {
  const auto head = std::ranges::mismatch(legs, listed_legs).in1 - legs.begin();
  const auto tail = std::mismatch(legs.rbegin(), legs.rend() - head, listed_legs.rbegin(),
                                  listed_legs.rend() - head)
                        .first -
                    legs.rbegin();
  // The first leg of the tail is redone, as it may begin on the last pixel of the one before it.
  const auto kept = std::max<std::ptrdiff_t>(tail - 1, 0);
  const int old_end = kept > 0 ? leg_ends.end()[-kept - 1] : static_cast<int>(pixels.size());
  const std::vector<cv::Point> kept_pixels(pixels.begin() + old_end, pixels.end());
  const std::vector<int> kept_ends(leg_ends.end() - kept, leg_ends.end());

  leg_ends.resize(head);
  pixels.resize(head == 0 ? 0 : leg_ends.back());
  for (auto leg = legs.begin() + head; leg != legs.end() - kept; ++leg) {
    append_way(leg->open, graph.origin(leg->tile), leg->from, leg->to, pixels);
    leg_ends.push_back(static_cast<int>(pixels.size()));
  }
  for (const int end : kept_ends)
    leg_ends.push_back(end - old_end + static_cast<int>(pixels.size()));
  pixels.insert(pixels.end(), kept_pixels.begin(), kept_pixels.end());
  std::swap(legs, listed_legs);
}

Router::Router(const Floor& floor) : state_(std::make_unique<State>(floor)) {}
Router::~Router() = default;
Router::Router(Router&&) noexcept = default;
Router& Router::operator=(Router&&) noexcept = default;

void Router::update(const Floor& floor, cv::Rect area) {
  State& state = *state_;
  const std::span<const int> tiles = state.graph.update(floor, area);
  if (tiles.empty()) return;
  state.search.repair(tiles);
  cv::Rect changed;
  for (const int tile : tiles) {
    changed |= cv::Rect(state.graph.origin(tile), cv::Size(kBoardSide, kBoardSide));
  }
  state.line.spoil(floor, changed);
  state.edited = true;
}

unsigned Router::solve(const Floor& floor, cv::Point start, cv::Point goal) {
  State& state = *state_;
  if (state.ends == std::pair(start, goal) && !state.edited) return 0;
  const auto is_open = [&](cv::Point end) {
    return cv::Rect({}, floor.open.size()).contains(end) && floor.open(end) != 0;
  };
  state.expansions.clear();
  state.cost = is_open(start) && is_open(goal) ? state.search.connect(start, goal, state.expansions)
                                               : kUnreachable;
  // Without a route the last line is kept, for when the way opens again.
  if (state.cost != kUnreachable) {
    state.search.list_legs(state.legs);
    state.list_pixels();
    state.line.follow(floor, state.pixels);
  }
  state.ends = {start, goal};
  state.edited = false;

  const auto expanded = static_cast<unsigned>(state.expansions.size());
  if (expanded > 0) std::swap(state.expansions, state.last_expansions);
  return expanded;
}

const std::vector<cv::Point2f>& Router::path() const {
  static const std::vector<cv::Point2f> kNoPath;
  return state_->cost == kUnreachable ? kNoPath : state_->line.path();
}

double Router::cost() const {
  return state_->cost == kUnreachable ? std::numeric_limits<double>::infinity()
                                      : static_cast<double>(state_->cost) / kPixelDistance;
}

Trace Router::trace() const {
  const GateGraph& graph = state_->graph;
  Trace trace;
  trace.reached = cv::Mat1i(graph.map_size(), -1);
  trace.cost = cv::Mat1f(graph.map_size(), 0.F);
  for (const auto& [gate, distance] : state_->last_expansions) {
    for (int side = 0; side < 2; ++side) {
      const Door door = graph.door(gate, side);
      const cv::Point origin = graph.origin(door.tile);
      const int entry = graph.square(door);
      if (!graph.exists(door) || trace.reached(origin + place_of(entry)) >= 0) continue;
      float cost = static_cast<float>(distance) / kPixelDistance;
      for (Board wave = 0, front = only(entry); front != 0; ++cost) {
        wave |= front;
        for (; front != 0; front &= front - 1) {
          const cv::Point pixel = origin + place_of(std::countr_zero(front));
          trace.reached(pixel) = trace.steps;
          trace.cost(pixel) = cost;
        }
        front = spread(wave, graph.open(door.tile)) & ~wave;
      }
    }
    ++trace.steps;
  }
  return trace;
}

}  // namespace mazesolve
