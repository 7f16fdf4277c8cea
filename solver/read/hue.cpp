#include "read/hue.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"
#include "read/colour.hpp"
#include "read/outline.hpp"

namespace mazesolve {
namespace {

constexpr int kLikelyWall = kEvenOdds + kLevelsPerLogit;

/// A mask of the long lines of another hue that are not all taken for wall; empty if there are
/// none.
cv::Mat1b foreign_lines(const cv::Mat1b& residual, const WallEvidence& walls, float pitch) {
  constexpr float kLong = 3;         // pitches
  constexpr float kAllAlong = 0.9F;  // of its pixels
  const cv::Mat1b tinted = residual > kLeastColour;
  if (static_cast<float>(cv::countNonZero(tinted) * kChromaStep) < kLong * pitch) return {};
  // Colour bleeds onto the walls beside a line.
  const int half = std::max(kLeastColour, percentile(residual, tinted, 0.85) / 2);
  const cv::Mat1b foreign =
      enlarged(residual > half, kChromaStep, {{}, walls.odds.size()}) & walls.strokes;
  // A wall that crosses a line interrupts its hue.
  const Blobs lines(local_max(foreign, cvCeil(walls.width)), Blobs::Joining::kCorners);
  cv::Mat1b found;
  for (int line = 0; line < lines.size(); ++line) {
    if (lines[line].extent() < kLong * pitch + 2 * walls.width) continue;
    cv::Mat1b own(foreign.size(), 0);
    lines.paint(line, own, 255);
    own &= foreign;
    if (share(cv::countNonZero(own & (walls.odds > kEvenOdds)), cv::countNonZero(own)) < kAllAlong)
      found = either(found, own);
  }
  return found;
}

/// An area of the walls' own shade and hue is no floor, such as a broad border. A mark may be, or
/// a shadow, which the network is sure of.
void restore_solid_walls(const cv::Mat1b& residual, const cv::Mat1b& mark, const cv::Mat1b& inside,
                         WallEvidence& walls) {
  constexpr int kSureFloor = kEvenOdds - 3 * kLevelsPerLogit;
  const cv::Mat1b untinted = enlarged(residual <= kLeastColour, kChromaStep, {{}, mark.size()});
  walls.odds.setTo(kLikelyWall, walls.solid & inside & untinted & (mark < level_of(0.3)) &
                                    (walls.odds > kSureFloor) &
                                    (local_max(walls.odds, 1) < kLikelyWall));
}

/// Ink of the walls' own hue that lies near `lines`, and is no sign. A sign touches no wall.
void restore_walls(const cv::Mat1b& lines, const cv::Mat1b& residual, const cv::Mat1b& mark,
                   float pitch, WallEvidence& walls) {
  constexpr float kPlainInk = 0.55F;  // of a typical wall's
  const cv::Mat1b beside = local_max(lines, cvCeil(pitch)) & ~local_max(lines, 1);
  const cv::Mat1b inked = beside & walls.strokes & (walls.ink > kPlainInk * walls.usual_ink);
  cv::Mat1b restored = inked & (mark < level_of(0.3));
  const cv::Mat1b untinted = enlarged(residual < 2 * kLeastColour, kChromaStep, {{}, mark.size()});
  const Blobs strokes((inked & untinted) | (walls.odds > kEvenOdds), Blobs::Joining::kCorners);
  for (int stroke = 0; stroke < strokes.size(); ++stroke) {
    if (strokes[stroke].extent() > 3 * pitch) strokes.paint(stroke, restored, 255);
  }
  walls.odds.setTo(kLikelyWall, restored & inked & (walls.odds < kLikelyWall));
}

/// Walls show through a stain as darker ink. Taking it away must leave no loop, which would say
/// that some of them went with it.
void remove_stains(const cv::Mat1b& lines, const cv::Mat1b& inside, float pitch,
                   WallEvidence& walls) {
  constexpr float kShowsThrough = 0.3F;  // of a typical wall's ink
  const double most = percentile(walls.ink, lines, 0.7) + kShowsThrough * walls.usual_ink;
  cv::Mat1b odds = walls.odds.clone();
  odds.setTo(kEvenOdds - 2 * kLevelsPerLogit,
             local_max(lines, 1) & local_min(inside, cvCeil(pitch / 3)) & (walls.ink < most) &
                 (odds > kEvenOdds - kLevelsPerLogit));
  if (count_loops(odds > kEvenOdds, inside, pitch) == 0) walls.odds = odds;
}

}  // namespace

void sort_strokes_by_hue(const cv::Mat1b& residual, const SheetLabels& labels, const MapLayout& map,
                         float pitch, WallEvidence& walls) {
  if (!walls.plain_paper) return;
  const auto mark = [&] { return labels.on(map, Label::kMark); };
  const auto inside = [&] { return cv::Mat1b(labels.on(map, Label::kInside) > level_of(0.5)); };
  if (!walls.solid.empty() && cv::countNonZero(walls.solid & (walls.odds <= kEvenOdds)) > 0)
    restore_solid_walls(residual, mark(), inside(), walls);
  const cv::Mat1b lines = foreign_lines(residual, walls, pitch);
  if (lines.empty()) return;
  restore_walls(lines, residual, mark(), pitch, walls);
  remove_stains(lines, inside(), pitch, walls);
}

}  // namespace mazesolve
