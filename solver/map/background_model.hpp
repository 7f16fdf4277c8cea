// The sheet that frames are compared with. All in map pixels.
#pragma once

#include <algorithm>
#include <opencv2/core/mat.hpp>
#include <optional>

#include "model/reading.hpp"

namespace mazesolve {

/// Without the marks, which move, and without obstacles, which go away again.
struct BackgroundModel {
  explicit BackgroundModel(const Reading& reading);

  [[nodiscard]] cv::Mat1b ink_in(const cv::Mat1b& luma) const;
  /// The most ink within `slack` of each pixel of `area`.
  [[nodiscard]] cv::Mat1b ink_nearby(cv::Rect area) const;

  [[nodiscard]] float corridor() const {
    return std::max(static_cast<float>(pitch) - wall_width, 2.F);
  }

  /// Call it before writing to `picture.luma` or `walls`, which until then are the reading's.
  void own_pictures();

  SheetPicture picture;
  cv::Mat1b ink;
  cv::Mat1b walls;
  cv::Mat1b first_walls;  ///< as they were read
  cv::Mat1b
      strokes;  ///< lines drawn since, but for those across a corridor; empty until there are any
  cv::Mat1b inside;
  cv::Mat1b watched;  ///< the inside and a band round it, in which an arm shows where it comes from
  cv::Mat1b plain;    ///< for each sample of chroma: it is watched, and had the paper's colour

  Polarity polarity;
  int pitch;  ///< bounded, for drawings that are mostly empty
  float wall_width;
  int window;      ///< for `measure_ink`: wide enough for anything that fits in a corridor
  int slack;       ///< how far a line may seem to be from where it is
  int noise;       ///< the ink of bare paper
  float wall_ink;  ///< the mean over the walls
};

/// The distance in U and V from the paper at which a colour is another. Skin is at 25 to 40.
inline constexpr int kLeastColourChange = 20;
/// How far a mark's blurred edge reaches, as a multiple of its radius.
inline constexpr float kMarkBlur = 1.25F;

/// The most ink that noise gives to a few pixels of bare paper.
int noise_in(const cv::Mat1b& ink, const cv::Mat1b& not_paper);

/// Whether `end` is a mark within the maze.
bool is_movable(const std::optional<End>& end, const Reading& reading);

}  // namespace mazesolve
