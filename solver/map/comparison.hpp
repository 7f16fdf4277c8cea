// How a part of a frame differs from the remembered sheet. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "map/background_model.hpp"
#include "map/posed_frame.hpp"

namespace mazesolve {

/// What is to be left out of a comparison.
struct ExclusionMask {
  struct Disc {
    cv::Point centre;
    int radius = 0;
  };
  std::vector<Disc> marks;
  cv::Mat1b patches;  ///< non-zero for those at or beyond the frame's edge

  /// Whether `patches` leave nothing of `area`.
  [[nodiscard]] bool hide(cv::Rect area) const;
};

/// The bits of `Comparison::change`.
enum Change : uchar {
  kInkAdded = 1,
  kWallLost = 2,
  kColoured = 4,  ///< plain paper has taken another colour
};

/// Each picture covers `area`.
struct Comparison {
  cv::Rect area;
  cv::Mat1b luma, ink;
  cv::Mat1b ink_nearby;  ///< the most within `BackgroundModel::slack`
  cv::Mat1b change;
  int least_ink = 0;  ///< that counts as a stroke
  int noise = 0;      ///< the ink of bare paper
  float clarity = 1;  ///< the ink of the walls, as a multiple of what they had

  [[nodiscard]] cv::Mat1b where(Change kind) const;
  [[nodiscard]] cv::Mat1b strokes() const;
};

/// It does not depend on the light, and forgives noise, blur and `BackgroundModel::slack` of
/// misalignment.
Comparison compare(const BackgroundModel& background, const PosedFrame& posed, cv::Rect area,
                   const ExclusionMask& excluded);

/// For each pixel of a firm wall, the ink that it has now in hundredths of what it had, and no
/// less than 1. Elsewhere 0.
cv::Mat1b ink_kept(const BackgroundModel& background, const Comparison& comparison);

}  // namespace mazesolve
