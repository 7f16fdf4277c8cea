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

  void search(cv::Point start, cv::Point goal);
  std::span<const cv::Point> list_pixels(cv::Point start);

  GateGraph graph;
  GateSearch gate_search{graph};
  Centreline line;

  std::optional<std::pair<cv::Point, cv::Point>> ends;  ///< of the last `solve`
  bool edited = false;                                  ///< since then
  std::vector<GateSearch::Expansion> expansions, last_expansions;

  Distance cost = kUnreachable;
  std::vector<Leg> legs, listed_legs;  ///< from the root
  std::vector<std::size_t> leg_ends;   ///< in `pixels`, for each of `listed_legs`
  std::vector<cv::Point> pixels;       ///< from the root
  std::vector<cv::Point> reversed_pixels;
};

/// The search is rooted at the end that stands still, which is usually the goal: the other one then
/// moves for almost nothing.
void Router::State::search(cv::Point start, cv::Point goal) {
  if (gate_search.root() != goal && gate_search.root() != start) {
    gate_search.restart(ends && ends->first == start ? start : goal);
  }
  cost = gate_search.reach(gate_search.root() == goal ? start : goal, legs, expansions);
}

/// Refines `legs` to `pixels`, from the first one that is new. Returns them from the start.
std::span<const cv::Point> Router::State::list_pixels(cv::Point start) {
  const auto first_new = std::ranges::mismatch(legs, listed_legs).in1;
  leg_ends.resize(first_new - legs.begin());
  pixels.resize(leg_ends.empty() ? 0 : leg_ends.back());
  for (auto leg = first_new; leg != legs.end(); ++leg) {
    append_way(leg->open, leg->from, leg->to, pixels);
    leg_ends.push_back(pixels.size());
  }
  std::swap(legs, listed_legs);
  if (pixels.front() == start) return pixels;
  reversed_pixels.assign(pixels.rbegin(), pixels.rend());
  return reversed_pixels;
}

Router::Router(const Floor& floor) : state_(std::make_unique<State>(floor)) {}
Router::~Router() = default;
Router::Router(Router&&) noexcept = default;
Router& Router::operator=(Router&&) noexcept = default;

void Router::update(const Floor& floor, cv::Rect area) {
  State& state = *state_;
  const std::span<const int> tiles = state.graph.update(floor, area);
  if (tiles.empty()) return;
  state.gate_search.repair(tiles);
  cv::Rect changed;
  for (const int tile : tiles) {
    changed |= cv::Rect(state.graph.origin(tile), cv::Size(kTileSize, kTileSize));
  }
  state.line.spoil(changed);
  state.edited = true;
}

unsigned Router::solve(const Floor& floor, cv::Point start, cv::Point goal) {
  State& state = *state_;
  if (state.ends == std::pair(start, goal) && !state.edited) return 0;
  const auto is_open = [&](cv::Point end) {
    return cv::Rect({}, floor.open.size()).contains(end) && floor.open(end) != 0;
  };
  state.expansions.clear();
  state.cost = kUnreachable;
  if (is_open(start) && is_open(goal)) state.search(start, goal);
  // Without a route the last line is kept, for when the way opens again.
  if (state.cost != kUnreachable) state.line.follow(floor, state.list_pixels(start));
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
      const cv::Point entry = graph.pixel(door);
      if (!graph.exists(door) || trace.reached(entry) >= 0) continue;
      const cv::Point origin = graph.origin(door.tile);
      float cost = static_cast<float>(distance) / kPixelDistance;
      for (Board wave = 0, front = only(square_of(entry)); front != 0; ++cost) {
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
