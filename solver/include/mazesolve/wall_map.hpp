// A maze's walls as a picture with a scale.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "mazesolve/image.hpp"
#include "mazesolve/result.hpp"

namespace mazesolve {

/// The maze from straight above, with square pixels along the sheet's axes. The centre of pixel
/// (x, y) is at `origin + resolution * (x, y)` in sheet coordinates.
struct WallMap {
  // The greys that a pixel can be.
  static constexpr std::uint8_t kWall = 0;
  static constexpr std::uint8_t kOutside = 205;  ///< beyond the outline; "unknown" to ROS
  static constexpr std::uint8_t kFloor = 255;

  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;  ///< row after row from the top, with no gaps
  double resolution = 0;             ///< a pixel's side, in sheet coordinates
  Point origin;
};

/// The walls that `result` was solved on, with edits and obstacles but no clearance. In the state
/// `kUnclear` they may be wrong. Nothing if the result has no maze.
MAZESOLVE_API std::optional<WallMap> wall_map(const Result& result);

}  // namespace mazesolve
