#include "lock/frame_maze.hpp"

#include "image/imgproc.hpp"

namespace mazesolve {
namespace {

cv::Rect2f bounds_of(const Image& frame) {
  return {-0.5F, -0.5F, static_cast<float>(frame.width), static_cast<float>(frame.height)};
}

}  // namespace

FrameMaze::FrameMaze(unsigned id, const Image& frame)
    : id_(id), bounds_(bounds_of(frame)), axes_(bounds_) {}

bool FrameMaze::fits(const Image& frame) const {
  return bounds_ == bounds_of(frame);
}

Situation FrameMaze::solve(const Image& frame, const Settings& settings) {
  axes_.set_size(settings.maze_size);
  const auto in_frame = [&](cv::Point2f point) { return bounds_.contains(point); };
  pins_.update(settings, pose_, in_frame, axes_);
  const GivenEnds& given = pins_.ends();
  const FrameSolution& solution = solver_.solve(frame, settings, given, scribbles_);
  floor_ = solution.floor;
  if (solution.searched) plan_.take(solution.outcome);
  plan_.reason = solution.outcome.reason;
  plan_.expanded = solution.outcome.expanded;
  plan_.start = solution.start;
  plan_.goal = solution.goal;
  if (!given.start && !given.goal) shows_ends_ = solution.start && solution.goal;
  std::optional<Course> course;
  if (plan_.route && solution.routed) course = {solution.routed, *solution.start, *solution.goal};
  Situation situation{id_, pose_, bounds_, axes_, plan_, floor_, scribbles_.drawn()};
  situation.play = player_.update(std::move(course));
  return situation;
}

void FrameMaze::pick_end(Point point, bool overrule) {
  if ((overrule || !shows_ends_) && bounds_.contains(bounded(point))) pins_.click(bounded(point));
}

void FrameMaze::add_wall(Point from, Point to) {
  if (floor_) scribbles_.draw(*floor_, bounded(from), bounded(to));
}

void FrameMaze::erase_wall(Point from, Point to) {
  if (floor_) scribbles_.erase(*floor_, bounded(from), bounded(to));
}

void FrameMaze::trace(Point from, Point to) {
  cv::Point first = bounded(from);
  cv::Point last = bounded(to);
  if (floor_ && cv::clipLine(floor_->walls.size(), first, last)) player_.trace(first, last);
}

}  // namespace mazesolve
