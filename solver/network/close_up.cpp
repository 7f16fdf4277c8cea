#include "network/close_up.hpp"

#include <algorithm>

#include "image/geometry.hpp"

namespace mazesolve {

SheetPicture close_up(const Image& frame, const cv::Matx33d& to_frame, cv::Point2f centre,
                      float reach, float pitch) {
  constexpr float kReachPixels = 18;    // which leaves room for the door that an arrow points at
  constexpr float kLeastReach = 0.45F;  // pitches
  constexpr double kMiddle = (kSignSide - 1) / 2.0;
  const double step = std::max(reach, kLeastReach * pitch) / kReachPixels;
  const cv::Point2d corner = cv::Point2d(centre) - cv::Point2d(kMiddle, kMiddle) * step;
  return take_picture(frame, to_frame * scaling(step, step, corner), {kSignSide, kSignSide});
}

}  // namespace mazesolve
