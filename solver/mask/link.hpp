#pragma once

#include <array>
#include <opencv2/core/types.hpp>

namespace mazesolve {

/// Two pixels of a mask that count as neighbours, however far apart, while both are set.
using Link = std::array<cv::Point, 2>;

}  // namespace mazesolve
