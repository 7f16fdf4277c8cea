#include "session/locked_maze.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "find/finder.hpp"

namespace mazesolve {
namespace {

constexpr int kCheckingFrames = 5;  // enough for an edit to come to rest and get its verdict

/// A maze that was read with fewer frame pixels to a pitch is read anew when it comes closer.
constexpr float kAmplePitch = 12;
constexpr float kMuchCloser = 1.4F;  // times its size in the frame

/// A new outline that encloses less than this share of the old one has lost a part of the maze.
constexpr float kLeastCoverage = 0.85F;

constexpr float kMoreConfident = 0.05F;  // by which two readings of one view do not differ

cv::Point2f middle(cv::Rect2f area) {
  return (area.tl() + area.br()) / 2;
}

/// In square frame pixels.
float apparent_area(const Pose& pose, cv::Rect2f bounds) {
  const float scale = pose.scale_at(middle(bounds));
  return bounds.area() * scale * scale;
}

int count(const GivenEnds& ends) {
  return (ends.start ? 1 : 0) + (ends.goal ? 1 : 0);
}

template <class Transform>
GivenEnds transformed(const GivenEnds& ends, Transform transform) {
  return {ends.start ? std::optional(transform(*ends.start)) : std::nullopt,
          ends.goal ? std::optional(transform(*ends.goal)) : std::nullopt};
}

}  // namespace

LockedMaze::LockedMaze(unsigned id, const Image& frame, Reading reading, const Settings& settings)
    : id_(id),
      tracker_(reading),
      axes_(reading.bounds),
      read_scale_(reading.pose.scale_at(middle(reading.bounds))),
      given_count_(count(asked_ends(settings))),
      read_frame_(fingerprint(frame)) {
  map_ = std::make_unique<SheetMap>(std::move(reading), Scribbles());
}

bool LockedMaze::follow(const Image& frame, bool watch) {
  in_view_ = tracker_.follow(frame).found && ((!watch && !unwatched_) || inspect(frame));
  unwatched_ = !in_view_;
  return in_view_;
}

bool LockedMaze::recognise(const Image& frame, const Reading& sighting) {
  if (in_view_ ? !overlaps(sighting)
               : !tracker_.recognise(frame, sighting).found || !inspect(frame)) {
    return false;
  }
  in_view_ = true;
  unwatched_ = false;
  if (is_bettered_by(sighting)) replace_map(frame, sighting);
  return true;
}

/// One may be only a part of the other, where a hand or the frame's edge has cut the maze.
bool LockedMaze::overlaps(const Reading& sighting) const {
  const cv::Rect2f bounds = map_->reading().bounds;
  return sighting.bounds.contains(sighting.pose.to_map(pose().to_frame(middle(bounds)))) ||
         bounds.contains(pose().to_map(sighting.pose.to_frame(middle(sighting.bounds))));
}

void LockedMaze::expect_jump(bool resized) {
  unwatched_ = true;
  if (!resized) return;
  lose_sight();
  pins_.keep_through_resize();
}

void LockedMaze::lose_sight() {
  in_view_ = false;
  unwatched_ = true;
}

/// Returns whether it is still this maze.
bool LockedMaze::inspect(const Image& frame) {
  if (doubt() != Reason::kNone) return true;  // there is nothing to keep up to date
  const Findings findings = map_->inspect({frame, pose()}, unwatched_);
  if (findings.another_maze) return false;
  for (const cv::Rect area : findings.changed) tracker_.refresh(map_->picture().luma, area);
  if (unwatched_) checking_ = kCheckingFrames;
  if (!findings.changed.empty() || (findings.sharpened && !sharpened_)) {
    review_.restart();
    read_frame_.reset();
  }
  if (findings.reshaped) {
    reshaped_ = outline_in_doubt_ = true;
    was_solved_ = false;
  }
  sharpened_ = findings.sharpened;
  const bool covered = map_->watch()->is_covered();
  if (covered && !covered_) review_.restart();
  borne_out_ |= covered_ && !covered && findings.changed.empty();
  covered_ = covered;
  return true;
}

bool LockedMaze::review(const Image& frame) {
  const bool doubtful = doubt() != Reason::kNone;
  const bool wanting = worth() < (was_solved_ ? Worth::kBlocked : Worth::kSolvable);
  outline_in_doubt_ &= review_.is_eager();
  const bool outdated = sharpened_ || reshaped_ || outline_in_doubt_ || has_come_closer();
  // What seems to cover the sheet may be the sheet, and what was read may have been the cover.
  const bool contradicted =
      covered_ && !borne_out_ && map_->reading().confidence + kMoreConfident < 1;
  if (!wanting && !outdated && !contradicted) return false;
  // A picture that is shown again has nothing new to tell.
  if (read_frame_ == fingerprint(frame)) return false;

  review_.advance();
  // A cropped or hidden maze needs a new outline, and what is obscured would be read as floor.
  const bool map_serves = doubt() != Reason::kCropped && doubt() != Reason::kHidden;
  if (map_serves && !is_obscured() && (wanting || reshaped_) && read_gathered(frame)) return false;
  return doubtful || review_.wants_search();
}

/// Returns whether that gave a reading to keep.
bool LockedMaze::read_gathered(const Image& frame) {
  std::optional<Reading> reading =
      review_.read_gathered(map_->reading(), {frame, pose()}, pins_.ends());
  if (!reading) return false;
  const Worth offered = worth_of(*reading, pins_.ends());
  const bool needed = std::exchange(reshaped_, false) && offered > Worth::kDoubtful;
  if (offered <= worth() && !needed) return false;
  outline_in_doubt_ |= doubt() != Reason::kNone;
  replace_walls(std::move(*reading));
  tracker_.refresh(map_->picture().luma, {{}, map_->picture().luma.size()});
  return true;
}

Situation LockedMaze::solve(const Settings& settings) {
  axes_.set_size(settings.maze_size);
  // A cropped maze is still sliding in, so a point that it passes under is not meant for it.
  pins_.update(settings, pose(), doubt() == Reason::kCropped ? cv::Rect2f() : catchment(), axes_);
  reconsider_for_given_ends();
  const std::vector<cv::Rect> changed =
      map_->update_floor({.clearance = axes_.to_pixels(settings.clearance),
                          .block_unseen = settings.occlusion == Occlusion::kBlock});
  ends_.update(*map_, pins_.ends());
  planner_.update(*map_, changed, ends_, settings);
  const Plan& plan = planner_.plan();
  was_solved_ |= plan.route != nullptr;

  checking_ = checking_ > 0 && plan.route && map_->watch()->is_undecided() ? checking_ - 1 : 0;
  return {id_,
          pose(),
          map_->reading().bounds,
          axes_,
          plan,
          map_->floor(),
          map_->scribbles().drawn(),
          map_.get(),
          checking_ > 0 ? Reason::kHidden : Reason::kNone,
          exact_start()};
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
  return transformed(pins_.ends(), [&](cv::Point2f point) { return pose().to_frame(point); });
}

void LockedMaze::pick_end(Point point, bool overrule) {
  const bool shows_ends = map_->reading().start && map_->reading().goal;
  if ((overrule || !shows_ends) && catchment().contains(on_map(point))) pins_.click(on_map(point));
}

void LockedMaze::add_wall(Point from, Point to) {
  if (const auto line = near_part(from, to)) {
    map_->draw_wall(pose().to_map(line->first), pose().to_map(line->second));
  }
}

void LockedMaze::erase_wall(Point from, Point to) {
  if (const auto line = near_part(from, to)) {
    map_->erase_wall(pose().to_map(line->first), pose().to_map(line->second));
  }
}

/// The part of a line that lies near the map. Further out it could pass the sheet's horizon.
std::optional<std::pair<cv::Point2f, cv::Point2f>> LockedMaze::near_part(Point from,
                                                                         Point to) const {
  std::vector<cv::Point2f> outline;
  const cv::Rect2f area = catchment();
  for (const cv::Point2f corner : SheetAxes(area).corners()) {
    outline.push_back(pose().to_frame(corner));
  }
  cv::Point first = bounded(from);
  cv::Point last = bounded(to);
  if (!cv::clipLine(cv::boundingRect(outline), first, last)) return std::nullopt;
  return std::pair<cv::Point2f, cv::Point2f>(first, last);
}

/// The area of the map within which a point counts as on the maze.
cv::Rect2f LockedMaze::catchment() const {
  const float reach = catch_distance(map_->reading());
  return map_->reading().bounds - cv::Point2f(reach, reach) + cv::Size2f(2 * reach, 2 * reach);
}

/// Of the present reading, by its last plan.
Worth LockedMaze::worth() const {
  if (doubt() != Reason::kNone) return Worth::kDoubtful;
  const Reason reason = planner_.plan().reason;
  if (reason == Reason::kNoEnds) return Worth::kNoEnds;
  // A way that the user has closed is not the reading's fault.
  return reason == Reason::kBlocked && map_->scribbles().empty() ? Worth::kBlocked
                                                                 : Worth::kSolvable;
}

bool LockedMaze::is_bettered_by(const Reading& sighting) const {
  if (doubt() != Reason::kNone) {
    return sighting.doubt != doubt() || sighting.confidence > map_->reading().confidence ||
           has_come_closer();
  }
  const float coverage =
      apparent_area(sighting.pose, sighting.bounds) / apparent_area(pose(), map_->reading().bounds);
  const float gain = sighting.confidence - map_->reading().confidence;
  if (sighting.doubt != Reason::kNone) return false;
  if (coverage < kLeastCoverage) return gain > kMoreConfident && worth() < Worth::kSolvable;
  if (coverage > 1 / kLeastCoverage && gain > -kMoreConfident) return true;
  if (is_obscured()) return gain > kMoreConfident && !borne_out_;
  const Worth offered = worth_of(sighting, transformed(given_ends(), [&](cv::Point2f point) {
                                   return sighting.pose.to_map(point);
                                 }));
  return offered > worth() ||
         (offered == worth() && (sharpened_ || outline_in_doubt_ || has_come_closer()));
}

/// A sheet that has come into focus differs everywhere from how it is remembered, but is not
/// hidden.
bool LockedMaze::is_obscured() const {
  return map_->watch() != nullptr && map_->watch()->is_obscured() && !sharpened_;
}

bool LockedMaze::has_come_closer() const {
  const Reading& reading = map_->reading();
  return read_scale_ * reading.floor.pitch < kAmplePitch &&
         pose().scale_at(middle(reading.bounds)) > kMuchCloser * read_scale_;
}

/// Takes another reading of the same map.
void LockedMaze::replace_walls(Reading reading) {
  const std::optional<cv::Point2f> start = planner_.plan().start;
  const std::array<cv::Point2f, 4> corners = axes_.corners();
  axes_ = SheetAxes(reading.bounds, corners[1] - corners[0]);
  adopt(std::move(reading), map_->scribbles(), start);
}

/// Takes a reading of `frame` with a map of its own.
void LockedMaze::replace_map(const Image& frame, Reading reading) {
  const auto carried = [from = pose(), to = reading.pose](cv::Point2f point) {
    return to.to_map(from.to_frame(point));
  };
  std::optional<cv::Point2f> start = planner_.plan().start;
  if (start) start = carried(*start);
  const std::array<cv::Point2f, 4> corners = axes_.corners();
  axes_ = SheetAxes(reading.bounds, carried(corners[1]) - carried(corners[0]));
  Scribbles scribbles = map_->scribbles();
  scribbles.carry(carried);
  pins_.carry(carried);
  tracker_ = Tracker(reading);
  read_scale_ = reading.pose.scale_at(middle(reading.bounds));
  read_frame_ = fingerprint(frame);
  outline_in_doubt_ = false;
  review_.restart();
  adopt(std::move(reading), std::move(scribbles), start);
}

void LockedMaze::adopt(Reading reading, Scribbles scribbles, std::optional<cv::Point2f> start) {
  map_ = std::make_unique<SheetMap>(std::move(reading), std::move(scribbles));
  ends_ = {};
  if (start) ends_.start_near(*start, map_->reading());
  planner_ = {};
  checking_ = 0;
  covered_ = false;
  borne_out_ = false;
  sharpened_ = false;
  reshaped_ = false;
}

/// Whether a reading can be trusted depends on the route, and so on the ends.
void LockedMaze::reconsider_for_given_ends() {
  const GivenEnds& given = pins_.ends();
  if (std::exchange(given_count_, count(given)) == count(given)) return;
  review_.restart();
  read_frame_.reset();
  if (count(given) < 2) return;
  std::optional<Reading> reading = read_again(map_->reading(), map_->picture(), given);
  if (reading && worth_of(*reading, given) != worth_of(map_->reading(), given)) {
    replace_walls(std::move(*reading));
  }
}

}  // namespace mazesolve
