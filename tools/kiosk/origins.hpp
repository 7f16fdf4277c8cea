// Where the kiosk's two videos come from.
#pragma once

#include <opencv2/core/mat.hpp>

#include "kiosk/config.hpp"
#include "kiosk/feed.hpp"

namespace mazesolve::kiosk {

Origin camera_origin(const CameraConfig& camera);
Origin board_origin(const cv::Mat3b& picture);

}  // namespace mazesolve::kiosk
