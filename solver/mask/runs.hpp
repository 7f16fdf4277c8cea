// A mask as horizontal runs, so that the cost of reading it follows its edges and not its area.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

namespace mazesolve {

/// Pixels `begin` to `end` - 1 of row `y`.
struct Run {
  int y = 0;
  int begin = 0;
  int end = 0;
};

/// In reading order.
struct Runs {
  /// Of the non-zero pixels.
  explicit Runs(const cv::Mat1b& mask);

  cv::Size mask_size;
  std::vector<Run> all;
  std::vector<int> row_starts;  ///< indices into `all`, for each row and one more
};

void paint(std::span<const Run> runs, cv::Mat1b& canvas, uchar value);

}  // namespace mazesolve
