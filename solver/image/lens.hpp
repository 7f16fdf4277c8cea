// Looks through a calibrated lens.
//
// When a frame has a lens, the solver's "frame pixels" are *ideal* ones: those of a camera without
// distortion, in a picture of the same size. Only the samplers know where they really are, so no
// corrected frame is ever made.
#pragma once

#include <opencv2/core/mat.hpp>

#include "image/pose.hpp"
#include "mazesolve/calibration.hpp"

namespace mazesolve {

class Lens {
 public:
  /// Throws std::invalid_argument if `calibration` is for frames of another shape.
  Lens(const Calibration& calibration, cv::Size frame);

  [[nodiscard]] cv::Point2d to_real(cv::Point2d ideal) const;
  [[nodiscard]] cv::Point2d to_ideal(cv::Point2d real) const;
  /// Real pixels per ideal pixel, as the root of the ratio of areas.
  [[nodiscard]] float scale_at(cv::Point2d ideal) const;

  /// A mask of the pixels of a view of `size` that the real frame has.
  [[nodiscard]] cv::Mat1b seen_part(const cv::Matx33d& to_ideal, cv::Size size) const;
  /// The pose in real pixels of a map of `size` that has the `ideal` one. The distortion becomes
  /// its bend, which is 0 at the corners of `bounds`.
  [[nodiscard]] Pose real_pose(const Pose& ideal, cv::Size size, cv::Rect2f bounds) const;

 private:
  // These work on the image plane, where the focal length is 1.
  [[nodiscard]] cv::Point2d distort(cv::Point2d point) const;
  [[nodiscard]] cv::Point2d undistort(cv::Point2d point) const;

  Calibration calibration_;
  cv::Size frame_;
  cv::Point2d focal_, centre_;  ///< real pixels
  cv::Point2d ideal_centre_;
  double ideal_focal_ = 1;
  /// On the image plane. Beyond it a polynomial would fold back, so it goes on in a straight line.
  double widest_ = HUGE_VAL;
};

}  // namespace mazesolve
