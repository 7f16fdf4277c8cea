// Finds a built maze by its floor, where its rim runs into the clutter round it.
#pragma once

#include <array>
#include <optional>

#include "find/candidate.hpp"
#include "find/strokes.hpp"

namespace mazesolve {

/// The piece of floor that has both `ends` on it, if it is closed all round. They are in frame
/// pixels.
std::optional<Candidate> find_closed_floor(const Strokes& strokes, std::array<cv::Point2f, 2> ends);

}  // namespace mazesolve
