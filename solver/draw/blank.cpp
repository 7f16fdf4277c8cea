#include "draw/blank.hpp"

#include <vector>

namespace mazesolve {

cv::Rect largest_blank(const cv::Mat1b& busy, cv::Size least) {
  cv::Rect best;
  std::vector<int> heights(busy.cols + 1);  // of the blank above each pixel; the last stays 0
  std::vector<int> rising;                  // columns whose rectangles are still open to the right
  for (int y = 0; y < busy.rows; ++y) {
    for (int x = 0; x < busy.cols; ++x) heights[x] = busy(y, x) == 0 ? heights[x] + 1 : 0;
    rising.clear();
    for (int x = 0; x <= busy.cols; ++x) {
      while (!rising.empty() && heights[rising.back()] >= heights[x]) {
        const int height = heights[rising.back()];
        rising.pop_back();
        const int left = rising.empty() ? 0 : rising.back() + 1;
        const cv::Rect closed(left, y + 1 - height, x - left, height);
        if (closed.area() > best.area() && closed.width >= least.width && height >= least.height)
          best = closed;
      }
      rising.push_back(x);
    }
  }
  return best;
}

}  // namespace mazesolve
