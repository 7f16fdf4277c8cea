#include "model/candidate.hpp"

#include <algorithm>

#include "image/imgproc.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {

double Candidate::area() const {
  return cv::contourArea(hull);
}

double overlap(const Candidate& a, const Candidate& b) {
  std::vector<cv::Point2f> common;
  return share(cv::intersectConvexConvex(a.hull, b.hull, common), std::min(a.area(), b.area()));
}

}  // namespace mazesolve
