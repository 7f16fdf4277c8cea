// What is known about the maze in one frame.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "mazesolve/image.hpp"

#define MAZESOLVE_API __attribute__((visibility("default")))

namespace mazesolve {

enum class State {
  kSearching,  ///< no maze in view
  kUnclear,    ///< a maze that cannot be trusted yet
  kNoEnds,
  kUnsolvable,
  kSolved,
};

/// Why a maze in view has no path.
enum class Reason {
  kNone,
  kHidden,       ///< the route depends on a part that is covered
  kCropped,      ///< the maze runs off the frame
  kTooSmall,     ///< its corridors are too few pixels wide
  kBlurred,      ///< its walls are smeared
  kFaint,        ///< the route depends on a line that may or may not be a wall
  kNoEnds,       ///< the picture does not show two ends
  kBlocked,      ///< walls separate the ends
  kTooNarrow,    ///< every way is narrower than `Settings::clearance` allows
  kNotPerfect,   ///< `Algorithm::kMorphology` needs walls in exactly two pieces
  kBadSettings,  ///< the settings make no sense together: see `conflict`
  kGlare,        ///< the route depends on a part that glare burns out
  kGap,          ///< the route depends on a narrow gap, which may be a flaw in a wall
  kObstructed,   ///< something that was put in the maze closes every way
  kBridges,      ///< the route depends on a crossing that is in doubt
  kInverted,     ///< walls and corridors may have been taken for each other
  kOutline,      ///< it is not plain where the maze ends and its surroundings begin
  kUnsure,       ///< no way is seen, but the picture is not plain enough to deny one
  kNoMarker,     ///< the marker that is to be an end is not in view
  kLostStart,    ///< what `Settings::follow_start` follows is not in view
  kOneLevel,     ///< `Algorithm::kMorphology` cannot follow a corridor under a bridge
};

/// How a player's trail stands.
enum class TrailState {
  kNone,
  kOnRoute,
  kAstray,       ///< the shortest way on leads back along the trail
  kThroughWall,  ///< a pen or a counter has crossed one, wherever it is now
  kFinished,
};

/// The walls and the sheet's bend, for `Painter`. It never changes once it is in a result.
struct Scene;

/// Sheet coordinates belong to the maze's bounding rectangle, seen from straight above. Their unit
/// is millimetres with `Settings::maze_size`; otherwise the longer side is 1.
struct Result {
  State state = State::kSearching;
  Reason reason = Reason::kNone;
  unsigned maze_id = 0;   ///< changes when a different maze is locked
  unsigned route_id = 0;  ///< changes when the route on the sheet does
  int width = 0;          ///< of the frame
  int height = 0;
  std::array<Point, 4> corners{};      ///< in the frame, clockwise from the sheet's origin
  std::array<double, 9> homography{};  ///< frame to sheet, row by row
  std::optional<Point> start, goal;    ///< frame pixels
  std::vector<Point> path;             ///< frame pixels, from start to goal
  std::vector<Point> sheet_path;       ///< a robot's waypoints, in sheet coordinates
  double length = 0;                   ///< of the path, in sheet coordinates
  double seen_length = 0;              ///< of its first part, up to where it is only remembered
  bool crosses_walls = false;
  unsigned expanded = 0;               ///< search nodes, for this frame
  std::shared_ptr<const Scene> scene;  ///< null while searching, or with bad settings
  std::optional<Point> spot;  ///< frame pixels: the place that `reason` is about, if there is one
  /// With `Settings::start_marker`: where the marker's top edge faces, in degrees from the sheet's
  /// x axis toward its y axis, from -180 to 180. An upright marker has -90.
  std::optional<double> heading;
  /// A player's attempt with a finger, a pen or a counter, in frame pixels from the start.
  std::vector<Point> trail;
  TrailState trail_state = TrailState::kNone;
  double trail_progress = 0;  ///< 1 less the way left from the trail's tip over the whole way
};

/// A stable word, such as "no-ends". These views are of static, null-terminated text.
MAZESOLVE_API std::string_view name(State state);
MAZESOLVE_API std::string_view name(Reason reason);
MAZESOLVE_API std::string_view name(TrailState state);
/// What a person can do about it, in English.
MAZESOLVE_API std::string_view hint(Reason reason);

}  // namespace mazesolve
