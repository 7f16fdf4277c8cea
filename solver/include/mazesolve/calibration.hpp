// A camera's intrinsics, as OpenCV and ROS calibrate them.
#pragma once

#include <array>
#include <string>

#include "mazesolve/result.hpp"

namespace mazesolve {

enum class LensModel {
  kPinhole,  ///< OpenCV's usual one; `plumb_bob` or `rational_polynomial` to ROS
  kFisheye,  ///< `cv::fisheye`; `equidistant` to ROS
};

struct Calibration {
  /// Of the pictures that it was made from. It is scaled to frames of the same shape; with 0, it is
  /// taken to be for the frames as they are.
  int width = 0;
  int height = 0;
  Point focal_length;  ///< fx and fy, in pixels
  Point principal_point;
  LensModel model = LensModel::kPinhole;
  /// In OpenCV's order: k1, k2, p1, p2, k3 to k6 and s1 to s4; for a fisheye, k1 to k4.
  std::array<double, 12> distortion{};
  bool operator==(const Calibration&) const = default;
};

/// Reads the YAML, XML or JSON that OpenCV writes, or the YAML of ROS's `camera_calibration`.
/// Throws std::runtime_error, whose text names the file and what is wrong with it.
MAZESOLVE_API Calibration read_calibration(const std::string& path);

}  // namespace mazesolve
