// Which two places a picture means as its maze's start and goal. All in map pixels.
#pragma once

#include <optional>
#include <vector>

#include "find/marks.hpp"
#include "find/outline.hpp"
#include "find/reading.hpp"

namespace mazesolve {

struct ShownEnds {
  End start, goal;
};

std::optional<ShownEnds> choose_ends(const SheetPicture& picture, const Floor& floor,
                                     const std::vector<Gap>& openings,
                                     const std::vector<Mark>& colour_marks);

}  // namespace mazesolve
