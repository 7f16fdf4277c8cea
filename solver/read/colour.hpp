// Spots of colour on a sheet that has next to none. All in map pixels.
#pragma once

#include <vector>

#include "model/floor.hpp"
#include "model/sheet_picture.hpp"
#include "read/sheet_labels.hpp"

namespace mazesolve {

/// The small patches on the maze whose colour is no mixture of its paper's and its walls'. They
/// are measured, since a dot of a few pixels is plainer by its colour than by its look. There are
/// none unless they are few.
std::vector<Spot> find_colour_spots(const SheetPicture& picture, const Floor& floor);

}  // namespace mazesolve
