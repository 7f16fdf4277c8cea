#include "track/aruco.hpp"

#include <algorithm>
#include <opencv2/aruco.hpp>
#include <opencv2/core/utility.hpp>
#include <utility>

namespace mazesolve {
namespace {

/// The enumerations are in the same order.
cv::Ptr<cv::aruco::Dictionary> codes_of(MarkerDictionary dictionary) {
  static_assert(std::to_underlying(MarkerDictionary::kAprilTag36h11) ==
                cv::aruco::DICT_APRILTAG_36h11);
  return cv::aruco::getPredefinedDictionary(std::to_underlying(dictionary));
}

cv::Ptr<cv::aruco::DetectorParameters> parameters_for(int cell) {
  auto parameters = cv::aruco::DetectorParameters::create();
  parameters->cornerRefinementMethod = cell > 0 ? cv::aruco::CORNER_REFINE_SUBPIX : 0;
  // The square's outline lies just inside that of its white margin, and only the larger is kept.
  parameters->minMarkerDistanceRate = 0.01;
  if (cell == 0) return parameters;
  parameters->adaptiveThreshWinSizeMin = parameters->adaptiveThreshWinSizeMax = 2 * cell + 1;
  parameters->minMarkerPerimeterRate = 0.5;  // of the picture's side
  parameters->polygonalApproxAccuracyRate = 0.05;
  parameters->cornerRefinementWinSize = cell / 2 + 1;
  parameters->cornerRefinementMaxIterations = 5;
  parameters->minDistanceToBorder = 1;
  return parameters;
}

}  // namespace

bool has_aruco() {
  return true;
}

std::vector<Marker> find_markers(const cv::Mat1b& luma, MarkerDictionary dictionary, int cell) {
  std::vector<std::vector<cv::Point2f>> corners;
  std::vector<int> ids;
  // Within a parallel loop OpenCV starts no threads, nor does it for a loop of one.
  cv::parallel_for_({0, 1}, [&](const cv::Range& /*range*/) {
    cv::aruco::detectMarkers(luma, codes_of(dictionary), corners, ids, parameters_for(cell));
  });
  std::vector<Marker> markers(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    markers[i].id = ids[i];
    std::ranges::copy(corners[i], markers[i].corners.begin());
  }
  return markers;
}

cv::Mat1b marker_cells(MarkerDictionary dictionary, int id) {
  const cv::Ptr<cv::aruco::Dictionary> codes = codes_of(dictionary);
  cv::Mat1b cells;
  codes->drawMarker(id, codes->markerSize + 2, cells);
  return cells;
}

}  // namespace mazesolve
