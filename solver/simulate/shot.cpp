#include "simulate/shot.hpp"

#include <algorithm>
#include <cmath>

namespace mazesolve::sim {
namespace {

/// Both inversions below gain a digit or more in each step, and stop at this error in pixels.
constexpr double kExactEnough = 1e-3;
constexpr int kMostSteps = 40;

cv::Matx33d rotation_of(const Shot& shot) {
  const cv::Point2d roll = heading(radians(shot.roll));
  const cv::Point2d tilt = heading(radians(shot.tilt));
  const cv::Point2d pan = heading(radians(shot.pan));
  return cv::Matx33d(1, 0, 0, 0, tilt.x, tilt.y, 0, -tilt.y, tilt.x) *
         cv::Matx33d(pan.x, 0, -pan.y, 0, 1, 0, pan.y, 0, pan.x) *
         cv::Matx33d(roll.x, -roll.y, 0, roll.y, roll.x, 0, 0, 0, 1);
}

cv::Point2d meet_level(const cv::Vec3d& eye, const cv::Vec3d& ray, double z) {
  constexpr double kHorizon = 0.02;  // a ray that falls less steeply meets the desk far away
  const double reach = (z - eye[2]) / std::max(ray[2], kHorizon);
  return {eye[0] + reach * ray[0], eye[1] + reach * ray[1]};
}

}  // namespace

Projection::Projection(const Sheet& sheet, const Shot& shot)
    : origin_((sheet.bounds().tl() + sheet.bounds().br()) / 2),
      slide_(shot.slide * sheet.bounds().width),
      half_sheet_(cv::Size2d(sheet.size()) / 2.0),
      curl_(shot.curl * sheet.bounds().width),
      wave_(shot.wave * sheet.bounds().width),
      rotation_(rotation_of(shot)),
      principal_((shot.size.width - 1) / 2.0, (shot.size.height - 1) / 2.0),
      focal_(shot.focal * std::max(shot.size.width, shot.size.height)),
      barrel_(shot.barrel / std::max(principal_.dot(principal_), 1.0)) {
  const cv::Size2d frame = shot.size;
  const cv::Size2d maze = sheet.bounds().size();
  const double scale = shot.fill * std::min(frame.width / maze.width, frame.height / maze.height);
  const cv::Vec3d target(shot.shift.x * frame.width, shot.shift.y * frame.height, focal_);
  eye_ = rotation_.t() * target * (-1 / scale);
}

/// The z of the paper at `point`, measured from the maze's centre.
double Projection::height_at(cv::Point2d point) const {
  const double x = std::clamp(point.x / half_sheet_.width, -1.0, 1.0);
  const double y = std::clamp(point.y / half_sheet_.height, -1.0, 1.0);
  const double ripple = wave_ == 0 ? 0 : 1 + std::sin(2 * x + 4 * y);
  return -(curl_ * x * x + wave_ * ripple);
}

cv::Vec3d Projection::ray(cv::Point2f frame_point) const {
  const cv::Point2d seen = cv::Point2d(frame_point) - principal_;
  const cv::Point2d ideal = seen * ((1 + barrel_ * seen.dot(seen)) / focal_);
  return rotation_.t() * cv::Vec3d(ideal.x, ideal.y, 1);
}

cv::Point2f Projection::to_frame(cv::Point2f sheet_point) const {
  const cv::Point2d point = cv::Point2d(sheet_point) - origin_;
  const cv::Vec3d world(point.x + slide_.x, point.y + slide_.y, height_at(point));
  const cv::Vec3d seen = rotation_ * (world - eye_);
  const cv::Point2d ideal = cv::Point2d(seen[0], seen[1]) * (focal_ / std::max(seen[2], 1.0));

  const double wanted = cv::norm(ideal);
  double radius = wanted;
  for (int step = 0; step < kMostSteps; ++step) {
    const double bulge = barrel_ * radius * radius;
    const double error = radius * (1 + bulge) - wanted;
    if (std::abs(error) < kExactEnough) break;
    radius -= error / (1 + 3 * bulge);
  }
  return principal_ + (wanted > 0 ? ideal * (radius / wanted) : ideal);
}

cv::Point2f Projection::to_sheet(cv::Point2f frame_point) const {
  const cv::Vec3d direction = ray(frame_point);
  cv::Point2d point;
  double z = 0;
  for (int step = 0; step < kMostSteps; ++step) {
    point = meet_level(eye_, direction, z) - slide_;
    const double error = height_at(point) - z;
    if (std::abs(error) < kExactEnough) break;
    z += error;
  }
  return point + origin_;
}

cv::Point2f Projection::to_desk(cv::Point2f frame_point) const {
  return meet_level(eye_, ray(frame_point), 0) + origin_;
}

float Projection::scale_at(cv::Point2f sheet_point) const {
  const cv::Point2f right(1, 0);
  const cv::Point2f down(0, 1);
  const cv::Point2f across = to_frame(sheet_point + right) - to_frame(sheet_point - right);
  const cv::Point2f along = to_frame(sheet_point + down) - to_frame(sheet_point - down);
  return static_cast<float>(std::sqrt(std::abs(across.cross(along))) / 2);
}

}  // namespace mazesolve::sim
