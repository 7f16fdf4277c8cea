// Colours on the sheet that are neither paper nor wall. Positions are in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>

#include "read/reading.hpp"

namespace mazesolve {

/// Chroma levels. Cameras' colour noise and fringes stay below.
inline constexpr float kLeastColour = 9;

/// For each chroma sample, how far it is from every mixture of the paper and the walls of the few
/// pitches round it. `wall_ink` is the ink of a typical wall, and `bounds` the maze's.
cv::Mat1b strangeness_of(const SheetPicture& picture, const cv::Mat1b& ink, float wall_ink,
                         cv::Rect bounds, float pitch);

/// A mask of the broad things of another colour, such as hands, that reach the maze from afar.
/// Empty if there are none.
cv::Mat1b find_intruders(const SheetPicture& picture, const cv::Mat1b& ink, float wall_ink,
                         cv::Rect bounds, float pitch);

/// The U and V of the chroma sample at `point`, less those of the paper round it.
cv::Vec2f tint_at(const SheetPicture& picture, cv::Point2f point, float pitch);

}  // namespace mazesolve
