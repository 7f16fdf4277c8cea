// What a build without OpenCV's ArUco module has in place of aruco.cpp.
#include "track/aruco.hpp"

namespace mazesolve {

bool has_aruco() {
  return false;
}

std::vector<Marker> find_markers(const cv::Mat1b& /*luma*/, MarkerDictionary /*dictionary*/,
                                 int /*cell*/) {
  return {};
}

cv::Mat1b marker_cells(MarkerDictionary /*dictionary*/, int /*id*/) {
  return {};
}

}  // namespace mazesolve
