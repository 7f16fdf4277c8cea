#include "robot/follow_target.hpp"

#include <algorithm>
#include <utility>

#include "image/geometry.hpp"
#include "mask/statistics.hpp"
#include "plan/pins.hpp"

namespace mazesolve {
namespace {

/// With no walls to go by, only a thing that stands alone or has a colour is found.
std::optional<Likeness> likeness_in_frame(const Image& frame, cv::Point2f point) {
  constexpr int kPitch = 32;            // samples
  constexpr float kPitchesAcross = 12;  // a guess, for the frame's shorter side
  const cv::Size size(3 * kPitch, 3 * kPitch);
  const cv::Point2f middle = cv::Point(size) / 2;
  const float step = share(std::min(frame.width, frame.height), kPitchesAcross * kPitch);
  const Pose pose{.homography = scaling(step, step, point - middle * step), .bend = {}};
  const Floor floor{.walls = cv::Mat1b(size, 0),
                    .inside = cv::Mat1b(size, 255),
                    .clearance = {},
                    .open = {},
                    .pitch = kPitch,
                    .wall_width = kPitch / 4.F};
  return likeness_at({frame, pose}, floor, middle);
}

}  // namespace

void FollowTarget::update(const Image& frame, const Settings& settings, bool locked) {
  if (!settings.follow_start) {
    *this = {};
    return;
  }
  const cv::Size size(frame.width, frame.height);
  const cv::Size size_before = std::exchange(frame_size_, size);
  const Asked asked{settings.start, settings.sheet_start};
  const bool is_new = std::exchange(asked_, asked) != asked;
  if (likeness && size != size_before) {
    likeness->radius *= share(size.height, size_before.height);  // the start may be scaled too
  } else if (is_new) {
    const std::optional<cv::Point2f> start = asked_ends(settings).start;
    likeness = start && !locked ? likeness_in_frame(frame, *start) : std::nullopt;
  }
}

}  // namespace mazesolve
