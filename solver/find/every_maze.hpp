// Tells apart the mazes of a picture that has several, such as a worksheet.
#pragma once

#include <optional>
#include <vector>

#include "mazesolve/image.hpp"
#include "model/reading.hpp"

namespace mazesolve {

/// Each maze, read as if it were alone, row by row from the top left. Empty unless there are two
/// or more: one maze is best read by `find_maze`, with all that surrounds it.
std::vector<Reading> find_several_mazes(const Image& frame);

/// The one of those that lies at `point`. It costs little where nothing like a maze does. Nothing
/// is found through a lens.
std::optional<Reading> find_maze_among_several(const Image& frame, cv::Point2f point);

}  // namespace mazesolve
