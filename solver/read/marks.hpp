// Compact marks that may stand for a maze's ends. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "read/floor.hpp"
#include "read/reading.hpp"

namespace mazesolve {

/// The salience of a mark that no stain or reflection has.
inline constexpr float kPlainMark = 2;

struct Mark {
  cv::Point2f centre;
  float radius = 0;
  cv::Vec2f tint;      ///< its U and V less the paper's
  float salience = 0;  ///< how much it stands out; 1 is just enough to be noticed
};

struct ColourMarks {
  std::vector<Mark> marks;  ///< the most salient first
  cv::Mat1b cover;          ///< the pixels that are mark and not wall
};

/// Spots whose colour is no mixture of the paper's and the walls'. `wall_ink` is the ink of a
/// typical wall, and `bounds` the maze's.
ColourMarks find_colour_marks(const SheetPicture& picture, const cv::Mat1b& ink, float wall_ink,
                              cv::Rect bounds, float pitch, float wall_width);

/// Spots among the walls that are more solid than walls can make by meeting.
std::vector<Mark> find_solid_marks(const Floor& floor);

}  // namespace mazesolve
