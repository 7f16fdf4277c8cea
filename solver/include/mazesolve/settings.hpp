// What the user asks for. Any of it may change from one frame to the next.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "mazesolve/calibration.hpp"
#include "mazesolve/image.hpp"

namespace mazesolve {

/// Whether a route may lead through parts of the sheet that are hidden now.
enum class Occlusion { kRemember, kBlock };

/// `kFrame` takes the whole frame as the maze, pixel for pixel.
enum class Detect { kAuto, kFrame };

enum class Algorithm { kIncremental, kBfs, kDfs, kAstar, kDijkstra, kWavefront, kMorphology };

enum class Cost { kWalls, kSoftWalls, kGradient, kColorStrict, kColorFuzzy };

/// The camera's picture; the sheet from straight above; that as the solver reads it; or only what
/// is drawn, on transparent black.
enum class View { kCamera, kRectified, kWalls, kOverlay };

/// OpenCV's, by the bits along a side and the number of markers.
enum class MarkerDictionary {
  k4x4Of50,
  k4x4Of100,
  k4x4Of250,
  k4x4Of1000,
  k5x5Of50,
  k5x5Of100,
  k5x5Of250,
  k5x5Of1000,
  k6x6Of50,
  k6x6Of100,
  k6x6Of250,
  k6x6Of1000,
  k7x7Of50,
  k7x7Of100,
  k7x7Of250,
  k7x7Of1000,
  kArucoOriginal,
  kAprilTag16h5,
  kAprilTag25h9,
  kAprilTag36h10,
  kAprilTag36h11,
};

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
  /// The numbers of the markers that are these ends, and win over all others; -1 for none.
  int start_marker = -1;
  int goal_marker = -1;
  MarkerDictionary marker_dictionary = MarkerDictionary::k4x4Of50;
  /// The thing that lies at the given or clicked start is the start from then on.
  bool follow_start = false;
  /// Frame pixels, clockwise from the sheet's origin: the maze's corners under a fixed camera.
  /// Nothing is searched for, the lock is never lost, and their outline is a wall.
  std::optional<std::array<Point, 4>> fixed_corners{};
  /// Sheet coordinates are then free of the lens's distortion. Frame pixels stay the frame's own.
  std::optional<Calibration> calibration{};
  bool operator==(const Settings&) const = default;
};

/// How to draw.
struct Style {
  std::uint32_t path_color = 0xffff0000;  ///< ARGB
  double path_width = 0;                  ///< frame pixels; 0 suits the corridors
  double path_progress = 1;               ///< the share of the path that is drawn, from the start
  bool show_status = true;                ///< outline a maze that has no path, and say why
  View view = View::kCamera;
  /// While the path is hidden, so many pitches of the way on from the trail's tip are drawn.
  double hint_length = 0;
};

}  // namespace mazesolve
