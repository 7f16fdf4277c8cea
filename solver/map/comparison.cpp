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

void note_colours(const Memory& memory, const Sight& sight, cv::Rect context,
                  Comparison& comparison) {
  const cv::Rect samples = coarsened(context, kChromaStep);
  cv::Mat2b chroma;
  sample_chroma(sight.frame, sight.pose, refined(samples, kChromaStep, memory.ink.size()),
                kChromaStep, chroma);
  const cv::Vec2i paper = usual_chroma(chroma);
  // A shadow takes up to half of a coloured paper's own chroma.
  const double limit = kLeastColourChange + cv::norm(paper - cv::Vec2i(128, 128)) / 2;
  const cv::Rect wanted = coarsened(comparison.area, kChromaStep);
  for (int y = wanted.y; y < wanted.br().y; ++y) {
    for (int x = wanted.x; x < wanted.br().x; ++x) {
      const cv::Vec2b& now = chroma(y - samples.y, x - samples.x);
      if (memory.plain(y, x) == 0 || squared_difference(now, paper) < limit * limit) continue;
      const cv::Rect pixels =
          (refined({x, y, 1, 1}, kChromaStep, memory.ink.size()) & comparison.area) -
          comparison.area.tl();
      for (int row = pixels.y; row < pixels.br().y; ++row) {
        for (int column = pixels.x; column < pixels.br().x; ++column) {
          comparison.change(row, column) |= kColoured;
        }
      }
    }
  }
}

void note_ink(const Memory& memory, Comparison& comparison) {
  const int noise = comparison.noise;
  const cv::Rect area = comparison.area;
  const cv::Mat1b before_nearby = memory.ink_nearby(area);
  const int least = comparison.least_ink;
  const int firm = least + noise;  // a wall's loss would show
  int wall_ink_now = 0;
  int wall_ink_before = 0;
  for (int y = 0; y < area.height; ++y) {
    const uchar* now = comparison.ink[y];
    const uchar* now_nearby = comparison.ink_nearby[y];
    const uchar* was = &memory.ink(area.y + y, area.x);
    const uchar* was_nearby = before_nearby[y];
    const uchar* wall = &memory.walls(area.y + y, area.x);
    const uchar* watched = &memory.watched(area.y + y, area.x);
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

void draw_blinds(const Blinds& blinds, Comparison& comparison) {
  for (const Blinds::Disc& mark : blinds.marks) {
    cv::circle(comparison.change, mark.centre - comparison.area.tl(), mark.radius, 0, cv::FILLED);
  }
  if (!blinds.patches.empty()) {
    comparison.change.setTo(0, enlarged(blinds.patches, kPatchSide, comparison.area));
  }
}

}  // namespace

bool Blinds::hide(cv::Rect area) const {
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

Comparison compare(const Memory& memory, const Sight& sight, cv::Rect area, const Blinds& blinds) {
  const cv::Rect context = grown(area, memory.window / 2 + memory.slack + 1, memory.ink.size());
  const cv::Rect within = area - context.tl();
  cv::Mat1b luma;
  sample_luma(sight.frame, sight.pose, context, luma);
  const cv::Mat1b ink = memory.ink_in(luma);
  const int noise = noise_in(ink, memory.walls(context));
  // What noise has added to the remembered ink is taken off with it.
  const int above_noise = cvRound(kNoiseFactor * noise) - memory.noise;
  Comparison comparison{
      .area = area,
      .luma = luma(within),
      .ink = ink(within),
      .ink_nearby = local_max(ink, memory.slack)(within),
      .change = cv::Mat1b(area.size()),
      .least_ink = std::max(
          {kFaintestStroke, above_noise, cvRound(kStrokeShare * (memory.wall_ink - memory.noise))}),
      .noise = noise};
  note_ink(memory, comparison);
  if (sight.frame.model != ColorModel::kGray) note_colours(memory, sight, context, comparison);
  draw_blinds(blinds, comparison);
  return comparison;
}

cv::Mat1b ink_kept(const Memory& memory, const Comparison& comparison) {
  const cv::Mat1b before = memory.ink_nearby(comparison.area);
  cv::Mat1b kept;
  cv::divide(comparison.ink_nearby - comparison.noise, before - memory.noise, kept, 100);
  return cv::max(kept, 1) & memory.walls(comparison.area) &
         (before > comparison.least_ink + comparison.noise);
}

}  // namespace mazesolve
