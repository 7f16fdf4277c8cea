// A two-wheeled robot, seen from above.
#pragma once

#include <vector>

#include "mazesolve/settings.hpp"
#include "simulate/paint.hpp"

namespace mazesolve::sim {

struct Robot {
  static constexpr float kReach = 0.3F;  ///< from its middle to its furthest part, in its `size`

  float heading = -90;  ///< degrees clockwise from the sheet's x axis
  int marker = -1;      ///< the one on its back, with its top edge forward; -1 for a green disc
  MarkerDictionary dictionary = MarkerDictionary::k4x4Of50;
  float size = 1;               ///< pitches
  cv::Vec3b color{46, 42, 40};  ///< of its chassis: B, G, R
};

/// With the middle of its axle `at` a point of a sheet.
std::vector<Stroke> strokes_of(const Robot& robot, cv::Point2f at, float pitch);

/// A marker on its white margin. Its black square is `side` long, and its top faces `heading`.
std::vector<Stroke> marker_strokes(MarkerDictionary dictionary, int id, cv::Point2f at, float side,
                                   float heading);

}  // namespace mazesolve::sim
