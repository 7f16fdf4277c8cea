#include "search/classic/morphology.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "search/classic/openings.hpp"

namespace mazesolve {
namespace {

// Pitches by which the kernel's radius exceeds half a corridor: enough to fill the dead ends, and
// too little to fill the solution where that doubles back round a wall of the other piece.
constexpr float kKernelExcess = 0.13F;
constexpr float kDiagonal = 1.5F;  // pixels: the least width at which a band turns corners unbroken

// The larger piece of wall, with its flaws closed; empty unless there are exactly two.
cv::Mat1b one_of_two_pieces(const Floor& floor) {
  const float speck = floor.wall_width * floor.pitch / 2;  // pixels: half of one cell's wall
  cv::Mat1i labels;
  std::vector<int> areas(cv::connectedComponents(floor.inside & ~floor.open, labels, 8, CV_32S));
  for (int y = 0; y < labels.rows; ++y) {
    for (int x = 0; x < labels.cols; ++x) areas[labels(y, x)] += floor.walls(y, x) != 0 ? 1 : 0;
  }
  areas.front() = 0;
  if (std::ranges::count_if(areas, [&](int area) { return static_cast<float>(area) >= speck; }) !=
      2)
    return {};
  return (labels == static_cast<int>(std::ranges::max_element(areas) - areas.begin())) &
         floor.walls;
}

// For each pixel, the radius of the round kernel at which dilating `mask` covers it. One transform
// stands for kernels of every size, at a cost that does not depend on that.
cv::Mat1f radius_to_reach(const cv::Mat1b& mask) {
  cv::Mat1f radii;
  cv::distanceTransform(~mask, radii, cv::DIST_L2, cv::DIST_MASK_3);
  return radii;
}

}  // namespace

Finding dilate_and_erode(const Floor& floor, bool record) {
  const cv::Mat1b piece = one_of_two_pieces(floor);
  if (piece.empty()) return {};
  const float radius =
      std::max(floor.corridor_width() / 2 + kKernelExcess * floor.pitch, floor.margin + kDiagonal);
  const int steps = cvCeil(radius);
  const cv::Mat1f dilation = radius_to_reach(piece);
  const cv::Mat1b dilated = dilation <= radius;
  const cv::Mat1f erosion = radius_to_reach(~dilated);
  const cv::Mat1b solution = dilated & (erosion <= radius) & floor.open;

  // That is the solution as a picture. What is left is to put its pixels in order.
  const auto ends = two_openings(solution, floor.inside, floor.pitch);
  if (!ends) return {};
  Grid band({.size = solution.size(), .closed = ~solution});
  Finding finding = breadth_first(band, band.cell(ends->front()), band.cell(ends->back()), nullptr);
  if (!record) return finding;

  finding.trace = std::make_shared<Trace>();
  Trace& trace = *finding.trace;
  const cv::Mat1b untouched = ~(dilated & floor.open);
  dilation.convertTo(trace.reached, CV_32S, 1, -1);
  trace.reached.setTo(-1, untouched);
  trace.abandoned = cv::Mat1i(solution.size(), steps);
  trace.abandoned.setTo(-1, untouched | solution);
  trace.steps = steps + 2;
  return finding;
}

}  // namespace mazesolve
