// What the user asks of the `mazetestsrc` element.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "common/property.hpp"
#include "simulate/sheet.hpp"

namespace mazesolve::testsrc {

/// An index of `sim::scenes()`.
enum class SceneIndex : int {};

SceneIndex scene_named(std::string_view name);

/// The values of the properties; the initial ones are their defaults.
struct Options : sim::MazeSpec, sim::Percolation {
  sim::Pen pen = sim::Pen::kPrint;
  SceneIndex scene = scene_named("handheld");
  // From the maze's top left corner, where its longer side is 1.
  std::vector<double> start_mark;  ///< x, y; or nothing
  std::vector<double> walls;       ///< x0, y0, x1, y1 of each
  bool robot = false;
  double robot_heading = sim::Robot().heading;  ///< degrees
  int robot_marker = sim::Robot().marker;
  bool is_live = false;
  std::int64_t timestamp_offset = 0;  ///< nanoseconds
};

using Property = PropertyOf<Options>;

/// Registers their enumerations, so it is called once.
std::vector<Property> properties();

}  // namespace mazesolve::testsrc
