// Which pixels a route joins: the given ends, else the marks where they are now, else the openings.
#pragma once

#include <memory>
#include <opencv2/core/types.hpp>
#include <optional>

#include "map/sheet_map.hpp"
#include "model/floor.hpp"
#include "model/reading.hpp"
#include "plan/pins.hpp"

namespace mazesolve {

/// Map pixels.
struct Terminal {
  cv::Point at;
  bool is_opening = false;  ///< so it has to be passed just there
  bool operator==(const Terminal&) const = default;
};

/// Where a route from `terminal` begins on `floor`: the nearest open pixel that can be reached
/// without crossing a wall. If there is none it is the terminal itself, from which no route leads.
cv::Point foothold(const Floor& floor, const Terminal& terminal);

class Ends {
 public:
  /// `given` is in map pixels. It costs little while nothing changes.
  void update(const SheetMap& map, const GivenEnds& given);
  /// Moves on to another `reading` of the maze, whose openings keep their direction.
  void carry(const Mapping& to_new_map, const Reading& reading);

  [[nodiscard]] const std::optional<Terminal>& start() const { return start_.terminal; }
  [[nodiscard]] const std::optional<Terminal>& goal() const { return goal_.terminal; }

 private:
  struct Slot {
    std::optional<cv::Point2f> wanted;
    std::optional<Terminal> terminal;
  };

  void turn_to_suit(const Reading& reading, const GivenEnds& given);

  Slot start_, goal_;
  std::weak_ptr<const Floor> floor_;  ///< that they were placed on
  bool had_given_ = false;
  bool reversed_ = false;  ///< the reading's start is the goal
};

}  // namespace mazesolve
