// A frame, with the sheet's place in it.
#pragma once

#include <opencv2/core/mat.hpp>

#include "image/block.hpp"
#include "image/pose.hpp"
#include "mazesolve/image.hpp"

namespace mazesolve {

/// The map is watched in square tiles, and what is seen is noted in square patches. Map pixels.
inline constexpr int kTileSide = kBlockSide;
inline constexpr int kPatchSide = 4;

/// Borrows both.
struct PosedFrame {
  const Image& frame;
  const Pose& pose;

  /// The pose of a picture that has a sample at every `step` pixels of `area` of the map. It is
  /// flat, and has the bend of the area's middle.
  [[nodiscard]] Pose view_of(cv::Rect2f area, float step) const;
};

/// Sets each element of `beyond`, one for each patch of the map, to 255 if the frame does not have
/// it and to 0 if it does.
void find_beyond_frame(const PosedFrame& posed, cv::Mat1b& beyond);

}  // namespace mazesolve
