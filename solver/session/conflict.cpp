// Which settings make no sense together.
#include <algorithm>
#include <cmath>
#include <format>
#include <string>
#include <utility>

#include "mazesolve/mazesolve.hpp"
#include "track/aruco.hpp"
#include "track/dictionaries.hpp"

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

/// The text is static, as `conflict` promises.
std::string_view no_such_marker(MarkerDictionary dictionary, bool of_goal) {
  static const auto texts = [] {
    std::array<std::array<std::string, 2>, kDictionaries.size()> all;
    for (std::size_t i = 0; i < 2 * all.size(); ++i) {
      const DictionaryInfo& info = kDictionaries.at(i / 2);
      all.at(i / 2).at(i % 2) =
          std::format("{}-marker is not in the marker-dictionary {}, whose numbers are 0 to {}",
                      i % 2 == 0 ? "start" : "goal", info.name, info.markers - 1);
    }
    return all;
  }();
  return texts.at(std::to_underlying(dictionary)).at(of_goal ? 1 : 0);
}

std::string_view bad_markers(const Settings& settings) {
  if (settings.start_marker == -1 && settings.goal_marker == -1) return {};
  if (!has_aruco()) return "markers need OpenCV's aruco module, which this build was made without";
  if (static_cast<std::size_t>(settings.marker_dictionary) >= kDictionaries.size()) {
    return "there is no such marker-dictionary";
  }
  for (const bool of_goal : {false, true}) {
    const int id = of_goal ? settings.goal_marker : settings.start_marker;
    if (id < -1 || id >= info_of(settings.marker_dictionary).markers) {
      return no_such_marker(settings.marker_dictionary, of_goal);
    }
  }
  if (settings.start_marker == settings.goal_marker)
    return "start-marker and goal-marker are the same";
  return {};
}

std::string_view bad_corners(const Settings& settings) {
  if (!settings.fixed_corners) return {};
  const std::array<Point, 4>& corners = *settings.fixed_corners;
  int clockwise = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point& at = corners[i];
    if (!(std::hypot(at.x, at.y) < 2 * kMaxFrameSide))
      return "fixed-corners lie far outside any frame";
    const Point in{at.x - corners[(i + 3) % 4].x, at.y - corners[(i + 3) % 4].y};
    const Point out{corners[(i + 1) % 4].x - at.x, corners[(i + 1) % 4].y - at.y};
    const double turn = in.x * out.y - in.y * out.x;
    if (std::abs(turn) <=
        kMinFrameSide * std::max(std::hypot(in.x, in.y), std::hypot(out.x, out.y))) {
      return "fixed-corners lie too close together, or three of them in a line";
    }
    clockwise += turn > 0 ? 1 : 0;
  }
  if (clockwise == 0) return "fixed-corners run anticlockwise: give them clockwise";
  if (clockwise == 2) return "the sides between fixed-corners cross: give them in order, clockwise";
  return clockwise == 4 ? "" : "one of fixed-corners lies within the other three";
}

std::string_view bad_calibration(const Settings& settings) {
  if (!settings.calibration) return {};
  const Calibration& lens = *settings.calibration;
  if (!is_positive(lens.focal_length.x) || !is_positive(lens.focal_length.y)) {
    return "the calibration's focal lengths must be positive";
  }
  if (!is_finite(lens.principal_point) ||
      !std::ranges::all_of(lens.distortion, [](double term) { return std::isfinite(term); })) {
    return "the calibration's numbers must be finite";
  }
  if (lens.width < 0 || lens.height < 0 || (lens.width == 0) != (lens.height == 0)) {
    return "the calibration's width and height must both be positive, or both 0";
  }
  return {};
}

std::string_view bad_detect(const Settings& settings) {
  if (settings.detect == Detect::kAuto) return {};
  if (settings.start_marker >= 0 || settings.goal_marker >= 0) return "markers need detect=auto";
  if (settings.follow_start) return "follow-start needs detect=auto";
  if (settings.fixed_corners) return "fixed-corners needs detect=auto";
  return settings.calibration ? "calibration needs detect=auto" : "";
}

}  // namespace

std::string_view conflict(const Settings& settings) {
  for (const auto check : {bad_value, bad_cost, bad_clearance, bad_markers, bad_corners,
                           bad_calibration, bad_detect}) {
    if (const std::string_view fault = check(settings); !fault.empty()) return fault;
  }
  return {};
}

}  // namespace mazesolve
