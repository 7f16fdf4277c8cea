// Which settings make no sense together.
#include <cmath>

#include "mazesolve/mazesolve.hpp"

namespace mazesolve {
namespace {

bool is_finite(const std::optional<Point>& point) {
  return !point || (std::isfinite(point->x) && std::isfinite(point->y));
}

bool is_positive(double value) {
  return std::isfinite(value) && value > 0;
}

std::string_view bad_value(const Settings& settings) {
  if (!is_finite(settings.start) || !is_finite(settings.goal) || !is_finite(settings.sheet_start) ||
      !is_finite(settings.sheet_goal)) {
    return "the start and the goal must be finite";
  }
  if (settings.maze_size &&
      !(is_positive(settings.maze_size->width) && is_positive(settings.maze_size->height))) {
    return "maze-size must be positive";
  }
  if (settings.clearance != 0 && !is_positive(settings.clearance)) {
    return "clearance must be finite and not negative";
  }
  return {};
}

std::string_view bad_cost(const Settings& settings) {
  if (settings.cost == Cost::kWalls) return {};
  if (settings.algorithm == Algorithm::kMorphology) return "morphology needs cost=walls";
  const bool ignores_weights =
      settings.algorithm == Algorithm::kBfs || settings.algorithm == Algorithm::kDfs;
  if (ignores_weights && settings.cost != Cost::kColorStrict) {
    return "bfs and dfs cannot weigh their steps: use dijkstra, astar or wavefront with this cost";
  }
  return {};
}

std::string_view bad_clearance(const Settings& settings) {
  if (settings.clearance == 0) return {};
  if (!settings.maze_size) return "clearance needs maze-size";
  if (settings.cost != Cost::kWalls) return "clearance needs cost=walls";
  if (settings.detect != Detect::kAuto) return "clearance needs detect=auto";
  return {};
}

}  // namespace

std::string_view conflict(const Settings& settings) {
  for (const auto check : {bad_value, bad_cost, bad_clearance}) {
    if (const std::string_view fault = check(settings); !fault.empty()) return fault;
  }
  return {};
}

}  // namespace mazesolve
