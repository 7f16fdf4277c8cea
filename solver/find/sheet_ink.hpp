// The ink on one sheet, before any of it is called wall. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "find/marks.hpp"
#include "find/reading.hpp"

namespace mazesolve {

/// Where a drawing lies in the map and the scale of its strokes, as known before it is read.
struct Sketch {
  Polarity polarity = Polarity::kDarkWalls;
  std::vector<cv::Point> hull;
  float pitch = 0;
  float wall_width = 0;
bool confined = false;  ///< no wall lies outside `hull`, whatever touches it
};

struct SheetInk {
  SheetInk(const SheetPicture& picture, const Sketch& sketch);

  /// The ink above which a pixel is wall, when walls may be as faint as `level` of those near them.
  [[nodiscard]] cv::Mat1b wall_level(float level) const;

  int window = 0;
  cv::Mat1b ink;
  cv::Mat1b beside;    ///< the strongest ink within a wall's width
  cv::Mat1b near;      ///< the ink of the walls within a pitch
  cv::Mat1b filled;    ///< a mask of areas too wide to be strokes, and too like them to be shade
  float wall_ink = 0;  ///< of a typical wall
  ColourMarks colour;
};

}  // namespace mazesolve
