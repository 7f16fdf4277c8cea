// A robot's arena in front of the simulated camera, and the truth about it in millimetres.
#pragma once

#include <complex>
#include <cstddef>
#include <numbers>

#include "rig.hpp"

namespace mazesolve::test {

inline constexpr double kArenaSide = 1800;  ///< millimetres, over the outer walls

/// Six cells across, with a goal disc, and the settings of a robot that fits between its walls.
inline Rig arena(unsigned seed, const sim::Look& look = {.pitch = 80}) {
  return {.sheet =
              sim::Sheet({.cells = 6, .seed = seed, .ends = sim::Ends::kMarks, .loops = 0.1}, look),
          .shot = {.size = {800, 600}, .fill = 0.8, .roll = 3, .tilt = 10},
          .settings = {.start = {},
                       .goal = {},
                       .sheet_start = {},
                       .sheet_goal = {},
                       .maze_size = Millimetres{kArenaSide, kArenaSide},
                       .clearance = 100}};
}

/// The outer edges of its walls, in sheet pixels.
inline cv::Rect2f outside_of(const sim::Sheet& sheet) {
  const cv::Point2f half(sheet.wall_width() / 2, sheet.wall_width() / 2);
  return {sheet.bounds().tl() - half, sheet.bounds().br() + half};
}

/// From sheet pixels, where `outline` is `kArenaSide` across.
inline Point millimetres(cv::Point2f point, cv::Rect2f outline) {
  return {(point.x - outline.x) * kArenaSide / outline.width,
          (point.y - outline.y) * kArenaSide / outline.height};
}

/// In millimetres, from the first waypoint to where the start truly is; infinite without a route.
inline double position_error(const Rig& rig) {
  if (rig.result.sheet_path.empty()) return HUGE_VAL;
  return distance(rig.result.sheet_path.front(),
                  millimetres(rig.sheet.start(), outside_of(rig.sheet)));
}

/// The point that lies so many `pitches` along a `route` of `sheet`.
inline cv::Point2f along(const sim::Line& route, const sim::Sheet& sheet, float pitches) {
  return first_part(route, pitches * sheet.pitch()).back();
}

}  // namespace mazesolve::test
