// Takes the robot and the markers off a reading, to which they may have been walls or covers, and
// closes the holes in an arena's floor. All in map pixels.
#pragma once

#include <optional>
#include <vector>

#include "map/body.hpp"
#include "model/reading.hpp"
#include "read/reader.hpp"
#include "track/aruco.hpp"

namespace mazesolve {

/// What stood on the sheet when it was read.
struct Occupants {
  std::optional<Seed> start;    ///< without one, the robot is what the start mark is on
  std::optional<Seed> goal;     ///< a marker
  std::vector<Marker> markers;  ///< any others
  bool is_arena = false;        ///< the settings are a robot's, so a lone disc is an end
  bool has_ball = false;        ///< so it may be a tilting labyrinth
  bool minds_holes = false;     ///< a dark disc on the floor is in its way

  /// The same on another map.
  [[nodiscard]] Occupants moved(const Mapping& to_new_map) const;
};

struct Lifted {
  Reading reading;
  float reach = 0;      ///< of the robot, from the start; 0 if there was none
  bool tested = false;  ///< its doubt is that of the way between the ends that it was given
};

/// `reading` as it would be of the bare sheet, which may take a `reread`. Nothing if it is that
/// already.
std::optional<Lifted> lift(Reading reading, const Occupants& occupants, const GivenEnds& given,
                           Reread reread);

}  // namespace mazesolve
