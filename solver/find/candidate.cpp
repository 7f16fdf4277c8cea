#include "find/candidate.hpp"

#include <algorithm>
#include <cmath>

#include "image/imgproc.hpp"

namespace mazesolve {

double Candidate::area() const {
  return cv::contourArea(hull);
}

double Candidate::prominence() const {
  // Exponents: twice the length makes up for a sixth less promise.
  constexpr double kOfPromise = 1.5;
  constexpr double kOfLength = 0.4;
  return std::pow(promise, kOfPromise) * std::pow(length, kOfLength);
}

bool alike(const Candidate& a, const Candidate& b, double overlap) {
  constexpr float kPitchRatio = 1.35F;  // beyond which one has walls that the other lacks
  if (a.polarity != b.polarity || a.fence.hull != b.fence.hull ||
      std::max(a.pitch / b.pitch, b.pitch / a.pitch) > kPitchRatio) {
    return false;
  }
  std::vector<cv::Point2f> corners = a.hull;
  corners.insert(corners.end(), b.hull.begin(), b.hull.end());
  std::vector<cv::Point2f> either;
  cv::convexHull(corners, either);
  return std::min(a.area(), b.area()) > overlap * cv::contourArea(either);
}

}  // namespace mazesolve
