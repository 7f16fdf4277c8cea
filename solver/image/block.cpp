#include "image/block.hpp"

#include <algorithm>

#include "image/lens.hpp"

namespace mazesolve {

Block Block::of(const Pose& pose, const Lens* lens, cv::Rect2f cell, cv::Point2f first,
                cv::Size size, float step) {
  const auto corner = [&](float right, float down) {
    const cv::Point2f point(cell.x + right, cell.y + down);
    const cv::Point2d bent = cv::Point2d(point) + cv::Point2d(pose.bend_at(point));
    const cv::Vec3d ideal = pose.homography * cv::Vec3d(bent.x, bent.y, 1);
    if (lens == nullptr) return ideal;
    const cv::Point2d real = lens->to_real({ideal[0] / ideal[2], ideal[1] / ideal[2]});
    return cv::Vec3d(real.x, real.y, 1) * ideal[2];
  };
  cv::Vec3d origin = corner(0, 0);
  const cv::Vec3d across = corner(cell.width, 0) - origin;
  const cv::Vec3d down = corner(0, cell.height) - origin;
  const cv::Vec3d twist = corner(cell.width, cell.height) - origin - across - down;
  if (lens != nullptr) {
    // A chord lies all to one side of its curve, on average by two thirds of the most.
    const cv::Vec3d middle = origin + (across + down + twist / 2) / 2;
    origin += (corner(cell.width / 2, cell.height / 2) - middle) * (2. / 3);
  }
  const cv::Point2d in_cell((first.x - cell.x) / cell.width, (first.y - cell.y) / cell.height);
  const cv::Point2d unit(step / cell.width, step / cell.height);
  return {.size = size,
          .origin = origin + across * in_cell.x + (down + twist * in_cell.x) * in_cell.y,
          .across = (across + twist * in_cell.y) * unit.x,
          .down = (down + twist * in_cell.x) * unit.y,
          .twist = twist * (unit.x * unit.y)};
}

Block Block::part(cv::Rect area) const {
  const cv::Point2f first = area.tl();
  return {.size = area.size(),
          .origin = origin + across * first.x + (down + twist * first.x) * first.y,
          .across = across + twist * first.y,
          .down = down + twist * first.x,
          .twist = twist};
}

float real_scale(const Image& frame, const Pose& pose, cv::Point2f map_point) {
  const float scale = pose.scale_at(map_point);
  return frame.lens == nullptr ? scale : scale * frame.lens->scale_at(pose.to_frame(map_point));
}

SourceRegion::SourceRegion(const LumaSource& source, int shrink_by, const Block& samples)
    : factor(shrink_by), block(samples) {
  constexpr int kNarrowest = 16;  // values in a vector, each of two pixels if the frame is shrunk
  const float shrink = 1 / static_cast<float>(factor);
  // Of the middle of the frame pixels that the first shrunk one is the mean of.
  const cv::Point2f middle =
      cv::Point2f(cv::Point(factor - 1, factor - source.row_step(factor))) / 2;
  const cv::Size limit = source.size(factor);
  const auto pixel = [](float value, int count) {
    return value > 0 ? static_cast<int>(std::min(value, static_cast<float>(count - 1))) : 0;
  };
  cv::Point least(limit.width, limit.height);
  cv::Point most(0, 0);
  for (int corner = 0; corner < 4; ++corner) {
    const cv::Point2f sample =
        cv::Point(corner % 2 * (block.size.width - 1), corner / 2 * (block.size.height - 1));
    const cv::Point2f shrunk = (block.at(sample.x, sample.y) - middle) * shrink;
    const cv::Point at(pixel(shrunk.x, limit.width), pixel(shrunk.y, limit.height));
    least = {std::min(least.x, at.x), std::min(least.y, at.y)};
    most = {std::max(most.x, at.x + 2), std::max(most.y, at.y + 2)};
  }
  const int narrowest = factor == 1 ? kNarrowest : 2 * kNarrowest / factor;
  const int width = std::min(limit.width, std::max(most.x - least.x, narrowest));
  area = {std::min(least.x, limit.width - width), least.y, width,
          std::min(most.y, limit.height) - least.y};

  const cv::Point2f shift = middle * shrink + cv::Point2f(area.tl());
  for (cv::Vec3f* term : {&block.origin, &block.across, &block.down, &block.twist}) {
    (*term)[0] = (*term)[0] * shrink - (*term)[2] * shift.x;
    (*term)[1] = (*term)[1] * shrink - (*term)[2] * shift.y;
  }
}

}  // namespace mazesolve
