// Depth first along the corridors' middles. Over all their pixels it would zigzag from wall to
// wall.
#pragma once

#include "model/floor.hpp"
#include "search/classic/searches.hpp"

namespace mazesolve {

/// Searches the skeleton of what `grid` leaves open. The trace covers the corridors' whole width.
Finding depth_first_on_skeleton(const Grid& grid, const Floor& floor, bool record, cv::Point start,
                                cv::Point goal);

}  // namespace mazesolve
