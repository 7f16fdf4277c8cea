// Colour on a sheet that has next to none. All in map pixels.
#pragma once

#include <vector>

#include "model/floor.hpp"
#include "model/sheet_picture.hpp"
#include "read/sheet_labels.hpp"

namespace mazesolve {

/// Chroma levels of residual; cameras' noise and fringes stay below.
inline constexpr int kLeastColour = 9;

/// How far each chroma sample of the inside is from the mixtures of the usual colours of the
/// floor and the walls round it. Those are medians, over tiles of a few pitches. It takes masks.
cv::Mat1b colour_residual(const SheetPicture& picture, const cv::Mat1b& all_walls,
                          const cv::Mat1b& all_inside, float pitch);

/// The small patches on the maze that have such a residual. They
/// are measured, since a dot of a few pixels is plainer by its colour than by its look. There are
/// none unless they are few.
std::vector<Spot> find_colour_spots(const cv::Mat1b& all_residual, const Floor& floor);

}  // namespace mazesolve
