// Which two places a picture means as its maze's start and goal. All in map pixels.
#pragma once

#include <optional>
#include <vector>

#include "find/blobs.hpp"
#include "find/marks.hpp"
#include "find/outline.hpp"
#include "find/reading.hpp"

namespace mazesolve {

/// The gaps that lead into corridors, as opposed to notches in the outline; the widest first.
/// `pieces` are those of `floor.open`.
std::vector<Gap> find_openings(const Floor& floor, const Blobs& pieces, const Rim& rim);

struct ShownEnds {
  End start, goal;
};

std::optional<ShownEnds> choose_ends(const SheetPicture& picture, const Floor& floor,
                                     const std::vector<Gap>& openings,
                                     const std::vector<Mark>& colour_marks);

}  // namespace mazesolve
