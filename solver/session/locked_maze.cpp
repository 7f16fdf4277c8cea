#include "session/locked_maze.hpp"

#include <utility>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "read/reader.hpp"
#include "session/fingerprint.hpp"
#include "session/preference.hpp"

namespace mazesolve {
namespace {

using Phase = LockState::Phase;

std::optional<std::uint64_t> fingerprint_if_read(const Image& frame, const Reading& reading) {
  return reading.age == 0 ? std::optional(fingerprint(frame)) : std::nullopt;
}

}  // namespace

LockedMaze::LockedMaze(unsigned id, const Image& frame, Reading reading, const Settings& settings)
    : id_(id),
      tracker_(reading),
      axes_(reading.bounds),
      map_(std::make_unique<SheetMap>(std::move(reading), Scribbles())),
      read_frame_(fingerprint_if_read(frame, map_->reading())),
      given_count_(count(asked_ends(settings))) {}

bool LockedMaze::follow(const Image& frame, bool watch) {
  const bool there =
      tracker_.follow(frame) && ((!watch && state_.phase() != Phase::kLost) || inspect(frame));
  if (!there) state_.lose();
  return there;
}

bool LockedMaze::recognise(const Image& frame, const Reading& sighting) {
  const bool is_this = state_.phase() == Phase::kLost
                           ? tracker_.recognise(frame, sighting) && inspect(frame)
                           : overlaps(sighting);
  if (is_this && accepts(sighting)) {
    adopt(sighting,
          [&](cv::Point2f point) { return sighting.pose.to_map(pose().to_frame(point)); });
    tracker_ = Tracker(sighting);
    read_frame_ = fingerprint_if_read(frame, sighting);
  }
  return is_this;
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
  const Findings findings = map_->inspect({frame, pose()}, state_.phase() == Phase::kLost);
  // A doubtful reading may differ from its own sheet as much as from another.
  if (findings.another_maze && !reading.doubt) return false;
  state_.find();
  for (const cv::Rect area : findings.changed) tracker_.refresh(map_->picture().luma, area);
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
  if (std::optional<Reading> later = rereader_.advance(*map_, {frame, pose()}, pins_.ends())) {
    const Pose first_seen = std::exchange(later->pose, pose());
    if (!accepts(*later)) return remedies;
    later->pose = first_seen;
    adopt(std::move(*later), std::identity());
    tracker_.refresh(map_->picture().luma, {{}, map_->picture().luma.size()});
  }
  return remedies;
}

bool LockedMaze::accepts(const Reading& later) {
  const Preference preference =
      prefer(*map_, pose(), later, pins_.ends(), state_.is_corroborated());
  if (preference == Preference::kAgreed) state_.note_agreement();
  return preference == Preference::kLater ||
         state_.vote(preference == Preference::kLaterIfBorneOut);
}

/// Whether a reading can be trusted depends on the route. When the user has just given the second
/// end, and the same picture reads otherwise with both, that reading takes over.
void LockedMaze::reconsider() {
  const GivenEnds given = pins_.ends();
  // The map's picture lacks what lies on the sheet, so a new reading would forget it.
  if (given_count_ == count(given) || (map_->watch() != nullptr && map_->watch()->has_obstacles()))
    return;
  given_count_ = count(given);
  read_frame_.reset();
  if (state_.phase() == Phase::kDoubted) state_.note_change();
  if (count(given) < 2) return;
  Pace pace;
  std::optional<Reading> reading =
      pace.finish(read_again(map_->reading(), map_->picture(), given, pace));
  if (reading && grade_of(*reading, given) != grade_of(map_->reading(), given))
    adopt(std::move(*reading), std::identity());
}

/// Takes another reading of the sheet, and keeps what the user has put on it.
void LockedMaze::adopt(Reading reading, const Mapping& to_new_map) {
  const std::array<cv::Point2f, 4> corners = axes_.corners();
  axes_ = SheetAxes(reading.bounds, to_new_map(corners[1]) - to_new_map(corners[0]));
  pins_.carry(to_new_map);
  ends_.carry(to_new_map, reading);
  planner_ = {};
  rereader_ = {};
  state_.note_replaced();
  closer_ = false;
  Scribbles scribbles = map_->scribbles();
  scribbles.carry(to_new_map);
  map_ = std::make_unique<SheetMap>(std::move(reading), std::move(scribbles));
}

Situation LockedMaze::solve(const Settings& settings) {
  // A cropped maze is still sliding in, so a point that it passes under is not meant for it.
  const auto catches = [&](cv::Point2f point) {
    return doubt() != Reason::kCropped && is_on_maze(point);
  };
  axes_.set_size(settings.maze_size);
  pins_.update(settings, pose(), catches, axes_);
  reconsider();
  axes_.set_size(settings.maze_size);
  const std::vector<cv::Rect> changed =
      map_->update_floor({.clearance = axes_.to_pixels(settings.clearance),
                          .block_unseen = settings.occlusion == Occlusion::kBlock});
  ends_.update(*map_, pins_.ends());
  planner_.update(*map_, changed, ends_, settings);
  const Plan& plan = planner_.plan();
  // What has closed the way since is not the reading's fault.
  state_.note_outcome(plan.route || grade_of(map_->reading(), pins_.ends()) == Grade::kSolvable,
                      state_.phase() == Phase::kReturned && map_->watch()->is_undecided());
  return {.maze_id = id_,
          .pose = pose(),
          .bounds = map_->reading().bounds,
          .axes = axes_,
          .plan = plan,
          .floor = map_->floor(),
          .drawn_walls = map_->scribbles().drawn(),
          .map = map_.get(),
          .withheld =
              plan.route && state_.phase() == Phase::kReturned ? Reason::kHidden : Reason::kNone,
          .exact_start = exact_start()};
}

/// Where a robot really is, if it stands on the floor near where the route begins.
std::optional<cv::Point2f> LockedMaze::exact_start() const {
  std::optional<cv::Point2f> point = pins_.ends().start;
  if (!point && map_->watch() != nullptr) point = map_->watch()->moving_start();
  const Floor& floor = *map_->floor();
  const std::optional<cv::Point2f>& planned = planner_.plan().start;
  const bool on_floor = point && planned && cv::norm(*point - *planned) <= floor.reach() &&
                        cv::Rect({}, floor.walls.size()).contains(*point) &&
                        floor.walls(*point) == 0 && floor.inside(*point) != 0;
  return on_floor ? point : std::nullopt;
}

GivenEnds LockedMaze::given_ends() const {
  return moved(pins_.ends(), [&](cv::Point2f point) { return pose().to_frame(point); });
}

void LockedMaze::pick_end(Point point, bool overrule) {
  const bool shows_ends = map_->reading().start && map_->reading().goal;
  const cv::Point2f map_point = pose().to_map(bounded(point));
  if ((overrule || !shows_ends) && is_on_maze(map_point)) pins_.click(map_point);
}

void LockedMaze::add_wall(Point from, Point to) {
  if (const auto line = on_map(from, to)) map_->draw_wall(line->front(), line->back());
}

void LockedMaze::erase_wall(Point from, Point to) {
  if (const auto line = on_map(from, to)) map_->erase_wall(line->front(), line->back());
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
