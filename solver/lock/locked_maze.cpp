#include "lock/locked_maze.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/lens.hpp"
#include "plan/outer_corners.hpp"
#include "read/reader.hpp"
#include "revise/fingerprint.hpp"
#include "revise/preference.hpp"
#include "robot/arena.hpp"

namespace mazesolve {
namespace {

using Phase = LockState::Phase;

std::optional<std::uint64_t> fingerprint_if_read(const Image& frame, const Reading& reading) {
  return reading.age == 0 ? std::optional(fingerprint(frame)) : std::nullopt;
}

}  // namespace

LockedMaze::LockedMaze(unsigned id, const Image& frame, Reading reading, const Settings& settings)
    : id_(id),
      tracker_(settings.fixed_corners ? std::nullopt : std::optional(Tracker(reading))),
      axes_(reading.bounds),
      map_(std::make_unique<SheetMap>(std::move(reading), Scribbles())),
      read_frame_(fingerprint_if_read(frame, map_->reading())),
      given_count_(count(asked_ends(settings))) {}

bool LockedMaze::follow(const Image& frame, bool watch) {
  const bool was_away = state_.phase() == Phase::kLost;
  bool there = tracker_ ? tracker_->follow(frame) : !outgrown_;
  if (there && !watch && !was_away) {
    followers_.follow({frame, pose()}, *map_, false);
  } else if (there) {
    there = inspect(frame);
  }
  if (!there) state_.lose();
  return there;
}

bool LockedMaze::recognise(const Image& frame, const Reading& sighting) {
  const bool is_this = state_.phase() == Phase::kLost
                           ? tracker_ && tracker_->recognise(frame, sighting) && inspect(frame)
                           : overlaps(sighting);
  if (!is_this) return false;
  const auto to_its_map = [&](cv::Point2f point) {
    return sighting.pose.to_map(pose().to_frame(point));
  };
  if (Reading later = without_robot(sighting, to_its_map); accepts(later)) {
    adopt(std::move(later), to_its_map);
    tracker_.emplace(map_->reading());
    read_frame_ = fingerprint_if_read(frame, sighting);
  }
  return true;
}

/// One may be only a part of the other, where a hand or the frame's edge has cut the maze.
bool LockedMaze::overlaps(const Reading& sighting) const {
  const Reading& own = map_->reading();
  return sighting.bounds.contains(sighting.pose.to_map(pose().to_frame(centre_of(own.bounds)))) ||
         own.bounds.contains(pose().to_map(sighting.pose.to_frame(centre_of(sighting.bounds))));
}

void LockedMaze::expect_jump(bool resized) {
  state_.lose();
  if (resized) pins_.keep_through_resize();
}

/// Returns whether it is still this maze.
bool LockedMaze::inspect(const Image& frame) {
  const Reading& reading = map_->reading();
  const bool was_away = state_.phase() == Phase::kLost;
  followers_.follow({frame, pose()}, *map_, was_away);
  const Findings findings = map_->inspect({frame, pose()}, was_away, bodies());
  // A doubtful reading may differ from its own sheet as much as from another.
  if (findings.another_maze && !reading.doubt) return false;
  state_.find();
  for (const cv::Rect area : findings.changed) refresh_tracker(area);
  // What seems to cover a sheet that was not plain may be the sheet, and what was read the cover.
  const bool plain = reading.is_plain() && state_.phase() != Phase::kDoubted;
  const bool closer = !closer_ && has_come_closer(reading, pose());
  closer_ |= closer;
  if (findings.another_maze || findings.revealing || closer || (findings.settled && !plain))
    state_.note_change();
  if (findings.stirred) state_.note_stir();
  return true;
}

LockState::Remedies LockedMaze::review(const Image& frame) {
  const LockState::Remedies remedies = state_.advance(doubt() != Reason::kNone);
  // A picture that is shown again has nothing new to tell.
  if (remedies.search && read_frame_ && *read_frame_ == fingerprint(frame)) return {};
  if (!remedies.reread || remedies.afresh) rereader_ = {};
  if (!remedies.reread || doubt() == Reason::kCropped || doubt() == Reason::kTooSmall)
    return remedies;
  const cv::Rect whole({}, map_->picture().luma.size());
  if (tracker_ && whole.area() > Rereader::kMostPixels) return remedies;
  std::optional<Reading> read = rereader_.advance(*map_, {frame, pose()}, ends(), reread());
  if (!read) return remedies;
  if (!tracker_) {
    constexpr float kMuchFiner = 0.6F;  // times the pitch
    outgrown_ = read->floor.pitch < kMuchFiner * map_->reading().floor.pitch;
    state_.note_search_ended();  // there is no other
  }
  Reading later = without_robot(std::move(*read), std::identity());
  const Pose first_seen = std::exchange(later.pose, pose());
  if (!accepts(later)) return remedies;
  later.pose = first_seen;
  adopt(std::move(later), std::identity());
  refresh_tracker(whole);
  return remedies;
}

Reread LockedMaze::reread() const {
  return tracker_ ? read_again : read_arena_again;
}

void LockedMaze::refresh_tracker(cv::Rect area) {
  if (tracker_) tracker_->refresh(map_->picture().luma, area);
}

bool LockedMaze::accepts(const Reading& later) {
  const Preference preference = prefer(*map_, pose(), later, ends(), state_.is_corroborated());
  if (preference == Preference::kAgreed) state_.note_agreement();
  return preference == Preference::kLater ||
         state_.vote(preference == Preference::kLaterIfBorneOut);
}

/// Whether a reading can be trusted depends on the route. When the user has just given the second
/// end, and the same picture reads otherwise with both, that reading takes over.
void LockedMaze::reconsider() {
  const GivenEnds given = ends();
  // The map's picture lacks what lies on the sheet, so a new reading would forget it.
  if (given_count_ == count(given) || (map_->watch() != nullptr && map_->watch()->has_obstacles()))
    return;
  given_count_ = count(given);
  read_frame_.reset();
  if (state_.phase() == Phase::kDoubted) state_.note_change();
  if (count(given) < 2) return;
  TimeSlicer slicer;
  std::optional<Reading> reading =
      slicer.finish(reread()(map_->reading(), map_->picture(), given, slicer));
  if (!reading) return;
  reading = without_robot(std::move(*reading), std::identity());
  if (grade_of(*reading, given) != grade_of(map_->reading(), given))
    adopt(std::move(*reading), std::identity());
}

Occupants LockedMaze::occupants() const {
  Occupants occupants = followers_.occupants();
  occupants.is_arena = is_arena_;
  occupants.minds_holes = occupants.has_ball || clearance_ > 0;
  if (const std::optional<cv::Point2f> start = ends().start;
      is_arena_ && start && !occupants.start) {
    occupants.start = {.at = *start, .play = 1};
  }
  return occupants;
}

/// The robot is looked for once in a reading, and again when an end is given later.
void LockedMaze::take_off_robot() {
  const GivenEnds given = ends();
  const bool stuck = !followers_.start() && !planner_.plan().route;
  const bool other_ends = lifted_for_ && (count(*lifted_for_) != count(given) ||
                                          (stuck && lifted_for_->start != given.start));
  if (lifted_for_ && !(is_arena_ && other_ends)) return;
  Reading reading = map_->reading();
  if (const Watch* watch = map_->watch()) {
    reading.picture = watch->picture();
    reading.floor = reading.floor.clone();
    watch->walls().copyTo(reading.floor.walls);
    reading.floor.measure();
    reading.unsure = either(reading.unsure, watch->strokes());
  }
  if (std::optional<Lifted> lifted = lift(std::move(reading), occupants(), given, reread())) {
    if (lifted->reach > 0) robot_reach_ = lifted->reach / lifted->reading.floor.pitch;
    if (lifted->tested) given_count_ = count(given);
    adopt(std::move(lifted->reading), std::identity());
    refresh_tracker({{}, map_->picture().luma.size()});
  }
  lifted_for_ = given;
}

/// A `later` reading has the robot where it was some frames ago.
Reading LockedMaze::without_robot(Reading later, const Mapping& to_its_map) const {
  Occupants then = occupants();
  if (then.start && later.age > 0 && !recent_starts_.empty()) {
    const auto index = std::min<std::size_t>(later.age, recent_starts_.size()) - 1;
    then.start->at = recent_starts_[index].value_or(then.start->at);
  }
  std::optional<Lifted> lifted =
      lift(later, then.moved(to_its_map), moved(ends(), to_its_map), reread());
  return lifted ? std::move(lifted->reading) : std::move(later);
}

Bodies LockedMaze::bodies() const {
  if (!is_arena_ && robot_reach_ == 0) return {};
  // A square robot's corners reach further than its half-width.
  const float reach = std::max(robot_reach_ * map_->reading().floor.pitch,
                               std::numbers::sqrt2_v<float> * clearance_);
  const auto with_blur = [](float radius) { return cvCeil(1.1F * radius) + kChromaStep; };
  const auto disc_of = [&](const Seed& seed, float least) {
    // A marker's corners, or the whole of a thing.
    const float own = std::max(std::numbers::sqrt2_v<float> * seed.radius, 3 * seed.play);
    return ExclusionMask::Disc{seed.at, with_blur(std::max(own, least))};
  };
  const Occupants now = occupants();
  Bodies bodies{.discs = {}, .round_start_mark = reach > 0 && !now.start ? with_blur(reach) : 0};
  if (now.start && cv::Rect2f(cv::Rect({}, map_->picture().luma.size())).contains(now.start->at)) {
    bodies.discs.push_back(disc_of(*now.start, reach));
  }
  if (now.goal) bodies.discs.push_back(disc_of(*now.goal, 0));
  return bodies;
}

/// Takes another reading of the sheet, and keeps what the user has put on it.
void LockedMaze::adopt(Reading reading, const Mapping& to_new_map) {
  const std::array<cv::Point2f, 4> corners = axes_.corners();
  axes_ = SheetAxes(reading.bounds, to_new_map(corners[1]) - to_new_map(corners[0]));
  pins_.carry(to_new_map);
  ends_.carry(to_new_map, reading);
  followers_.carry(to_new_map);
  for (std::optional<cv::Point2f>& point : recent_starts_) point = point.transform(to_new_map);
  if (lifted_for_) lifted_for_ = moved(*lifted_for_, to_new_map);
  measured_ = false;
  planner_ = {};
  rereader_ = {};
  state_.note_replaced();
  closer_ = false;
  Scribbles scribbles = map_->scribbles();
  scribbles.carry(to_new_map);
  map_ = std::make_unique<SheetMap>(std::move(reading), std::move(scribbles));
  player_.carry(map_->floor(), to_new_map);
}

void LockedMaze::measure_axes(const Settings& settings) {
  axes_.set_size(settings.maze_size);
  if (!settings.maze_size || !tracker_ || std::exchange(measured_, true)) return;
  if (const auto corners = outer_corners(map_->reading())) axes_.correct(*corners);
}

Situation LockedMaze::solve(const Image& frame, const Settings& settings,
                            std::optional<Likeness>& likeness) {
  constexpr std::size_t kOldestReading = 64;  // frames
  // A cropped maze is still sliding in, so a point that it passes under is not meant for it.
  const auto catches = [&](cv::Point2f point) {
    return doubt() != Reason::kCropped && is_on_maze(point);
  };
  const bool is_arena = settings.maze_size || settings.fixed_corners || settings.follow_start ||
                        settings.start_marker >= 0 || settings.goal_marker >= 0;
  if (std::exchange(is_arena_, is_arena) != is_arena) lifted_for_.reset();
  measure_axes(settings);
  const float clearance =
      std::min(axes_.to_pixels(settings.clearance), map_->reading().floor.pitch);
  if (std::exchange(clearance_, clearance) == 0 && clearance > 0) lifted_for_.reset();
  pins_.update(settings, pose(), catches, axes_);
  followers_.configure(settings, {frame, pose()}, *map_, pins_.ends().start, likeness);
  take_off_robot();
  reconsider();
  measure_axes(settings);
  if (is_arena_)
    recent_starts_.push_front(followers_.start().or_else([&] { return ends().start; }));
  if (recent_starts_.size() > kOldestReading) recent_starts_.pop_back();
  const std::vector<cv::Rect> changed =
      map_->update_floor({.clearance = axes_.to_pixels(settings.clearance),
                          .block_unseen = settings.occlusion == Occlusion::kBlock});
  ends_.update(*map_, ends());
  planner_.update(*map_, changed, ends_, settings);
  const Plan& plan = planner_.plan();
  // What has closed the way since is not the reading's fault.
  state_.note_outcome(plan.route || grade_of(map_->reading(), ends()) == Grade::kSolvable,
                      state_.phase() == Phase::kReturned && map_->watch()->is_undecided());
  return describe(frame);
}

std::optional<Course> LockedMaze::course() const {
  const Plan& plan = planner_.plan();
  if (!plan.route || plan.crosses_walls || followers_.lack() != Reason::kNone) return std::nullopt;
  const Watch* watch = map_->watch();
  const bool mark_moved = !ends().start && watch != nullptr && watch->moved_marks().start;
  return Course{.floor = map_->floor(),
                .start = *plan.start,
                .goal = *plan.goal,
                .start_is_counter = followers_.start() || mark_moved,
                .read_ink = map_->reading().attempt,
                .new_ink = watch != nullptr ? watch->strokes() : cv::Mat1b()};
}

Situation LockedMaze::describe(const Image& frame) {
  const Lens* const lens = frame.lens;
  const Plan& plan = planner_.plan();
  const bool lacking = followers_.lack() != Reason::kNone && doubt() == Reason::kNone;
  if (lacking) {
    no_plan_.goal = plan.goal;
    no_plan_.reason = followers_.lack();
  }
  if (lens != nullptr) {
    real_pose_ = lens->real_pose(pose(), map_->picture().luma.size(), map_->reading().bounds);
  }
  const std::optional<double> heading = followers_.heading().transform([&](cv::Point2f way) {
    return axes_.bearing(followers_.start().value_or(cv::Point2f()), way);
  });
  return {.maze_id = id_,
          .pose = lens != nullptr ? real_pose_ : pose(),
          .bounds = map_->reading().bounds,
          .axes = axes_,
          .plan = lacking ? no_plan_ : plan,
          .floor = map_->floor(),
          .drawn_walls = map_->scribbles().drawn(),
          .map = map_.get(),
          .withheld =
              plan.route && state_.phase() == Phase::kReturned ? Reason::kHidden : Reason::kNone,
          .exact_start = lacking ? std::nullopt : exact_start(frame),
          .heading = heading,
          .play = player_.update(course())};
}

/// Where a robot really is, if it stands on the floor near where the route begins.
std::optional<cv::Point2f> LockedMaze::exact_start(const Image& frame) const {
  std::optional<cv::Point2f> point = followers_.start().or_else([&] { return ends().start; });
  if (const Watch* watch = map_->watch(); !point && watch != nullptr) {
    point = is_arena_ ? watch->measure_start({frame, pose()}) : watch->moving_start();
  }
  const Reading& reading = map_->reading();
  if (!point && is_arena_ && is_movable(reading.start, reading)) point = reading.start->centre;
  const Floor& floor = *map_->floor();
  const std::optional<cv::Point2f>& planned = planner_.plan().start;
  const bool on_floor = point && planned && cv::norm(*point - *planned) <= floor.reach() &&
                        cv::Rect({}, floor.walls.size()).contains(*point) &&
                        floor.walls(*point) == 0 && floor.inside(*point) != 0;
  return on_floor ? point : std::nullopt;
}

GivenEnds LockedMaze::given_ends() const {
  return moved(ends(), [&](cv::Point2f point) { return pose().to_frame(point); });
}

void LockedMaze::pick_end(Point point, bool overrule) {
  const bool shows_ends = map_->reading().start && map_->reading().goal;
  const cv::Point2f map_point = pose().to_map(bounded(point));
  if (!(overrule || !shows_ends || followers_.wants_thing()) || !is_on_maze(map_point)) return;
  if (pins_.click(map_point)) followers_.choose_again();
}

void LockedMaze::add_wall(Point from, Point to) {
  if (const auto line = on_map(from, to)) map_->draw_wall(line->front(), line->back());
}

void LockedMaze::erase_wall(Point from, Point to) {
  if (const auto line = on_map(from, to)) map_->erase_wall(line->front(), line->back());
}

void LockedMaze::trace(Point from, Point to) {
  if (const auto line = on_map(from, to)) player_.trace(line->front(), line->back());
}

bool LockedMaze::is_on_maze(cv::Point2f map_point) const {
  return map_->reading().floor.place(map_point).has_value();
}

/// A line of the frame, cut to the part near the map. Further out it could pass the horizon.
std::optional<std::array<cv::Point2f, 2>> LockedMaze::on_map(Point from, Point to) const {
  auto outline = corners_of(cv::Rect({}, map_->floor()->walls.size()));
  for (cv::Point2f& corner : outline) corner = pose().to_frame(corner);
  cv::Point first = bounded(from);
  cv::Point last = bounded(to);
  if (!cv::clipLine(cv::boundingRect(outline), first, last)) return std::nullopt;
  return {{pose().to_map(first), pose().to_map(last)}};
}

}  // namespace mazesolve
