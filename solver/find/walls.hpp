// Tells walls from paper in a picture of the sheet. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "find/marks.hpp"
#include "find/reading.hpp"

namespace mazesolve {

/// Where a drawing lies in the map, and the scale of its strokes, as far as is known before it is read.
struct Sketch {
  Polarity polarity = Polarity::kDarkWalls;
  std::vector<cv::Point> hull;
  float pitch = 0;
  float wall_width = 0;
};

/// What every ink level shares.
struct SheetInk {
  SheetInk(const SheetPicture& picture, const Sketch& sketch);

  /// The ink above which a pixel is wall, when walls may be as faint as `level` of those near them.
  [[nodiscard]] cv::Mat1b wall_level(float level) const;

  int window = 0;
  cv::Mat1b ink;
  cv::Mat1b beside;  ///< the strongest ink within a wall's width
  cv::Mat1b near;    ///< the ink of the walls within a pitch
  float wall_ink = 0;
  ColourMarks colour;
};

struct Walls {
  Floor floor;  ///< not yet measured
  cv::Mat1b level;
  std::vector<cv::Point> hull;
  float length = 0;    ///< of the long strokes
  float coherent = 0; int scraps = 0;
};

/// The drawing's walls and outline at one ink `level`; nothing if it has no strokes there.
std::optional<Walls> read_walls(const SheetInk& ink, const Sketch& sketch, float level);

}  // namespace mazesolve
