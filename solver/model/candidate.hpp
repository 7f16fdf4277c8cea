// A part of a frame that may be a maze. Lengths are in frame pixels.
#pragma once

#include <opencv2/core/types.hpp>
#include <vector>

namespace mazesolve {

struct Candidate {
  std::vector<cv::Point2f> hull;
  float pitch = 0;
  float probability = 0;
  bool shaped = false;  ///< its outline leaves its hull, which then says nothing of the perspective
  bool negative = false;  ///< it is labelled with light and dark exchanged

  [[nodiscard]] double area() const;
};

/// The share of the smaller candidate that the other one covers.
double overlap(const Candidate& a, const Candidate& b);

}  // namespace mazesolve
