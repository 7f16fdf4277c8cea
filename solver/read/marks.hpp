// The dots, letters, arrows and figures that may stand for a maze's ends. All in map pixels.
#pragma once

#include <span>
#include <vector>

#include "model/floor.hpp"
#include "model/sheet_picture.hpp"
#include "read/sheet_labels.hpp"

namespace mazesolve {

struct Mark : Spot {
  cv::Vec2f tint{};    ///< its U and V less the paper's
  bool solid = false;  ///< a filled spot, as opposed to a letter or a drawing
  /// From 1, where its colour, shape or wording says that it is the start, to -1 for the goal.
  float heading = 0;
};

/// Whether a mark is wider than any disc that fits between hairline walls.
bool fills_its_cell(float radius, const Floor& floor);

/// Adds to `floor` the hairlines along such marks, which only the frame's own pixels show.
void restore_hairlines(const Image& frame, const MapLayout& map, std::span<const Mark> marks,
                       Floor& floor);

/// The network says which things are marks, and the picture just where they are and in what
/// colour. Spots of `colours` count too. The likeliest come first.
Task<std::vector<Mark>> find_marks(const Image& frame, const SheetLabels& labels,
                                   const MapLayout& map, const SheetPicture& picture,
                                   std::vector<Spot> colours, const Floor& floor,
                                   TimeSlicer& slicer);

}  // namespace mazesolve
