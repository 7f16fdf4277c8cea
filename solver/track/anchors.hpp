// Anchors: many small, sharp patches. Once the pose is within a pixel or so, they pin it and the
// bend to a few hundredths of one.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "image/luma.hpp"
#include "model/reading.hpp"
#include "track/fit.hpp"
#include "track/patch.hpp"
#include "track/sums.hpp"

namespace mazesolve {

class Anchors {
 public:
  /// `map` is the reading's luma.
  Anchors(const Reading& reading, const LumaSource& map);
  void refresh(const LumaSource& map, cv::Rect area);

  /// Of those that have something to hold on to.
  [[nodiscard]] const std::vector<cv::Point2f>& centres() const { return centres_; }

  /// Counts of the same.
  struct MatchCounts {
    int all = 0, in_view = 0;
    int alike = 0;       ///< look roughly as they did
    int sharp = 0;       ///< look just as they did
    int were_sharp = 0;  ///< when the sheet was last found
    int kept = 0;        ///< of those, still look nearly so
  };
  /// Moves `shape` to where the anchors are. The `landmarks` hold it where blur leaves them no
  /// grip.
  MatchCounts refine(const LumaSource& frame, std::span<const Match> landmarks, Fitter& fitter,
                     Shape& shape);

  /// Only looks, at every `stride`th anchor.
  MatchCounts measure(const LumaSource& frame, const Pose& pose, int stride = 1);

  /// The sheet has been found where it was last measured.
  void accept();

 private:
  struct Anchor {
    cv::Point2f home;     ///< the middle of its share of the maze
    cv::Point2f centre;   ///< the best corner near there
    float strength = 0;   ///< of that corner
    float look_norm = 0;  ///< what the filters give on the sheet's own picture
    Filters filters{};
    bool sharp = true;  ///< when it was last measured
    bool was_sharp = true;
  };

  void cut(const LumaSource& map, Anchor& anchor) const;
  void list_centres();
  bool weigh(const Pose& pose);

  float step_;         ///< map pixels between a patch's samples
  int reach_side_;     ///< samples across the window in which an anchor picks its corner
  float weakest_ = 0;  ///< the strength at which there is nothing to hold on to
  std::vector<Anchor> anchors_;
  std::vector<cv::Point2f> centres_;
  // Working space:
  std::vector<std::pair<Anchor*, PatchView>> views_;
  std::vector<Match> matches_;
  std::vector<float> errors_;
};

}  // namespace mazesolve
