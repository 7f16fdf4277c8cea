#include "map/posed_frame.hpp"

#include <algorithm>
#include <array>

#include "image/geometry.hpp"
#include "image/lens.hpp"

namespace mazesolve {
namespace {

using Corners = std::array<cv::Point2f, 4>;  // top left, top right, bottom left, bottom right

Corners corners_in_frame(const PosedFrame& posed, cv::Rect patches) {
  const cv::Point2f first = patches.tl() * kPatchSide;
  const cv::Point2f last = patches.br() * kPatchSide;
  Corners corners{first, {last.x, first.y}, {first.x, last.y}, last};
  posed.pose.move_to_frame(corners);
  if (const Lens* lens = posed.frame.lens) {
    for (cv::Point2f& corner : corners) corner = lens->to_real(corner);
  }
  return corners;
}

/// A patch that the frame's edge cuts counts as in view, so that a maze with no margin is whole.
void mark_beyond(const Corners& corners, cv::Rect2f frame, cv::Mat1b beyond) {
  const auto columns = static_cast<float>(beyond.cols);
  const auto rows = static_cast<float>(beyond.rows);
  const auto reach = static_cast<float>(cv::norm(corners[1] - corners[0])) / columns / 2;
  frame = frame - cv::Point2f(reach, reach) + cv::Size2f(2 * reach, 2 * reach);
  for (int y = 0; y < beyond.rows; ++y) {
    const float down = (static_cast<float>(y) + 0.5F) / rows;
    const cv::Point2f left = corners[0] + (corners[2] - corners[0]) * down;
    const cv::Point2f step = (corners[1] + (corners[3] - corners[1]) * down - left) / columns;
    for (int x = 0; x < beyond.cols; ++x) {
      beyond(y, x) = frame.contains(left + step * (static_cast<float>(x) + 0.5F)) ? 0 : 255;
    }
  }
}

}  // namespace

Pose PosedFrame::view_of(cv::Rect2f area, float step) const {
  const cv::Point2f origin = area.tl() + pose.bend_at(centre_of(area));
  return {.homography = pose.homography * scaling(step, step, origin), .bend = {}};
}

void find_beyond_frame(const PosedFrame& posed, cv::Mat1b& beyond) {
  const cv::Rect2f frame(cv::Rect(0, 0, posed.frame.width, posed.frame.height));
  const auto all_in_frame = [&](const Corners& corners) {
    return std::ranges::all_of(corners, [&](cv::Point2f corner) { return frame.contains(corner); });
  };
  const cv::Rect whole({}, beyond.size());
  beyond = 0;
  // Through a lens the sides bulge beyond the corners.
  if (posed.frame.lens == nullptr && all_in_frame(corners_in_frame(posed, whole))) return;

  constexpr int kSide = kTileSide / kPatchSide;
  for (int y = 0; y < beyond.rows; y += kSide) {
    for (int x = 0; x < beyond.cols; x += kSide) {
      const cv::Rect tile = cv::Rect(x, y, kSide, kSide) & whole;
      const Corners corners = corners_in_frame(posed, tile);
      if (!all_in_frame(corners)) mark_beyond(corners, frame, beyond(tile));
    }
  }
}

}  // namespace mazesolve
