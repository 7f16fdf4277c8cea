// Tells a new wall from somebody's attempt, among the lines drawn while the camera watches. All in
// map pixels.
#pragma once

#include <opencv2/core/mat.hpp>

namespace mazesolve {

/// Masks of one part of the map.
struct Drawn {
  cv::Mat1b strokes;   ///< the lines in question
  cv::Mat1b ink;       ///< all that there is, in which a line shows where it crosses an older one
  cv::Mat1b retraced;  ///< where a short new stroke meets an older one
  cv::Mat1b walls;     ///< without the strokes
  cv::Mat1b inside;
};

/// Masks. A stroke that is in neither is too short to tell, or lies in an open room.
struct SortedStrokes {
  cv::Mat1b across;  ///< from wall to wall: a new wall
  cv::Mat1b along;   ///< a corridor: an attempt
};

/// A stroke within `touch` of a wall meets it.
SortedStrokes sort_strokes(const Drawn& drawn, float corridor, int touch);

}  // namespace mazesolve
