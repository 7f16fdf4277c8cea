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
struct Sight {
  const Image& frame;
  const Pose& pose;
};

/// Sets each element of `beyond`, one for each patch of the map, to 255 if the frame does not have
/// it and to 0 if it does.
void find_beyond_frame(const Sight& sight, cv::Mat1b& beyond);

}  // namespace mazesolve
