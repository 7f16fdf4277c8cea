#include "map/replacement.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {

bool has_new_lines(const BackgroundModel& background, const Comparison& comparison) {
  constexpr int kBodyShare = 8;  // one inked pixel in so many may lie deep within ink, at a joint
  constexpr int kMostBleed = 3;  // coloured pixels for each inked one, round a coloured line
  const cv::Mat1b added = comparison.where(kInkAdded);
  const int ink = cv::countNonZero(added);
  if (ink < background.pitch / 2) return false;
  const int body = cv::countNonZero(local_min(added, cvCeil(background.wall_width / 2) + 1));
  return body <= ink / kBodyShare &&
         cv::countNonZero(comparison.where(kColoured)) < kMostBleed * ink;
}

bool is_another_maze(const BackgroundModel& background, const PosedFrame& posed,
                     const ExclusionMask& excluded) {
  constexpr int kSide = 5;          // places along each side of the map
  constexpr int kLeastRedrawn = 3;  // places; one stroke reaches into two
  constexpr int kLeastLost = 3;     // pixels; fewer are noise
  // Of the redrawn places. New lines where none were lost are more of the same maze, uncovered.
  constexpr float kLeastBereft = 1.F / 3;
  const cv::Size size = background.ink.size();
  const int reach = std::max(kTileSide / 2, background.pitch);
  int places = 0;
  int redrawn = 0;
  int bereft = 0;
  for (int i = 0; i < kSide * kSide; ++i) {
    const cv::Point centre((i % kSide + 1) * size.width / (kSide + 1),
                           (i / kSide + 1) * size.height / (kSide + 1));
    if (background.inside(centre) == 0 || excluded.hide({centre, cv::Size(1, 1)})) continue;
    ++places;
    const Comparison comparison = compare(background, posed, around(centre, reach, size), excluded);
    if (!has_new_lines(background, comparison)) continue;
    ++redrawn;
    bereft += cv::countNonZero(comparison.where(kWallLost)) >= kLeastLost ? 1 : 0;
  }
  return redrawn >= kLeastRedrawn && share(redrawn, places) > kRedrawnShare &&
         share(bereft, redrawn) > kLeastBereft;
}

}  // namespace mazesolve
