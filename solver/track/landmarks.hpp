// Landmarks: a few soft patches, each several cells wide. No two places in a maze look alike at
// that size, so they find the sheet from afar, and tell it from itself a cell off and from another
// maze.
#pragma once

#include <vector>

#include "image/luma.hpp"
#include "model/reading.hpp"
#include "track/fit.hpp"
#include "track/sums.hpp"

namespace mazesolve {

/// How hard to look.
struct Sweep {
  int radius;     ///< around where each landmark should be, in samples; about four make a cell
  int landmarks;  ///< at most
  int batch = 4;  ///< are looked for before each vote
};

class Landmarks {
 public:
  /// `map` is the reading's luma, and `centres` are places on it that have something to see.
  Landmarks(const Reading& reading, const LumaSource& map, std::vector<cv::Point2f> centres);
  void refresh(const LumaSource& map, cv::Rect area);

  struct Vote {
    int agreeing = 0;
    float support = 0;   ///< grows with their number, and steeply with their scores
    bool clear = false;  ///< enough of them match well, and agree closely
    bool far = false;    ///< some lay so far off that others may have been out of reach
  };
  /// Looks for the landmarks, and moves `shape` to where most of them agree that the sheet is.
  Vote search(const LumaSource& frame, Sweep sweep, Fitter& fitter, Shape& shape);

  /// Whether the maze is so large that a few of them are proof of which it is.
  [[nodiscard]] bool are_distinct() const { return distinct_; }

  /// What the last search found.
  [[nodiscard]] std::span<const Match> matches() const { return matches_; }

  /// Whether the frame shows this maze at exactly `pose`, though blurred or behind clutter.
  /// Unless the pose is as `expected`, most must match, since it might be right in only one part.
  [[nodiscard]] bool confirm(const LumaSource& frame, const Pose& pose, bool expected) const;

 private:
  struct Landmark {
    cv::Point2f centre;
    Patch patch{};
    float contrast = 0;                     ///< the root mean square of the patch
    int limit = 0;                          ///< for `band_pass`
    cv::Mat_<std::int16_t> surroundings{};  ///< the patch with a margin, for blurring it
  };

  void cut(const LumaSource& map, Landmark& landmark) const;
  Vote agree(int enough, Fitter& fitter, Shape& shape);

  float step_;  ///< map pixels between a patch's samples
  bool distinct_;
  float faintest_ = 0;
  std::vector<Landmark> landmarks_;  ///< any first few are spread over the whole maze
  // Working space:
  std::vector<Match> matches_;
  std::vector<float> scores_;  ///< of the matches
};

}  // namespace mazesolve
