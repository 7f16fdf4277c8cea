#include "search/router.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>
#include <utility>

#include "search/centreline.hpp"
#include "search/distances.hpp"
#include "search/gates.hpp"

namespace mazesolve {

struct Router::State {
  explicit State(const Floor& floor) : graph(floor) {}

  void search(cv::Point start, cv::Point goal);
  void list_pixels();

  GateGraph graph;
  Distances distances{graph};
  Centreline line;

  std::optional<std::pair<cv::Point, cv::Point>> ends;  ///< of the last `solve`
  std::vector<cv::Rect> edits;                          ///< since then
  std::vector<Distances::Expansion> expansions, last_expansions;

  Cost cost = kUnreachable;
  std::vector<Leg> legs, listed_legs;  ///< from the root
  std::vector<std::size_t> leg_ends;   ///< in `pixels`, for each of `listed_legs`
  std::vector<cv::Point> pixels;       ///< from the root
  std::vector<cv::Point> reversed_pixels;
};

/// The search is rooted at the end that stands still, which is usually the goal: the other one then
/// moves for almost nothing.
void Router::State::search(cv::Point start, cv::Point goal) {
  if (distances.root() != goal && distances.root() != start) {
    distances.restart(ends && ends->first == start ? start : goal);
  }
  cost = distances.reach(distances.root() == goal ? start : goal, legs, expansions);
}

/// Refines `legs` to `pixels`, from the first one that is new.
void Router::State::list_pixels() {
  const auto first_new = std::ranges::mismatch(legs, listed_legs).in1;
  leg_ends.resize(first_new - legs.begin());
  pixels.resize(leg_ends.empty() ? 0 : leg_ends.back());
  for (auto leg = first_new; leg != legs.end(); ++leg) {
    append_way(leg->open, leg->from, leg->to, pixels);
    leg_ends.push_back(pixels.size());
  }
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
  state.distances.repair(tiles);

  constexpr std::size_t kMaxEdits = 16;  // each is compared with the whole line
  if (state.edits.size() < kMaxEdits) state.edits.emplace_back();
  for (const int tile : tiles) {
    state.edits.back() |= cv::Rect(state.graph.origin(tile), cv::Size(kTileSize, kTileSize));
  }
}

unsigned Router::solve(const Floor& floor, cv::Point start, cv::Point goal) {
  State& state = *state_;
  if (state.ends == std::pair(start, goal) && state.edits.empty()) return 0;
  const auto is_open = [&](cv::Point end) {
    return cv::Rect({}, floor.open.size()).contains(end) && floor.open(end) != 0;
  };
  state.expansions.clear();
  if (is_open(start) && is_open(goal)) {
    state.search(start, goal);
  } else {
    state.cost = kUnreachable;
    state.legs.clear();
  }
  state.list_pixels();
  const bool from_goal = state.distances.root() == goal;
  if (from_goal) state.reversed_pixels.assign(state.pixels.rbegin(), state.pixels.rend());
  state.line.follow(floor, from_goal ? state.reversed_pixels : state.pixels, state.edits);
  state.ends = {start, goal};
  state.edits.clear();

  const auto expanded = static_cast<unsigned>(state.expansions.size());
  if (expanded > 0) std::swap(state.expansions, state.last_expansions);
  return expanded;
}

const std::vector<cv::Point2f>& Router::path() const {
  return state_->line.path();
}

double Router::cost() const {
  return state_->cost == kUnreachable ? std::numeric_limits<double>::infinity()
                                      : static_cast<double>(state_->cost) / kCostPerPixel;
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
      float cost = static_cast<float>(distance) / kCostPerPixel;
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
