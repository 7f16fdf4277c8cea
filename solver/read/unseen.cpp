#include "read/unseen.hpp"

#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "model/sheet_picture.hpp"
#include "read/outline.hpp"

namespace mazesolve {
namespace {

// Probabilities of a cover.
constexpr double kPossible = 0.1;
constexpr double kLikely = 0.5;

/// Pitches round a cover in which the walls that it cuts cannot be trusted.
constexpr float kFringe = 0.25F;

/// Round a burnt-out place in which no wall is darker than the paper elsewhere, or at which a wall
/// fades out.
cv::Mat1b find_glare(const cv::Mat1b& luma, const Floor& floor) {
  constexpr int kBrighter = 12;    // grey levels over the paper
  constexpr float kNoWall = 0.6F;  // pitches to either side: more than lies between two walls
  const cv::Mat1b burnt = (luma >= kBurnt) & floor.inside;
  if (static_cast<float>(cv::countNonZero(burnt)) < floor.pitch * floor.pitch) return {};
  const int paper = percentile(luma, floor.inside & ~floor.walls, 0.5);
  if (paper + kBrighter > kBurnt) return {};
  const int reach = cvCeil(kNoWall * floor.pitch);
  const cv::Mat1b middle = local_min(luma > paper + kBrighter, reach) & local_min(burnt, reach / 2);
  const int across = cvCeil(floor.wall_width / 2) + 1;
  cv::Mat1b fading = floor.walls & floor.inside & local_min(luma > paper - kBrighter, across) &
                     local_max(burnt, across);
  if (percentile(luma, floor.walls, 0.5) > paper) fading = 0;  // white walls are burnt out anyway
  if (cv::countNonZero(middle | fading) == 0) return {};
  return local_max(local_max(middle, cvCeil(kFringe * floor.pitch)) | fading, reach);
}

/// Most mazes are made without loops, and blank paper that hides a few walls leaves some. So a
/// place where the network merely suspects a cover is one, if all the loops run through it.
Covers sort_patches(const cv::Mat1b& probability, const cv::Mat1b& mark, const GivenEnds& given,
                    const Floor& floor) {
  constexpr double kMarkLike = 0.35;  // the mean probability of a mark
  constexpr double kSign = 0.6;       // the greatest
  constexpr float kLeast = 0.3F;      // square pitches
  const Blobs patches(probability > level_of(kPossible), Blobs::Joining::kCorners);
  Covers covers;
  for (int patch = 0; patch < patches.size(); ++patch) {
    if (static_cast<float>(patches[patch].area) < kLeast * floor.pitch * floor.pitch) continue;
    cv::Mat1b mask(probability.size(), 0);
    patches.paint(patch, mask, 255);
    double peak = 0;
    const cv::Rect box = patches[patch].box;
    cv::minMaxIdx(probability(box), nullptr, &peak, nullptr, nullptr, mask(box));
    mask &= probability > peak / 3;
    // A picture that is given as an end needs only a sign in it.
    const auto is_signed = [&](const std::optional<cv::Point2f>& end) {
      return end && any_near(mask, *end, floor.pitch / 2) &&
             cv::countNonZero(mask(box) & (mark(box) > level_of(kSign))) > 0;
    };
    const bool figure = cv::mean(mark(box), mask(box))[0] > level_of(kMarkLike) ||
                        is_signed(given.start) || is_signed(given.goal);
    cv::Mat1b& kind = figure ? covers.figures : covers.unseen;
    mask = local_max(mask, cvCeil(kFringe * floor.pitch));
    if (peak > level_of(kLikely) ||
        (is_large(floor) && count_loops(floor.walls | mask, floor.inside, floor.pitch) == 0 &&
         count_loops(floor.walls, floor.inside, floor.pitch) > 0))
      kind = either(kind, mask);
  }
  return covers;
}

}  // namespace

Covers find_covers(const SheetLabels& labels, const MapLayout& map, const cv::Mat1b& luma,
                   const GivenEnds& given, const Floor& floor) {
  Covers covers;
  if (labels.cells_of(Label::kUnseen, kPossible) > 0)
    covers =
        sort_patches(labels.on(map, Label::kUnseen), labels.on(map, Label::kMark), given, floor);
  if (is_large(floor)) covers.unseen = either(covers.unseen, find_glare(luma, floor));
  if (!covers.unseen.empty() && cv::countNonZero(covers.unseen & floor.inside) == 0)
    covers.unseen.release();
  return covers;
}

}  // namespace mazesolve
