// The ways in through a maze's outer wall. All in map pixels.
#pragma once

#include <vector>

#include "read/outline.hpp"
#include "read/sheet_labels.hpp"

namespace mazesolve {

struct Door {
  cv::Point at;  ///< an open pixel
  float probability = 0;
};

/// The doors that the network sees, and those `openings` in the outline that are none of them.
/// `ink` is a mask.
std::vector<Door> find_doors(const SheetLabels& labels, const MapLayout& map, const Floor& floor,
                             const std::vector<Gap>& openings, const cv::Mat1b& ink);

}  // namespace mazesolve
