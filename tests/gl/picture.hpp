// Clean pictures of mazes, as `glmazewave` takes them.
#pragma once

#include <opencv2/imgproc.hpp>

#include "../solver/search/grid_floor.hpp"
#include "simulate/sheet.hpp"

namespace mazesolve::test {

struct MazePicture {
  cv::Mat1b walls;
  cv::Point start, goal;

  /// Black on white, with one green and one red pixel.
  [[nodiscard]] cv::Mat4b rgba() const {
    cv::Mat4b picture;
    cv::cvtColor(walls == 0, picture, cv::COLOR_GRAY2RGBA);
    picture(start) = {0, 255, 0, 255};
    picture(goal) = {255, 0, 0, 255};
    return picture;
  }
};

inline MazePicture picture_of(sim::MazeSpec spec, float pitch) {
  spec.ends = sim::Ends::kNone;
  const sim::Sheet sheet(spec, {.pitch = pitch, .margin = 0.02F});
  return {sheet.wall_mask(), sheet.start(), sheet.goal()};
}

inline MazePicture one_pixel_corridors(int cells) {
  cv::RNG random(1);
  const GridFloor maze({cells, cells}, 2, 1, 0, random);
  return {maze.floor.walls, maze.middle({0, 0}), maze.middle(maze.last_cell())};
}

}  // namespace mazesolve::test
