// The maze's outline and the ways in through it. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "mask/blobs.hpp"
#include "read/floor.hpp"

namespace mazesolve {

/// What a disc, too wide for any opening, cannot touch as it rolls round the outside of `walls`.
cv::Mat1b enclose(const Blobs& strokes, std::span<const int> walls, float pitch);

/// A stretch of the outline that is open floor.
struct Gap {
  cv::Point at;     ///< its middle, an open pixel
  float width = 0;  ///< between the walls on either side
  bool at_frame_edge = false;
};

struct Rim {
  std::vector<Gap> gaps;
  cv::Moments shape;  ///< of what it encloses
  float length = 0;
  float open_length = 0;  ///< of the part that is far from any wall
  float edge_length = 0;  ///< of the part that lies on the frame's edge
};

/// Walks round `floor.inside`. `seen` is non-zero where the frame had the pixel.
Rim trace_rim(const Floor& floor, const cv::Mat1b& seen);

/// The gaps that lead into corridors, as opposed to notches in the outline; the widest first.
/// `pieces` are those of `floor.open`.
std::vector<Gap> find_openings(const Floor& floor, const Blobs& pieces, const Rim& rim);

/// In a bay of the outline, an opening's middle may be far along the wall from its door. This is
/// the place before the door: where the outline is nearest to the corridors behind `opening`.
cv::Point doorstep_of(const Floor& floor, cv::Point opening);

}  // namespace mazesolve
