#include "robot/followers.hpp"

#include <algorithm>
#include <utility>

#include "image/geometry.hpp"

namespace mazesolve {
namespace {

// Frames.
constexpr unsigned kGoalPeriod = 4;   // between looks at the goal, which seldom moves
constexpr unsigned kRetryPeriod = 4;  // between looks for a thing at a start that has none yet
constexpr int kMarkerPatience = 3;    // for which it may be missed; a robot drives blind meanwhile
constexpr int kThingPatience = 10;

bool is_due_a_sweep(const std::optional<MarkerFollower>& follower, bool was_away) {
  constexpr int kLooksPerSweep = 8;
  return follower && follower->missed() > 0 &&
         (was_away || follower->missed() % kLooksPerSweep == 2);
}

std::optional<cv::Point2f> place_of(const std::optional<MarkerFollower>& follower) {
  return follower ? follower->marker().transform(&Marker::centre) : std::nullopt;
}

}  // namespace

void Followers::configure(const Settings& settings, const PosedFrame& posed, const SheetMap& map,
                          std::optional<cv::Point2f> given, std::optional<Likeness>& likeness) {
  const Floor& floor = map.reading().floor;
  const Wanted wanted{settings.start_marker, settings.goal_marker, settings.marker_dictionary};
  if (std::exchange(wanted_, wanted) != wanted) {
    const auto follower_of = [&](int id) {
      return id < 0 ? std::nullopt : std::optional(MarkerFollower(wanted.dictionary, id));
    };
    start_marker_ = follower_of(wanted.start);
    goal_marker_ = follower_of(wanted.goal);
    swept_.clear();
    if (start_marker_ || goal_marker_) sweep(posed, map);
  }

  wants_thing_ = settings.follow_start && !start_marker_;
  const bool chosen = std::exchange(chosen_again_, false);
  if (chosen) likeness.reset();
  const bool dropped = thing_ && (!wants_thing_ || !likeness);
  if (dropped) thing_.reset();
  if (wants_thing_ && !likeness && given && (chosen || dropped || frame_ % kRetryPeriod == 0)) {
    likeness = likeness_at(posed, floor, *given);
  }
  if (wants_thing_ && likeness && !thing_) {
    thing_.emplace(*likeness, posed.pose.to_map(likeness->place));
    // The map's picture may still have it.
    thing_->follow(posed, floor, {}, true);
  }
  if (thing_ && likeness)
    likeness->place = posed.pose.to_frame(start().value_or(posed.pose.to_map(likeness->place)));
  steady(floor);
}

void Followers::follow(const PosedFrame& posed, const SheetMap& map, bool was_away) {
  ++frame_;
  if (thing_) thing_->follow(posed, map.reading().floor, map.picture(), was_away);
  if (start_marker_) start_marker_->follow(posed);
  const bool goal_is_due = goal_marker_ && (was_away || frame_ % kGoalPeriod == 0);
  if (goal_is_due) goal_marker_->follow(posed);
  if (is_due_a_sweep(start_marker_, was_away) ||
      (goal_is_due && is_due_a_sweep(goal_marker_, was_away))) {
    sweep(posed, map);
  }
}

void Followers::sweep(const PosedFrame& posed, const SheetMap& map) {
  swept_ = sweep_for_markers(posed, map.reading().bounds, wanted_.dictionary);
  if (start_marker_) start_marker_->pick_from(swept_, posed);
  if (goal_marker_) goal_marker_->pick_from(swept_, posed);
  std::erase_if(swept_, [&](const Marker& marker) {
    return marker.id == wanted_.start || marker.id == wanted_.goal;
  });
}

void Followers::steady(const Floor& floor) {
  constexpr float kLeastMove = 0.15F;  // corridors
  const auto update = [&](std::optional<cv::Point2f>& end, std::optional<cv::Point2f> now) {
    if (!end || !now || distance(*end, *now) > std::max(kLeastMove * floor.corridor_width(), 1.F)) {
      end = now;
    }
  };
  update(steady_.start, start());
  update(steady_.goal, place_of(goal_marker_));
}

void Followers::carry(const Mapping& to_new_map) {
  if (start_marker_) start_marker_->carry(to_new_map);
  if (goal_marker_) goal_marker_->carry(to_new_map);
  if (thing_) thing_->carry(to_new_map);
  for (Marker& marker : swept_) {
    for (cv::Point2f& corner : marker.corners) corner = to_new_map(corner);
  }
  steady_ = moved(steady_, to_new_map);
}

GivenEnds Followers::over(GivenEnds pinned) const {
  if (start_marker_ || thing_) pinned.start = steady_.start;
  if (goal_marker_) pinned.goal = steady_.goal;
  return pinned;
}

std::optional<cv::Point2f> Followers::start() const {
  return thing_ ? thing_->centre() : place_of(start_marker_);
}

std::optional<cv::Point2f> Followers::heading() const {
  if (!start_marker_ || start_marker_->missed() > kMarkerPatience) return std::nullopt;
  return start_marker_->marker().transform(&Marker::up);
}

Reason Followers::lack() const {
  // The goal stays where it was seen, since the robot covers it in the end.
  if ((start_marker_ && !heading()) || (goal_marker_ && !goal_marker_->marker())) {
    return Reason::kNoMarker;
  }
  const bool lost = thing_ && (!thing_->centre() || thing_->missed() > kThingPatience);
  return lost ? Reason::kLostStart : Reason::kNone;
}

Occupants Followers::occupants() const {
  const auto seed_of = [](const std::optional<MarkerFollower>& follower) {
    return place_of(follower).transform(
        [&](cv::Point2f at) { return Seed{.at = at, .radius = follower->radius()}; });
  };
  Occupants occupants{.start = seed_of(start_marker_),
                      .goal = seed_of(goal_marker_),
                      .markers = swept_,
                      .has_ball = wants_thing_};
  if (const std::optional<cv::Point2f> at = thing_ ? thing_->centre() : std::nullopt) {
    occupants.start = {.at = *at, .play = thing_->radius() / 2, .may_be_slight = true};
  }
  return occupants;
}

}  // namespace mazesolve
