// Reads a maze whose corners are given, so that its outline is in no doubt.
#pragma once

#include <array>
#include <optional>

#include "mazesolve/settings.hpp"
#include "model/reading.hpp"
#include "model/task.hpp"

namespace mazesolve {

/// `corners` are convex and clockwise. They and `given` are in frame pixels. The reading's bounds
/// are just those corners, in the proportions of `size` if there is one, with a wall round them.
Reading read_arena(const Image& frame, const std::array<cv::Point2f, 4>& corners,
                   std::optional<Millimetres> size, const GivenEnds& given);

/// What `read_again` is to a maze that was found.
Task<std::optional<Reading>> read_arena_again(Reading earlier, SheetPicture picture,
                                              GivenEnds given, TimeSlicer& slicer);

}  // namespace mazesolve
