// Joins what the network takes for wall with the ink that is measured. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>

#include "model/ink.hpp"
#include "model/sheet_picture.hpp"

namespace mazesolve {

/// Evidence adds up as log-odds. This level is an even chance, and so many more make the odds e
/// times as high.
inline constexpr int kEvenOdds = 128;
inline constexpr int kLevelsPerLogit = 12;
/// So far to either side of an even chance, a pixel may fall either way.
inline constexpr float kDoubtfulLogits = 0.5F;

struct WallEvidence {
  cv::Mat1b odds;       ///< that each pixel is wall
  cv::Mat1b ink;        ///< from `measure_ink`
  cv::Mat1b strokes;    ///< a mask of it
  cv::Mat1b solid;      ///< a mask of the areas that have the shade of bold walls; or empty
  float usual_ink = 0;  ///< of a typical wall
  Polarity polarity = Polarity::kDarkWalls;
  int ink_window = 0;    ///< for `measure_ink`
  float width = 0;       ///< of a typical wall
  float edge_width = 0;  ///< over which the picture goes from floor to wall
  /// From 0 to 1: how well ink alone tells these walls from their floor. On paper it does.
  float ink_agreement = 0;
  bool plain_paper = false;  ///< it does where there is no other ink
};

/// The `ink_agreement` of walls that are plain ink on plain paper.
inline constexpr float kInked = 0.9F;

/// The planes are the network's probabilities: of a wall, of ink that is none, and of the inside.
WallEvidence weigh_walls(const cv::Mat1b& labelled, const cv::Mat1b& other_ink,
                         const cv::Mat1b& inside, const SheetPicture& picture, float pitch);

}  // namespace mazesolve
