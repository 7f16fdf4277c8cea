// Which two places a picture means as its maze's start and goal. All in map pixels.
#pragma once

#include <optional>
#include <vector>

#include "read/marks.hpp"
#include "read/outline.hpp"
#include "read/reading.hpp"

namespace mazesolve {

struct ShownEnds {
  End start, goal;
};

/// `outline` has the moments of `floor.inside`.
std::optional<ShownEnds> choose_ends(const SheetPicture& picture, const Floor& floor,
                                     const cv::Moments& outline, const std::vector<Gap>& openings,
                                     const std::vector<Mark>& colour_marks);

}  // namespace mazesolve
