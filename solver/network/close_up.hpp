// A sign as its network sees it, in training and in use.
#pragma once

#include <opencv2/core/types.hpp>

#include "mazesolve/image.hpp"
#include "model/sheet_picture.hpp"

namespace mazesolve {

inline constexpr int kSignSide = 64;  ///< pixels

/// The close-up that the network takes, of a sign that has `reach` from its `centre` on a map of
/// this `pitch`. `to_frame` takes that map to the frame.
SheetPicture close_up(const Image& frame, const cv::Matx33d& to_frame, cv::Point2f centre,
                      float reach, float pitch);

}  // namespace mazesolve
