#include "read/walls.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/core.hpp>

#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"
#include "model/labels.hpp"

namespace mazesolve {
namespace {

constexpr int kSure = 3 * kLevelsPerLogit;
constexpr int kRowStep = 3;  // for statistics

/// The values of `picture` on sure wall, and on sure floor.
struct Sides {
  Sides(const cv::Mat1b& picture, const cv::Mat1b& odds, const cv::Mat1b& inside) {
    for (int y = 0; y < picture.rows; y += kRowStep) {
      for (int x = y % 2; x < picture.cols; x += 2) {
        if (odds(y, x) > kEvenOdds + kSure / 2) wall.add(picture(y, x));
        if (odds(y, x) < kEvenOdds - kSure && inside(y, x) > level_of(0.5))
          floor.add(picture(y, x));
      }
    }
  }
  Histogram wall, floor;
};

cv::Mat1b odds_of(const cv::Mat1b& probability) {
  std::array<uchar, 256> logits{};
  for (int level = 0; level < 256; ++level) {
    logits.at(level) =
        cvRound(kEvenOdds + kLevelsPerLogit * std::log((level + 0.5) / (255.5 - level)));
  }
  cv::Mat1b odds(probability.size());
  std::transform(probability[0], probability[0] + probability.total(), odds[0],
                 [&](uchar level) { return logits[level]; });
  return odds;
}

float usual_width(const cv::Mat1b& walls) {
  double area = 0;
  double length = 0;
  for (const Blob& stroke : Blobs(walls, Blobs::Joining::kCorners)) {
    area += stroke.area;
    length += stroke.length;
  }
  return std::max(share(area, length), 1.F);
}

/// The change in grey levels from one pixel to the next, at the steepest of a typical wall's edge.
float usual_slope(const cv::Mat1b& luma, const cv::Mat1b& odds) {
  constexpr int kReach = 2;
  Histogram slopes;
  Histogram noise;
  for (int y = kReach; y + kReach + 1 < luma.rows; y += kRowStep) {
    for (int x = kReach; x + kReach + 1 < luma.cols; ++x) {
      const bool wall = odds(y, x) > kEvenOdds;
      const cv::Point step((odds(y, x + 1) > kEvenOdds) != wall ? 1 : 0,
                           (odds(y + 1, x) > kEvenOdds) != wall ? 1 : 0);
      if (step == cv::Point()) {
        if (!wall) noise.add(std::abs(luma(y, x + 1) - luma(y, x)));
        continue;
      }
      int steepest = 0;
      for (int i = -kReach; i <= kReach; ++i) {
        const cv::Point at = cv::Point(x, y) + step * i;
        steepest = std::max(steepest, std::abs(luma(at + step) - luma(at)));
      }
      slopes.add(steepest);
    }
  }
  return std::max(slopes.median() + 0.5F - noise.median(), 1.F);
}

/// Ink that is `edge` or more speaks for a wall, and bare paper against one, by up to `weight`.
/// Ink that has another explanation says nothing, nor does a `solid` area, which measures as paper.
void add_ink(const cv::Mat1b& ink, const cv::Mat1b& edge, const cv::Mat1b& other_ink,
             const cv::Mat1b& solid, int weight, cv::Mat1b& odds) {
  for (int y = 0; y < odds.rows; ++y) {
    const uchar* __restrict measured = ink[y];
    const uchar* __restrict level = edge[y];
    const uchar* __restrict other = other_ink[y];
    const uchar* __restrict filled = solid[y];
    uchar* __restrict row = odds[y];
    for (int x = 0, width = odds.cols; x < width; ++x) {
      const int vote =
          static_cast<int>(static_cast<float>(measured[x] * weight) / static_cast<float>(level[x]));
      row[x] = static_cast<uchar>(
          std::clamp(row[x] + std::clamp(vote - weight, filled[x] != 0 ? 0 : -weight,
                                         weight * (256 - other[x]) >> 8),
                     0, 255));
    }
  }
}

}  // namespace

WallEvidence weigh_walls(const cv::Mat1b& labelled, const cv::Mat1b& other_ink,
                         const cv::Mat1b& inside, const SheetPicture& picture, float pitch) {
  const cv::Mat1b& luma = picture.luma;
  WallEvidence evidence{
      .odds = odds_of(labelled) & picture.seen, .ink = {}, .strokes = {}, .solid = {}};
  const Sides shades(luma, evidence.odds, inside);
  if (shades.wall.median() > shades.floor.median()) evidence.polarity = Polarity::kLightWalls;
  evidence.width = usual_width(evidence.odds > kEvenOdds);
  constexpr float kWidestJoint = 2.5F;  // wall widths
  evidence.ink_window = cvCeil(std::max(kWidestJoint * evidence.width, pitch / 2)) | 1;
  cv::Mat1b& ink = evidence.ink;
  // Beyond the frame there is taken to be paper, so that a wall along its edge is a stroke too.
  cv::Mat1b framed = luma.clone();
  framed.setTo(shades.floor.median(), ~picture.seen);
  measure_ink(framed, evidence.polarity, evidence.ink_window, ink);

  const Sides inks(ink, evidence.odds, inside);
  const float wall_ink = evidence.usual_ink = inks.wall.median();
  constexpr Ramp kStandsOut{0.75F, 0.35F};  // the floor's strongest ink, as a share of the walls'
  constexpr float kNoise = 4;
  evidence.ink_agreement =
      wall_ink > 0 ? kStandsOut((inks.floor.quantile(0.95F) + kNoise) / wall_ink) : 0;

  // A stroke ends where it has half of the ink in its middle.
  constexpr float kInkLogits = 4.6F;
  // A faint one still counts where the paper is clean.
  constexpr float kFaintest = 0.1F;  // of a typical wall's ink
  const Sides bare(ink, evidence.odds, inside - other_ink);
  evidence.plain_paper = bare.floor.quantile(0.95F) + kNoise < wall_ink / 2;
  const float least = std::max(kFaintest * wall_ink, bare.floor.quantile(0.95F) + kNoise);
  // So does one as dark as a wall, beside a bolder line.
  constexpr float kPlain = 0.75F;
  const cv::Mat1b edge =
      cv::max(cv::Mat1b(cv::min(cv::Mat1b(local_max(ink, 2) / 2), kPlain * wall_ink)), least);
  evidence.strokes = ink > edge;
  constexpr float kAsAWall = 0.75F;  // such ink counts whatever lies beside it
  constexpr float kSolid = 0.9F;     // of the way from the floor's shade to the walls'
  const float near_wall = std::lerp(shades.floor.median(), shades.wall.median(), kSolid);
  const cv::Mat1b solid =
      local_min(evidence.polarity == Polarity::kDarkWalls ? luma < near_wall : luma > near_wall, 1);
  constexpr float kBold = 60;  // grey levels; paler walls have the shade of a shadow or a sheen
  if (std::abs(shades.wall.median() - shades.floor.median()) > kBold) evidence.solid = solid;
  add_ink(ink, edge, other_ink & (ink < kAsAWall * wall_ink), solid,
          cvRound(kInkLogits * kLevelsPerLogit * evidence.ink_agreement), evidence.odds);
  evidence.width = std::min(usual_width(evidence.odds > kEvenOdds), 0.75F * pitch);
  const float middle_of_wall =
      shades.wall.quantile(evidence.polarity == Polarity::kDarkWalls ? 0.2F : 0.8F);
  evidence.edge_width =
      share(std::abs(middle_of_wall - shades.floor.median()), usual_slope(luma, evidence.odds));
  return evidence;
}

}  // namespace mazesolve
