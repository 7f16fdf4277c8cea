// The maze's outline and the ways in through it. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "mask/blobs.hpp"
#include "model/floor.hpp"

namespace mazesolve {

/// Whether `walls` run along nearly all of a convex `hull`.
bool is_walled_in(const std::vector<cv::Point>& hull, const cv::Mat1b& walls, float pitch);

struct Enclosure {
  cv::Mat1b inside;
  bool framed = false;  ///< a frame round it was left out
};

/// What lies within a maze's outline: what a disc cannot touch as it rolls round the outside of
/// `walls`, and what is probably inside as it is `labelled`, which keeps the disc out of wide doors
/// and rooms. `walls` and `ink` are masks.
Enclosure enclose(const cv::Mat1b& walls, const cv::Mat1b& ink, const cv::Mat1b& labelled,
                  const cv::Mat1b& seen, float pitch);

/// A stretch of the outline that is open floor.
struct Gap {
  cv::Point at;      ///< its middle, an open pixel
  float width = 0;   ///< between the walls on either side
  float length = 0;  ///< along the outline
  bool at_frame_edge = false;
  int area = 0;  ///< of the open floor that it leads to
};

struct Rim {
  std::vector<Gap> gaps;
  cv::Moments shape;  ///< of what it encloses
  float length = 0;
  int seen_area = 0;      ///< of the frame, as far as the map has it
  float edge_length = 0;  ///< of the part that lies on the frame's edge
};

/// Walks round `floor.inside`. `seen` is non-zero where the frame had the pixel.
Rim trace_rim(const Floor& floor, const cv::Mat1b& seen);

/// Whether walls run along so much of the rim that its gaps stand out as doors.
bool is_walled_in(const Rim& rim, const Floor& floor);

/// Whether so large a `part` of the open floor is in a piece or two, unlike a grid's or a code's.
bool hangs_together(const Floor& floor, float part);

/// `floor.open` without the notches in its outline and the pockets in its figures.
cv::Mat1b corridors_of(const Floor& floor);

/// The gaps that lead onto open floor, the widest first.
std::vector<Gap> find_openings(const Floor& floor, const Rim& rim);

/// In a smaller maze, rooms and loops are too common to mean anything.
bool is_large(const Floor& floor);

/// The ways round `walls` that there are within `inside`. Specks do not count.
int count_loops(const cv::Mat1b& walls, const cv::Mat1b& inside, float pitch);

}  // namespace mazesolve
