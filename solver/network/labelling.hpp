// Asks the networks what is in a picture. Its sides are multiples of `kNetworkStride`.
#pragma once

#include "model/labels.hpp"
#include "model/sheet_picture.hpp"
#include "model/task.hpp"
#include "network/network.hpp"

namespace mazesolve {

/// The smallest size that holds `size`, and that the networks take.
inline cv::Size network_size(cv::Size size) {
  return {(size.width + kNetworkStride - 1) / kNetworkStride * kNetworkStride,
          (size.height + kNetworkStride - 1) / kNetworkStride * kNetworkStride};
}

/// Where there are mazes in a whole frame, reduced. Only `kInside` and `kPitch` have a meaning.
Task<Labels> label_scene(const SheetPicture& picture, TimeSlicer& slicer);

/// All labels but `kStart` and `kGoal`, for a maze that is seen from about above.
Task<Labels> label_sheet(const SheetPicture& picture, TimeSlicer& slicer);

/// From 1, where the sign in a `close_up` says that the route starts there, to -1 for its goal.
Task<float> read_sign(const SheetPicture& picture, TimeSlicer& slicer);

}  // namespace mazesolve
