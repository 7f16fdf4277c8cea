#include "search/classic/morphology.hpp"

#include <algorithm>

#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "read/bitmap_openings.hpp"

namespace mazesolve {
namespace {

// Pitches by which the kernel's radius exceeds half a corridor: enough to fill the dead ends, and
// too little to fill the solution where that doubles back round a wall of the other piece.
constexpr float kKernelExcess = 0.13F;
constexpr float kDiagonal = 1.5F;  // pixels: the least width at which a band turns corners unbroken

// The smaller piece of wall, which has the fewer dead ends to fill; empty unless there are exactly
// two pieces once their flaws are closed.
cv::Mat1b one_of_two_pieces(const Floor& floor) {
  const float speck = floor.wall_width * floor.pitch / 2;  // pixels: half of one cell's wall
  const Blobs blobs(floor.inside & ~floor.open, Blobs::Joining::kCorners);
  std::vector<std::pair<int, int>> pieces;  // wall pixels, and the blob
  for (int blob = 0; blob < blobs.size(); ++blob) {
    int area = 0;
    for (const Run& run : blobs.runs(blob)) {
      area += std::count(floor.walls[run.y] + run.begin, floor.walls[run.y] + run.end, 255);
    }
    if (static_cast<float>(area) >= speck) pieces.emplace_back(area, blob);
  }
  if (pieces.size() != 2) return {};
  cv::Mat1b piece(floor.walls.size(), 0);
  blobs.paint(std::ranges::min(pieces).second, piece, 255);
  return piece & floor.walls;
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
  if (!record || finding.chain.empty()) return finding;

  finding.trace = std::make_shared<Trace>();
  Trace& trace = *finding.trace;
  const cv::Mat1b untouched = ~(dilated & floor.open);
  dilation.convertTo(trace.reached, CV_32S, 1, -1);
  trace.reached.setTo(-1, untouched);
  trace.abandoned = cv::Mat1i(solution.size(), steps);
  // The erosion also leaves discs at junctions and rings in wide dead ends, which are not shown.
  cv::Mat1b beside(solution.size(), 0);
  cv::polylines(beside, finding.chain, false, 255, cvCeil(radius));
  trace.abandoned.setTo(-1, untouched | (solution & beside));
  trace.steps = steps + 2;
  return finding;
}

}  // namespace mazesolve
