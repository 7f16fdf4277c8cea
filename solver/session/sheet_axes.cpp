#include "session/sheet_axes.hpp"

#include <algorithm>
#include <cmath>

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

SheetAxes::SheetAxes(cv::Rect2f bounds, cv::Point2f heading) {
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

Point SheetAxes::to_sheet(cv::Point2f map_point) const {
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
  const cv::Point2d point =
      origin_ + across_ * (sheet_point.x / size_.width) + down_ * (sheet_point.y / size_.height);
  return {bounded(point.x), bounded(point.y)};
}

std::array<cv::Point2f, 4> SheetAxes::corners() const {
  return {origin_, origin_ + across_, origin_ + across_ + down_, origin_ + down_};
}

float SheetAxes::to_pixels(double length) const {
  return bounded(length *
                 std::max(cv::norm(across_) / size_.width, cv::norm(down_) / size_.height));
}

}  // namespace mazesolve
