// What the user asks for. Any of it may change from one frame to the next.
#pragma once

#include <cstdint>
#include <optional>

#include "mazesolve/image.hpp"

namespace mazesolve {

/// Whether a route may lead through parts of the sheet that are hidden now.
enum class Occlusion { kRemember, kBlock };

/// `kFrame` takes the whole frame as the maze, pixel for pixel.
enum class Detect { kAuto, kFrame };

enum class Algorithm { kIncremental, kBfs, kDfs, kAstar, kDijkstra, kWavefront, kMorphology };

enum class Cost { kWalls, kSoftWalls, kGradient, kColorStrict, kColorFuzzy };

/// The camera's picture; the sheet from straight above; or that as the solver reads it.
enum class View { kCamera, kRectified, kWalls };

struct Millimetres {
  double width = 0;
  double height = 0;
  bool operator==(const Millimetres&) const = default;
};

/// How to solve.
struct Settings {
  /// Frame pixels. Each is pinned to the sheet when it first falls on a maze, and moves with it.
  std::optional<Point> start, goal;
  /// Sheet coordinates. They win over `start` and `goal`.
  std::optional<Point> sheet_start, sheet_goal;
  std::optional<Millimetres> maze_size;
  double clearance = 0;  ///< a robot's half-width in millimetres; needs `maze_size`
  Occlusion occlusion = Occlusion::kRemember;
  Detect detect = Detect::kAuto;
  Algorithm algorithm = Algorithm::kIncremental;
  Cost cost = Cost::kWalls;
  int wall_cost = 100;            ///< of a wall pixel under `kSoftWalls`, where floor costs 1
  double color_tolerance = 2.25;  ///< the CIE difference that `kColorStrict` stays under
  bool show_search = false;       ///< record the search, for `Painter` to show
  int search_speed = 0;  ///< steps revealed per frame; 0: all at once; -1: on `Solver::step`
  bool operator==(const Settings&) const = default;
};

/// How to draw.
struct Style {
  std::uint32_t path_color = 0xffff0000;  ///< ARGB
  double path_width = 0;                  ///< frame pixels; 0 suits the corridors
  double path_progress = 1;               ///< the share of the path that is drawn, from the start
  bool show_status = true;                ///< outline a maze that has no path, and say why
  View view = View::kCamera;
};

}  // namespace mazesolve
