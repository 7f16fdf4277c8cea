// The sheet as it is remembered, and how a frame differs from that. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "find/reading.hpp"
#include "map/sight.hpp"

namespace mazesolve {

/// Without the marks, which move, and without obstacles, which go away again.
struct Memory {
  explicit Memory(const Reading& reading);

  [[nodiscard]] cv::Mat1b ink_in(const cv::Mat1b& luma) const;
  /// The most ink within `slack` of each pixel of `area`.
  [[nodiscard]] cv::Mat1b ink_nearby(cv::Rect area) const;

  SheetPicture picture;
  cv::Mat1b ink;
  cv::Mat1b walls;
  cv::Mat1b first_walls;  ///< as they were read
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

/// Whether `end` is a mark within the maze.
bool is_movable(const std::optional<End>& end, const Reading& reading);

/// What is to be left out of a comparison.
struct Blinds {
  struct Disc {
    cv::Point centre;
    int radius = 0;
  };
  std::vector<Disc> marks;
  cv::Mat1b patches;  ///< non-zero for those at or beyond the frame's edge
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
  cv::Mat1b ink_nearby;  ///< the most within `Memory::slack`
  cv::Mat1b change;
  int least_ink = 0;  ///< that counts as a stroke
  int noise = 0;      ///< the ink of bare paper
  float clarity = 1;  ///< the ink of the walls, as a multiple of what they had

  [[nodiscard]] cv::Mat1b where(Change kind) const;
  [[nodiscard]] cv::Mat1b strokes() const;
};

/// It does not depend on the light, and forgives noise, blur and `Memory::slack` of misalignment.
Comparison compare(const Memory& memory, const Sight& sight, cv::Rect area, const Blinds& blinds);

/// For each pixel of a firm wall, the ink that it has now in hundredths of what it had, and at
/// least
/// 1. Elsewhere 0.
cv::Mat1b ink_kept(const Memory& memory, const Comparison& comparison);

}  // namespace mazesolve
