#include "plan/sheet_axes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/pose.hpp"

namespace mazesolve {
namespace {

/// Map pixels. It keeps absurd coordinates finite, and within what an int can hold.
constexpr double kFarAway = 1e8;

/// A round maze can be read at any turn, and then its axes must be turned back exactly.
constexpr double kRoundness = 0.1;    // by which its sides may differ
constexpr double kAlongside = 0.995;  // the cosine of 6 degrees, by which two outlines may differ

float bounded(double value) {
  return static_cast<float>(std::isnan(value) ? kFarAway : std::clamp(value, -kFarAway, kFarAway));
}

}  // namespace

SheetAxes::SheetAxes(cv::Rect2f bounds, cv::Point2f heading) : bounds_(bounds) {
  const bool sideways = std::abs(heading.y) > std::abs(heading.x);
  const cv::Point2d side = sideways ? cv::Point2d(0, std::copysign(1, heading.y))
                                    : cv::Point2d(std::copysign(1, heading.x), 0);
  const cv::Point2d exact = cv::Point2d(heading) / cv::norm(heading);
  const bool is_round = std::abs(bounds.width / bounds.height - 1) < kRoundness;
  const cv::Point2d unit = is_round && exact.dot(side) < kAlongside ? exact : side;
  across_ = unit * (sideways ? bounds.height : bounds.width);
  down_ = cv::Point2d(-unit.y, unit.x) * (sideways ? bounds.width : bounds.height);
  origin_ = (cv::Point2d(bounds.tl() + bounds.br()) - across_ - down_) / 2;
  set_size(std::nullopt);
}

void SheetAxes::set_size(std::optional<Millimetres> size) {
  const cv::Size2d pixels(cv::norm(across_), cv::norm(down_));
  size_ =
      size ? cv::Size2d(size->width, size->height) : pixels / std::max(pixels.width, pixels.height);
}

void SheetAxes::correct(const std::array<cv::Point2f, 4>& measured) {
  correction_ = cv::getPerspectiveTransform(measured.data(), corners_of(bounds_).data());
}

cv::Point2d SheetAxes::uncorrected(cv::Point2d point) const {
  // Far from the maze it could pass the correction's horizon.
  const bool near = cv::norm(point - cv::Point2d(centre_of(bounds_))) < cv::norm(across_ + down_);
  return correction_ && near ? cv::Point2d(project(correction_->inv(), point)) : point;
}

Point SheetAxes::to_sheet(cv::Point2f map_point) const {
  if (correction_) map_point = project(*correction_, map_point);
  const cv::Point2d offset = cv::Point2d(map_point) - origin_;
  return {offset.dot(across_) / across_.dot(across_) * size_.width,
          offset.dot(down_) / down_.dot(down_) * size_.height};
}

cv::Matx23d SheetAxes::to_sheet() const {
  const cv::Point2d x = across_ * (size_.width / across_.dot(across_));
  const cv::Point2d y = down_ * (size_.height / down_.dot(down_));
  return {x.x, x.y, -x.dot(origin_), y.x, y.y, -y.dot(origin_)};
}

cv::Point2f SheetAxes::to_map(Point sheet_point) const {
  const cv::Point2d point = uncorrected(origin_ + across_ * (sheet_point.x / size_.width) +
                                        down_ * (sheet_point.y / size_.height));
  return {bounded(point.x), bounded(point.y)};
}

double SheetAxes::bearing(cv::Point2f from, cv::Point2f way) const {
  const Point tail = to_sheet(from);
  const Point head = to_sheet(from + way);
  return std::atan2(head.y - tail.y, head.x - tail.x) * 180 / std::numbers::pi;
}

std::array<cv::Point2f, 4> SheetAxes::corners() const {
  return {uncorrected(origin_), uncorrected(origin_ + across_),
          uncorrected(origin_ + across_ + down_), uncorrected(origin_ + down_)};
}

float SheetAxes::to_pixels(double length) const {
  return bounded(length *
                 std::max(cv::norm(across_) / size_.width, cv::norm(down_) / size_.height));
}

}  // namespace mazesolve
