#include "track/patch.hpp"

#include <algorithm>
#include <cmath>

#include "image/lens.hpp"
#include "image/warp.hpp"
#include "track/sums.hpp"

namespace mazesolve {
namespace {

/// Samples across the square at whose corners the bend is taken: it then suits the patch as a
/// whole.
constexpr int kBendSide = 10;

cv::Rect2f patch_area(cv::Point2f centre, float step, int side) {
  const float length = step * static_cast<float>(side);
  return {centre.x - length / 2, centre.y - length / 2, length, length};
}

}  // namespace

PatchView::PatchView(const LumaSource& source, const Pose& pose, cv::Point2f centre, float step,
                     int side)
    : source_(&source),
      block_(Block::of(pose, source.frame.lens, patch_area(centre, step, kBendSide),
                       patch_area(centre, step, side - 1).tl(), {side, side}, step)),
      footing_(source, source.factor_for(step * real_scale(source.frame, pose, centre)), block_) {}

bool PatchView::in_frame() const {
  constexpr float kReach = kPatchSamples / 2.F - 2;  // samples; those further out count for little
  const cv::Size2f frame = source_->size(1);
  const cv::Point2f centre = real_point({});
  const cv::Point2f across = real_point({kReach, 0}) - centre;
  const cv::Point2f down = real_point({0, kReach}) - centre;
  const cv::Point2f margin(std::min(std::abs(across.x) + std::abs(down.x), frame.width / 4),
                           std::min(std::abs(across.y) + std::abs(down.y), frame.height / 4));
  return centre.x >= margin.x && centre.x <= frame.width - 1 - margin.x && centre.y >= margin.y &&
         centre.y <= frame.height - 1 - margin.y;
}

void PatchView::prefetch() const {
  source_->prefetch(footing_.factor, footing_.area);
}

void PatchView::read(std::uint8_t* luma) const {
  const int side = block_.size.width;
  if (side <= kBlockSide) return warp_block(*source_, footing_, luma, side);
  for (int y = 0; y < side; y += kBlockSide) {
    for (int x = 0; x < side; x += kBlockSide) {
      const cv::Rect part(x, y, std::min(kBlockSide, side - x), std::min(kBlockSide, side - y));
      warp_block(*source_, SourceRegion(*source_, footing_.factor, block_.part(part)),
                 luma + std::ptrdiff_t{y} * side + x, side);
    }
  }
}

cv::Point2f PatchView::frame_point(cv::Point2f offset) const {
  const Lens* lens = source_->frame.lens;
  return lens == nullptr ? real_point(offset) : cv::Point2f(lens->to_ideal(real_point(offset)));
}

cv::Point2f PatchView::real_point(cv::Point2f offset) const {
  const float middle = static_cast<float>(block_.size.width - 1) / 2;
  return block_.at(middle + offset.x, middle + offset.y);
}

bool touches(cv::Point2f centre, float step, int side, cv::Rect area) {
  return !(patch_area(centre, step, side) & cv::Rect2f(area)).empty();
}

}  // namespace mazesolve
