#include "testsrc/studio.hpp"

#include <algorithm>
#include <memory>

#include "simulate/frame.hpp"

namespace mazesolve::testsrc {
namespace {

/// `sheet` with the user's start mark, robot and walls.
std::shared_ptr<const sim::Sheet> dressed(std::shared_ptr<const sim::Sheet> sheet,
                                          const Options& options) {
  if (options.start_mark.empty() && options.walls.empty() && !options.robot) return sheet;
  const cv::Rect2d bounds = sheet->bounds();
  const auto point = [&bounds](const std::vector<double>& numbers, std::size_t index) {
    const cv::Point2d given(numbers[index], numbers[index + 1]);
    return cv::Point2f(bounds.tl() + given * std::max(bounds.width, bounds.height));
  };
  auto copy = std::make_shared<sim::Sheet>(*sheet);
  if (!options.start_mark.empty()) copy->move_start(point(options.start_mark, 0));
  if (options.robot) {
    copy->set_robot(
        {.heading = static_cast<float>(options.robot_heading), .marker = options.robot_marker});
  }
  for (std::size_t i = 0; i < options.walls.size(); i += 4) {
    copy->add(copy->pen_stroke(point(options.walls, i), point(options.walls, i + 2)));
  }
  return copy;
}

}  // namespace

const sim::Clip& Studio::clip_for(const Options& options, cv::Size size) {
  const sim::MazeSpec& maze = options;
  const sim::Percolation& chances = options;
  Order order{maze, options.pen, options.scene, size};
  order.maze.percolation = chances;
  if (!options.start_mark.empty() || options.robot) order.maze.ends = sim::Ends::kMarks;
  if (!clip_ || order != order_) {
    const sim::SceneInfo& scene = sim::scenes()[static_cast<std::size_t>(order.scene)];
    clip_.emplace(scene.name, order.maze, size, sim::Look{.pen = order.pen});
    order_ = order;
  }
  return *clip_;
}

void Studio::film(const Options& options, double moment, const Image& frame) {
  const sim::Moment now = clip_for(options, {frame.width, frame.height}).at(moment);
  camera_.film(*dressed(now.sheet, options), now.shot, picture_);
  sim::write(picture_, frame);
}

}  // namespace mazesolve::testsrc
