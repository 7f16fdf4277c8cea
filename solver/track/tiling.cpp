#include "track/tiling.hpp"

#include <algorithm>
#include <cmath>

namespace mazesolve {
namespace {

/// An empty mask holds everything.
bool holds(const cv::Mat1b& mask, cv::Point2f point) {
  const cv::Point pixel = point;
  return mask.empty() || (cv::Rect({}, mask.size()).contains(pixel) && mask(pixel) != 0);
}

}  // namespace

Tiling::Tiling(const Reading& reading, int count, float least_side) {
  const cv::Rect2f area = reading.bounds;
  const auto cells = static_cast<float>(count);
  const float side = std::max(
      {least_side, std::sqrt(area.area() / cells), std::max(area.width, area.height) / cells});
  const cv::Size grid(std::max(1, cvRound(area.width / side)),
                      std::max(1, cvRound(area.height / side)));
  cell = {area.width / static_cast<float>(grid.width),
          area.height / static_cast<float>(grid.height)};
  for (int row = 0; row < grid.height; ++row) {
    for (int column = 0; column < grid.width; ++column) {
      const cv::Point2f centre(area.x + cell.width * (static_cast<float>(column) + 0.5F),
                               area.y + cell.height * (static_cast<float>(row) + 0.5F));
      if (holds(reading.picture.seen, centre) && holds(reading.floor.inside, centre)) {
        centres.push_back(centre);
      }
    }
  }
}

}  // namespace mazesolve
