// The ends that move: markers, and the thing that the user has pointed out. All in map pixels.
#pragma once

#include <opencv2/core/types.hpp>
#include <optional>
#include <vector>

#include "map/marker_follower.hpp"
#include "map/sheet_map.hpp"
#include "map/thing_follower.hpp"
#include "mazesolve/settings.hpp"
#include "robot/lifting.hpp"

namespace mazesolve {

class Followers {
 public:
  /// Starts and stops following what `settings` ask for. `likeness` is that of the thing at the
  /// `given` start, which outlasts a lock; it is filled in when such a thing is first seen.
  void configure(const Settings& settings, const PosedFrame& posed, const SheetMap& map,
                 std::optional<cv::Point2f> given, std::optional<Likeness>& likeness);
  /// Call it once for each later frame.
  void follow(const PosedFrame& posed, const SheetMap& map, bool was_away);
  /// The user has pointed at another start.
  void choose_again() { chosen_again_ = true; }
  /// Moves them to another map.
  void carry(const Mapping& to_new_map);

  /// `pinned`, with the ends that are followed in their place. These ignore trembling.
  [[nodiscard]] GivenEnds over(GivenEnds pinned) const;
  /// Where the followed start was last seen.
  [[nodiscard]] std::optional<cv::Point2f> start() const;
  /// The way that the start marker's top edge faces, while it is in view.
  [[nodiscard]] std::optional<cv::Point2f> heading() const;
  /// Why no route may be shown, if something that is followed is not in view.
  [[nodiscard]] Reason lack() const;
  [[nodiscard]] bool wants_thing() const { return wants_thing_; }
  /// With no start unless that is followed.
  [[nodiscard]] Occupants occupants() const;

 private:
  struct Wanted {
    int start = -1;
    int goal = -1;
    MarkerDictionary dictionary{};
    bool operator==(const Wanted&) const = default;
  };

  void sweep(const PosedFrame& posed, const SheetMap& map);
  void steady(const Floor& floor);

  Wanted wanted_;
  std::optional<MarkerFollower> start_marker_, goal_marker_;
  std::vector<Marker> swept_;
  std::optional<ThingFollower> thing_;
  GivenEnds steady_;
  unsigned frame_ = 0;
  bool wants_thing_ = false;
  bool chosen_again_ = false;
};

}  // namespace mazesolve
