#include "map/comparison.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "image/geometry.hpp"
#include "image/sample.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

constexpr float kStrokeShare = 0.35F;  // of the walls' ink: half a wall's, less what blur takes
constexpr int kFaintestStroke = 20;    // ink; paper has creases and grain up to this
constexpr float kNoiseFactor = 1.5F;   // times the ink that noise gives to bare paper
constexpr int kLostPercent = 30;       // of a wall's ink, which an eraser may leave as a smudge

void note_colours(const BackgroundModel& background, const PosedFrame& posed, cv::Rect context,
                  Comparison& comparison) {
  const cv::Rect samples = coarsened(context, kChromaStep);
  cv::Mat2b chroma;
  sample_chroma(posed.frame, posed.pose, refined(samples, kChromaStep, background.ink.size()),
                kChromaStep, chroma);
  const cv::Vec2i paper = usual_chroma(chroma);
  // A shadow takes up to half of a coloured paper's own chroma.
  const double limit = kLeastColourChange + cv::norm(paper - cv::Vec2i(128, 128)) / 2;
  const cv::Rect wanted = coarsened(comparison.area, kChromaStep);
  for (int y = wanted.y; y < wanted.br().y; ++y) {
    for (int x = wanted.x; x < wanted.br().x; ++x) {
      const cv::Vec2b& now = chroma(y - samples.y, x - samples.x);
      if (background.plain(y, x) == 0 || squared_difference(now, paper) < limit * limit) continue;
      const cv::Rect pixels =
          (refined({x, y, 1, 1}, kChromaStep, background.ink.size()) & comparison.area) -
          comparison.area.tl();
      for (int row = pixels.y; row < pixels.br().y; ++row) {
        for (int column = pixels.x; column < pixels.br().x; ++column) {
          comparison.change(row, column) |= kColoured;
        }
      }
    }
  }
}

void note_ink(const BackgroundModel& background, Comparison& comparison) {
  const int noise = comparison.noise;
  const cv::Rect area = comparison.area;
  const cv::Mat1b before_nearby = background.ink_nearby(area);
  const int least = comparison.least_ink;
  const int firm = least + noise;  // a wall's loss would show
  int wall_ink_now = 0;
  int wall_ink_before = 0;
  for (int y = 0; y < area.height; ++y) {
    const uchar* now = comparison.ink[y];
    const uchar* now_nearby = comparison.ink_nearby[y];
    const uchar* was = &background.ink(area.y + y, area.x);
    const uchar* was_nearby = before_nearby[y];
    const uchar* wall = &background.walls(area.y + y, area.x);
    const uchar* watched = &background.watched(area.y + y, area.x);
    uchar* __restrict change = comparison.change[y];
    for (int x = 0, width = area.width; x < width; ++x) {
      const int added = now[x] - was_nearby[x] > least ? kInkAdded : 0;
      const bool faded = (now_nearby[x] - noise) * 100 < (was[x] - noise) * kLostPercent;
      const int lost = was[x] > firm && faded ? kWallLost : 0;
      change[x] = watched[x] & ((added & ~wall[x]) | (lost & wall[x]));
      wall_ink_now += now_nearby[x] & wall[x];
      wall_ink_before += was_nearby[x] & wall[x];
    }
  }
  if (wall_ink_before > 0) comparison.clarity = share(wall_ink_now, wall_ink_before);
}

void apply_exclusions(const ExclusionMask& excluded, Comparison& comparison) {
  for (const ExclusionMask::Disc& mark : excluded.marks) {
    cv::circle(comparison.change, mark.centre - comparison.area.tl(), mark.radius, 0, cv::FILLED);
  }
  if (!excluded.patches.empty()) {
    comparison.change.setTo(0, enlarged(excluded.patches, kPatchSide, comparison.area));
  }
}

}  // namespace

bool ExclusionMask::hide(cv::Rect area) const {
  if (patches.empty()) return false;
  const cv::Rect under = coarsened(area, kPatchSide);
  return cv::countNonZero(patches(under)) == under.area();
}

cv::Mat1b Comparison::where(Change kind) const {
  return (change & kind) != 0;
}

cv::Mat1b Comparison::strokes() const {
  return ink > least_ink + noise / 2.;
}

Comparison compare(const BackgroundModel& background, const PosedFrame& posed, cv::Rect area,
                   const ExclusionMask& excluded) {
  const cv::Rect context =
      grown(area, background.window / 2 + background.slack + 1, background.ink.size());
  const cv::Rect within = area - context.tl();
  cv::Mat1b luma;
  sample_luma(posed.frame, posed.pose, context, luma);
  const cv::Mat1b ink = background.ink_in(luma);
  const int noise = noise_in(ink, background.walls(context));
  // What noise has added to the remembered ink is taken off with it.
  const int above_noise = cvRound(kNoiseFactor * noise) - background.noise;
  Comparison comparison{
      .area = area,
      .luma = luma(within),
      .ink = ink(within),
      .ink_nearby = local_max(ink, background.slack)(within),
      .change = cv::Mat1b(area.size()),
      .least_ink = std::max({kFaintestStroke, above_noise,
                             cvRound(kStrokeShare * (background.wall_ink - background.noise))}),
      .noise = noise};
  note_ink(background, comparison);
  if (posed.frame.model != ColorModel::kGray) note_colours(background, posed, context, comparison);
  apply_exclusions(excluded, comparison);
  return comparison;
}

cv::Mat1b ink_kept(const BackgroundModel& background, const Comparison& comparison) {
  const cv::Mat1b before = background.ink_nearby(comparison.area);
  cv::Mat1b kept;
  cv::divide(comparison.ink_nearby - comparison.noise, before - background.noise, kept, 100);
  return cv::max(kept, 1) & background.walls(comparison.area) &
         (before > comparison.least_ink + comparison.noise);
}

}  // namespace mazesolve
