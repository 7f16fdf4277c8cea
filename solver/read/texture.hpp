// How a drawing's walls and floor look from close up.
#pragma once

#include <opencv2/core/types.hpp>

#include "read/floor.hpp"
#include "read/sheet_ink.hpp"

namespace mazesolve {

struct Texture {
  float even = 0;        ///< 1 when all walls have one width, less as it varies
  float regular = 0;     ///< the same for corridors
  float crisp = 0;       ///< the step in ink from floor to wall, over its spread within them
  float isotropy = 0;    ///< 0 when all walls are parallel, 1 when no direction prevails
  float edge_width = 0;  ///< map pixels over which ink rises from floor to wall
};

/// From a sample of the pixels within the outline, which `bounds` holds. It does not need `open`.
Texture measure_texture(const SheetInk& ink, const Floor& floor, cv::Rect bounds);

}  // namespace mazesolve
