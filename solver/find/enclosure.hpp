// An arena with so few walls that it looks like no maze, but on which the user has put both ends.
#pragma once

#include <array>
#include <optional>

#include "mazesolve/image.hpp"
#include "read/sheet_labels.hpp"

namespace mazesolve {

/// Labels, from ink alone, for the floor that has both `ends` on it, if a line closes it all round.
/// They are in frame pixels.
std::optional<SheetLabels> label_enclosure(const Image& frame, std::array<cv::Point2f, 2> ends);

}  // namespace mazesolve
