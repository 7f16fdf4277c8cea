// The numbers here are the robot's drawing, in its size.
#include "simulate/robot.hpp"

#include "simulate/geometry.hpp"
#include "track/aruco.hpp"

namespace mazesolve::sim {
namespace {

Stroke block(cv::Point2f middle, cv::Point2f along, float width, const cv::Vec3b& color) {
  return {.from = middle - along / 2,
          .to = middle + along / 2,
          .width = width,
          .color = color,
          .block = true};
}

}  // namespace

std::vector<Stroke> marker_strokes(MarkerDictionary dictionary, int id, cv::Point2f at, float side,
                                   float heading) {
  const cv::Mat1b cells = marker_cells(dictionary, id);
  if (cells.empty()) return {};
  const cv::Vec3b white(240, 242, 242);
  const float cell = side / static_cast<float>(cells.cols);
  const cv::Point2f up = sim::heading(radians(heading)) * cell;
  const cv::Point2f right(-up.y, up.x);
  const cv::Point2f turn = right / 100;  // a square's direction
  std::vector<Stroke> strokes{block(at, turn, side + 2 * cell, white),
                              block(at, turn, side, {24, 22, 22})};
  const float middle = static_cast<float>(cells.cols - 1) / 2;
  for (int y = 0; y < cells.rows; ++y) {
    for (int x = 0; x < cells.cols; ++x) {
      if (cells(y, x) == 0) continue;
      const cv::Point2f centre =
          at + right * (static_cast<float>(x) - middle) - up * (static_cast<float>(y) - middle);
      // One bar with a white neighbour, so that no seam shows between them.
      const bool joined = cells(y, x + 1) != 0;
      strokes.push_back(
          block(joined ? centre + right / 2 : centre, joined ? right : turn, cell, white));
      if (cells(y + 1, x) != 0) strokes.push_back(block(centre - up / 2, up, cell, white));
    }
  }
  return strokes;
}

std::vector<Stroke> strokes_of(const Robot& robot, cv::Point2f at, float pitch) {
  const float size = robot.size * pitch;
  const cv::Point2f forward = heading(radians(robot.heading)) * size;
  const cv::Point2f right(-forward.y, forward.x);
  const cv::Vec3b tyre(18, 18, 18);
  std::vector<Stroke> strokes{{.from = at, .to = at, .width = 0.55F * size, .color = robot.color},
                              block(at + right * 0.245F, forward * 0.13F, 0.07F * size, tyre),
                              block(at - right * 0.245F, forward * 0.13F, 0.07F * size, tyre)};
  if (robot.marker < 0) {
    strokes.push_back({.from = at, .to = at, .width = 0.26F * size, .color = {66, 170, 36}});
  } else {
    strokes.append_range(
        marker_strokes(robot.dictionary, robot.marker, at, 0.28F * size, robot.heading));
  }
  return strokes;
}

}  // namespace mazesolve::sim
