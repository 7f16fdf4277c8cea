// Tubes that wind freely over a page, among pictures, need not look like a maze to the networks.
#pragma once

#include <array>
#include <optional>

#include "mazesolve/image.hpp"
#include "read/sheet_labels.hpp"

namespace mazesolve {

/// If both `ends`, in frame pixels, lie in long channels of one width between dark lines, these
/// labels say that every line of the frame is a wall.
std::optional<SheetLabels> label_tangle(const Image& frame, std::array<cv::Point2f, 2> ends);

}  // namespace mazesolve
