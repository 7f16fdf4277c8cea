// The parts of a maze that a cover or glare hides. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>

#include "model/floor.hpp"
#include "model/reading.hpp"
#include "read/sheet_labels.hpp"

namespace mazesolve {

/// Each is a mask, or empty.
struct Covers {
  cv::Mat1b unseen;
  /// These look as much like a mark that fills its cell, or a picture that fills a room. They are
  /// covers unless they prove to be ends.
  cv::Mat1b figures;
};

/// Of `floor`, the walls, the inside and the widths are used.
Covers find_covers(const SheetLabels& labels, const MapLayout& map, const cv::Mat1b& luma,
                   const GivenEnds& given, const Floor& floor);

}  // namespace mazesolve
