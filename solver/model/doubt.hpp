// Why a maze has no route to show, and where.
#pragma once

#include <opencv2/core/types.hpp>
#include <optional>

#include "mazesolve/result.hpp"

namespace mazesolve {

struct Doubt {
  Reason reason = Reason::kNone;
  std::optional<cv::Point2f> spot{};  ///< map pixels

  explicit operator bool() const { return reason != Reason::kNone; }
};

}  // namespace mazesolve
