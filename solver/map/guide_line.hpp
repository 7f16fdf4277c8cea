// The line that is printed on a tilting labyrinth to show the way. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>

#include "map/discs.hpp"
#include "model/reading.hpp"

namespace mazesolve {

/// A mask of the long, winding lines that are far thinner than the walls among the `holes`; empty
/// if the maze is no such labyrinth.
cv::Mat1b find_guide_line(const Reading& reading, std::span<const Hole> holes);

}  // namespace mazesolve
