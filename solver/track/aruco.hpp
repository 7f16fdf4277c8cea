// ArUco and AprilTag markers, from OpenCV's module for them.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "mazesolve/settings.hpp"

namespace mazesolve {

struct Marker {
  int id = 0;
  std::array<cv::Point2f, 4> corners;  ///< of its black square, clockwise from its own top left

  /// Where its diagonals cross.
  [[nodiscard]] cv::Point2f centre() const {
    const cv::Point2f first = corners[2] - corners[0];
    const cv::Point2f second = corners[3] - corners[1];
    return corners[0] + first * ((corners[1] - corners[0]).cross(second) / first.cross(second));
  }
  /// From the middle of its bottom edge to that of its top edge.
  [[nodiscard]] cv::Point2f up() const {
    return (corners[0] + corners[1] - corners[2] - corners[3]) / 2;
  }
};

/// Whether this build has the module. Without it there are no markers to find or to draw.
bool has_aruco();

/// In `luma`'s pixels. `cell` is the side that a marker's cells have there, or 0 if it is unknown,
/// which takes several times as long.
std::vector<Marker> find_markers(const cv::Mat1b& luma, MarkerDictionary dictionary, int cell);

/// A marker with one pixel for each cell, its black border included.
cv::Mat1b marker_cells(MarkerDictionary dictionary, int id);

}  // namespace mazesolve
