// The parts of a maze that a cover or glare hides. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>

#include "model/floor.hpp"
#include "read/sheet_labels.hpp"

namespace mazesolve {

/// A mask, or an empty one if all is seen. Of `floor`, the walls, the inside and the widths are
/// used.
cv::Mat1b find_unseen(const SheetLabels& labels, const MapLayout& map, const cv::Mat1b& luma,
                      const Floor& floor);

}  // namespace mazesolve
