// Round things in a reading's picture, which are told by measurement alone. All in map pixels.
#pragma once

#include <optional>
#include <vector>

#include "model/reading.hpp"

namespace mazesolve {

enum class Hue { kGreen, kRed };

/// The disc of a vivid `hue` within the outline, whatever it lies on, if there is just one.
std::optional<End> only_disc(const Reading& reading, Hue hue);

struct Hole {
  cv::Point centre;
  float radius = 0;
};

/// The dark discs within the outline that are wider than its walls, also where they touch one or a
/// printed line.
std::vector<Hole> find_holes(const Reading& reading);

}  // namespace mazesolve
