// Decides which strokes on the sheet are the maze's walls. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "mask/runs.hpp"
#include "read/floor.hpp"
#include "read/sheet_ink.hpp"
#include "read/texture.hpp"

namespace mazesolve {

struct Walls {
  Floor floor;  ///< with no margin yet, and so no `open`
  Texture texture;
  std::vector<cv::Point> hull;
  float length = 0;    ///< of the walls
  float coherent = 0;  ///< the share of the strokes that reach far, unlike letters
  int scraps = 0;      ///< separate strokes
  /// Loose strokes just within the outline: bits of wall, or arrows and letters in its openings.
  std::vector<Run> plugs;
};

/// The drawing's walls and outline at one ink `level`; nothing if it has no strokes there. Only ink
/// `within` that mask counts, unless it is empty.
std::optional<Walls> read_walls(const SheetInk& ink, const Sketch& sketch, InkLevel level,
                                const cv::Mat1b& within);

/// The same without its `plugs`.
Walls unplugged(const SheetInk& ink, const Walls& walls);

}  // namespace mazesolve
