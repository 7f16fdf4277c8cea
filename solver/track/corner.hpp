// Chooses the place where an anchor has the best grip.
#pragma once

#include <cstdint>
#include <opencv2/core/types.hpp>

#include "track/sums.hpp"

namespace mazesolve {

inline constexpr int kCornerSpacing = 4;  ///< samples between the places that are chosen from
inline constexpr int kMaxReachSide = 48;  ///< samples across the window that holds them

struct Corner {
  cv::Point at;  ///< the top left of its `kCutSide` samples
  float strength = 0;
};

/// The patch of a window whose middle has the strongest slopes in its weaker direction.
Corner best_corner(const Window<std::uint8_t>& luma, int side);

}  // namespace mazesolve
