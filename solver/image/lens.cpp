#include "image/lens.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <stdexcept>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"

namespace mazesolve {
namespace {

constexpr double kWidestView = 2.75;  // the tangent of 70 degrees, which the ideal frame ends at

cv::Point2d scale_to(cv::Size frame, const Calibration& calibration) {
  constexpr double kRounding = 0.01;  // by which the shapes of two modes of a camera may differ
  if (calibration.width == 0) return {1, 1};
  const cv::Point2d scale(static_cast<double>(frame.width) / calibration.width,
                          static_cast<double>(frame.height) / calibration.height);
  if (std::abs(scale.x / scale.y - 1) < kRounding) return scale;
  throw std::invalid_argument(
      std::format("the calibration is for {}x{} pixels, which is not the shape of a {}x{} frame",
                  calibration.width, calibration.height, frame.width, frame.height));
}

}  // namespace

Lens::Lens(const Calibration& calibration, cv::Size frame)
    : calibration_(calibration),
      frame_(frame),
      ideal_centre_(cv::Point2d(frame.width - 1, frame.height - 1) / 2) {
  const cv::Point2d scale = scale_to(frame, calibration);
  focal_ = {calibration.focal_length.x * scale.x, calibration.focal_length.y * scale.y};
  centre_ = {(calibration.principal_point.x + 0.5) * scale.x - 0.5,
             (calibration.principal_point.y + 0.5) * scale.y - 0.5};

  constexpr double kStep = 0.01;
  constexpr double kFlattest = 0.03;  // the slope of the distorted radius
  double radius = kStep;
  while (radius < 2 * kWidestView &&
         distort({radius + kStep, 0}).x - distort({radius, 0}).x > kFlattest * kStep) {
    radius += kStep;
  }
  widest_ = radius;

  // A barrel bends a maze's sides outward, so the middles of the frame's edges bound it.
  constexpr double kRoom = 1.06;
  const auto reach = [&](cv::Point2d offset) {
    return std::clamp(cv::norm(undistort({offset.x / focal_.x, offset.y / focal_.y})), kStep,
                      kWidestView);
  };
  const double across = reach({std::max(centre_.x, frame.width - centre_.x), 0});
  const double down = reach({0, std::max(centre_.y, frame.height - centre_.y)});
  ideal_focal_ = std::min(ideal_centre_.x / across, ideal_centre_.y / down) / kRoom;
}

cv::Point2d Lens::distort(cv::Point2d point) const {
  const double radius = std::sqrt(point.dot(point));
  if (!(radius > 0)) return point;
  const double beyond = std::max(radius / widest_, 1.0);
  const auto& k = calibration_.distortion;
  if (calibration_.model == LensModel::kFisheye) {
    const double angle = std::atan(radius / beyond);
    const double a2 = angle * angle;
    return point *
           (beyond * angle * (1 + a2 * (k[0] + a2 * (k[1] + a2 * (k[2] + a2 * k[3])))) / radius);
  }
  const double x = point.x / beyond;
  const double y = point.y / beyond;
  const double r2 = x * x + y * y;
  const double radial =
      (1 + r2 * (k[0] + r2 * (k[1] + r2 * k[4]))) / (1 + r2 * (k[5] + r2 * (k[6] + r2 * k[7])));
  return beyond *
         cv::Point2d(
             x * radial + 2 * k[2] * x * y + k[3] * (r2 + 2 * x * x) + r2 * (k[8] + r2 * k[9]),
             y * radial + k[2] * (r2 + 2 * y * y) + 2 * k[3] * x * y + r2 * (k[10] + r2 * k[11]));
}

/// Newton's method.
cv::Point2d Lens::undistort(cv::Point2d point) const {
  constexpr int kMostSteps = 20;
  constexpr double kTiny = 1e-6;  // a thousandth of a pixel
  cv::Point2d guess = point;
  for (int i = 0; i < kMostSteps; ++i) {
    const cv::Point2d image = distort(guess);
    const cv::Point2d error = point - image;
    if (error.dot(error) < kTiny * kTiny) break;
    const cv::Point2d across = (distort(guess + cv::Point2d(kTiny, 0)) - image) / kTiny;
    const cv::Point2d down = (distort(guess + cv::Point2d(0, kTiny)) - image) / kTiny;
    const double area = across.cross(down);
    if (!(area > kTiny)) break;
    guess += cv::Point2d(error.cross(down), across.cross(error)) / area;
  }
  return guess;
}

cv::Point2d Lens::to_real(cv::Point2d ideal) const {
  const cv::Point2d point = distort((ideal - ideal_centre_) / ideal_focal_);
  return centre_ + cv::Point2d(point.x * focal_.x, point.y * focal_.y);
}

cv::Point2d Lens::to_ideal(cv::Point2d real) const {
  const cv::Point2d offset = real - centre_;
  return ideal_centre_ + undistort({offset.x / focal_.x, offset.y / focal_.y}) * ideal_focal_;
}

float Lens::scale_at(cv::Point2d ideal) const {
  const cv::Point2d real = to_real(ideal);
  const cv::Point2d across = to_real(ideal + cv::Point2d(1, 0)) - real;
  const cv::Point2d down = to_real(ideal + cv::Point2d(0, 1)) - real;
  return static_cast<float>(std::sqrt(std::abs(across.cross(down))));
}

cv::Mat1b Lens::seen_part(const cv::Matx33d& to_ideal, cv::Size size) const {
  constexpr int kStep = 4;  // pixels each way that share an answer
  const cv::Rect2d frame({-0.5, -0.5}, cv::Size2d(frame_));
  cv::Mat1b seen(size);
  for (int y = 0; y < size.height; y += kStep) {
    for (int x = 0; x < size.width; x += kStep) {
      const cv::Point2f middle = cv::Point(x + kStep / 2, y + kStep / 2);
      const uchar value = frame.contains(to_real(project(to_ideal, middle))) ? 255 : 0;
      for (int row = y; row < std::min(y + kStep, size.height); ++row) {
        std::fill_n(&seen(row, x), std::min(kStep, size.width - x), value);
      }
    }
  }
  return seen;
}

Pose Lens::real_pose(const Pose& ideal, cv::Size size, cv::Rect2f bounds) const {
  const auto exact = [&](cv::Point2f point) { return cv::Point2f(to_real(ideal.to_frame(point))); };
  const std::array<cv::Point2f, 4> corners = corners_of(bounds);
  std::array<cv::Point2f, 4> real;
  std::ranges::transform(corners, real.begin(), exact);
  return approximate(cv::getPerspectiveTransform(corners.data(), real.data()), size, exact);
}

}  // namespace mazesolve
