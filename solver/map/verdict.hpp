// What a change is, once it has come to rest. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>

#include "map/background_model.hpp"
#include "map/comparison.hpp"

namespace mazesolve {

/// The pitches of surroundings that a verdict needs.
inline constexpr int kContextPitches = 2;

/// One connected change. Each mask covers `Comparison::area`.
struct Blot {
  /// `region` holds the change, and leaves out others nearby.
  Blot(const Comparison& comparison, const cv::Mat1b& region);

  cv::Mat1b added, lost, coloured;
  cv::Mat1b all;
  cv::Mat1b others;  ///< the changes outside the region
};

enum class Verdict {
  kCover,      ///< a hand, glare or blur, or too little to tell: the sheet beneath is as it was
  kEdit,       ///< strokes drawn or walls rubbed out
  kObstacle,   ///< an object that lies in a corridor
  kLyingOver,  ///< one that lies over walls too: a note to the eye, but an obstacle to a robot
};

Verdict judge(const BackgroundModel& background, const PosedFrame& posed,
              const Comparison& comparison, const Blot& blot, const ExclusionMask& excluded);

/// Takes an edit into the memory. Returns the area that changed.
cv::Rect learn(const Comparison& comparison, const Blot& edit, BackgroundModel& background);

/// Whether the `edited` pixels of `area` open or close the maze's outer wall.
bool alters_outline(const BackgroundModel& background, cv::Rect area, const cv::Mat1b& edited);

/// The floor that an obstacle takes up.
cv::Mat1b footprint(const BackgroundModel& background, const Comparison& comparison,
                    const Blot& obstacle);

}  // namespace mazesolve
