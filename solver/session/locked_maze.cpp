#include "session/locked_maze.hpp"

#include <utility>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"

namespace mazesolve {
namespace {

constexpr int kCheckingFrames = 5;  // enough for an edit to come to rest and get its verdict

}  // namespace

LockedMaze::LockedMaze(unsigned id, const Image& frame, Reading reading, const Settings& settings)
    : id_(id),
      tracker_(reading),
      review_(frame, reading, count(asked_ends(settings))),
      axes_(reading.bounds),
      map_(std::make_unique<SheetMap>(std::move(reading), Scribbles())) {}

bool LockedMaze::follow(const Image& frame, bool watch) {
  in_view_ = tracker_.follow(frame) && ((!watch && !unwatched_) || inspect(frame));
  unwatched_ = !in_view_;
  return in_view_;
}

bool LockedMaze::recognise(const Image& frame, const Reading& sighting) {
  const bool is_this =
      in_view_ ? overlaps(sighting) : tracker_.recognise(frame, sighting) && inspect(frame);
  if (!is_this) return false;
  in_view_ = true;
  unwatched_ = false;
  if (review_.prefers(sighting, *map_, pose(), pins_.ends())) {
    adopt(sighting,
          [&](cv::Point2f point) { return sighting.pose.to_map(pose().to_frame(point)); });
    tracker_ = Tracker(sighting);
    review_ = Review(frame, sighting, count(pins_.ends()));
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
  review_.note_findings(*map_, findings);
  return true;
}

bool LockedMaze::review(const Image& frame) {
  Review::Step step = review_.advance(*map_, {frame, pose()}, pins_.ends());
  if (step.better) {
    adopt(std::move(*step.better), std::identity());
    tracker_.refresh(map_->picture().luma, {{}, map_->picture().luma.size()});
  }
  return step.search;
}

/// Takes another reading of the sheet, and keeps what the user has put on it.
void LockedMaze::adopt(Reading reading, const Mapping& to_new_map) {
  const std::array<cv::Point2f, 4> corners = axes_.corners();
  axes_ = SheetAxes(reading.bounds, to_new_map(corners[1]) - to_new_map(corners[0]));
  pins_.carry(to_new_map);
  ends_.carry(to_new_map, reading);
  planner_ = {};
  checking_ = 0;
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
  if (std::optional<Reading> reading = review_.reconsider(*map_, pins_.ends())) {
    adopt(std::move(*reading), std::identity());
    axes_.set_size(settings.maze_size);
  }
  const std::vector<cv::Rect> changed =
      map_->update_floor({.clearance = axes_.to_pixels(settings.clearance),
                          .block_unseen = settings.occlusion == Occlusion::kBlock});
  ends_.update(*map_, pins_.ends());
  planner_.update(*map_, changed, ends_, settings);
  const Plan& plan = planner_.plan();
  review_.note_outcome(*map_, plan.reason);

  checking_ = checking_ > 0 && plan.route && map_->watch()->is_undecided() ? checking_ - 1 : 0;
  return {.maze_id = id_,
          .pose = pose(),
          .bounds = map_->reading().bounds,
          .axes = axes_,
          .plan = plan,
          .floor = map_->floor(),
          .drawn_walls = map_->scribbles().drawn(),
          .map = map_.get(),
          .withheld = checking_ > 0 ? Reason::kHidden : Reason::kNone,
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
