#include "read/sheet_ink.hpp"

#include <algorithm>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"
#include "read/colour.hpp"

namespace mazesolve {
namespace {

/// A sample of `picture` within a convex `hull`.
Histogram values_within(const cv::Mat1b& picture, const std::vector<cv::Point>& hull) {
  constexpr int kSamples = 256;
  // Multiples of these spread evenly, and unlike a lattice cannot all fall on a maze's walls.
  constexpr double kPlasticNumber = 1.32471795724;
  const cv::Point2d step(1 / kPlasticNumber, 1 / (kPlasticNumber * kPlasticNumber));
  const cv::Rect box = grown(cv::boundingRect(hull), 0, picture.size());
  Histogram values;
  for (int i = 0; i < kSamples && !box.empty(); ++i) {
    const cv::Point point = box.tl() + cv::Point(cvFloor(i * step.x * box.width) % box.width,
                                                 cvFloor(i * step.y * box.height) % box.height);
    if (cv::pointPolygonTest(hull, point, false) >= 0) values.add(picture(point));
  }
  return values;
}

/// The edges of areas that are taken for paper, yet stand out from the paper beside them as walls
/// do.
cv::Mat1b filled_areas(const cv::Mat1b& paper, const cv::Mat1b& seen, const Sketch& sketch,
                       float wall_ink) {
  constexpr float kDeeperThanShade = 200;  // ink
  // Of a wall's ink. Where the dark is known to be a wall, it need not be so dark.
  constexpr float kAsAWall = 0.85F;
  constexpr float kAsAFence = 0.55F;
  constexpr float kFenceWidth = 1.5F;  // wall widths
  const bool fence = sketch.fence.dark;
  const int reach = cvCeil(fence ? kFenceWidth * sketch.wall_width : sketch.pitch / 2);
  cv::Mat1b step;
  measure_ink(paper, blankest(paper, sketch.polarity, reach, seen), sketch.polarity, step);
  const float least =
      fence ? kAsAFence * wall_ink : std::max(kDeeperThanShade, kAsAWall * wall_ink);
  return (step > least) & seen;
}

/// The widest stroke: a mark that fills its cell with the walls round it, or a crossing of walls.
int window_for(const Sketch& sketch) {
  constexpr float kPitches = 1.3F;
  constexpr float kWallWidths = 3.5F;
  return cvRound(std::max(kPitches * sketch.pitch, kWallWidths * sketch.wall_width)) | 1;
}

}  // namespace

SheetInk::SheetInk(const SheetPicture& picture, const Sketch& sketch)
    : window(window_for(sketch)), picture_(picture), sketch_(sketch) {
  cv::Mat1b paper = measure(picture.luma);
  // The grain of a carpet or a blackboard is finer than the walls on it.
  constexpr float kGrainy = 0.4F;  // noise, as a share of a wall's ink
  constexpr float kGrainsAcrossWall = 3;
  const int grain = 2 * cvFloor(sketch.wall_width / kGrainsAcrossWall) + 1;
  if (noise > kGrainy * wall_ink && grain > 1) {
    cv::Mat1b smooth;
    cv::blur(picture.luma, smooth, {grain, grain});
    paper = measure(smooth);
    smoothing = grain;
  }
  beside = local_max(ink, std::max(1, cvRound(sketch.wall_width / 2)));
  // Of a wall's ink: a mark must not outshine the walls beside it, nor noise pass for walls in an
  // empty room.
  constexpr double kStrongest = 1.15;
  constexpr double kWeakest = 0.55;
  near = cv::max(cv::min(near, kStrongest * wall_ink), kWeakest * wall_ink);
  filled = filled_areas(paper, picture.seen, sketch, wall_ink);
  colour = find_colour_marks(picture, ink, wall_ink, cv::boundingRect(sketch.hull), sketch.pitch,
                             sketch.wall_width);
}

cv::Mat1b SheetInk::measure(const cv::Mat1b& luma) {
  constexpr float kToAWall = 0.8F;  // pitches from anywhere in a corridor or a crossing
  // Quantiles within the hull. Walls are above the median, since a hull has empty bays.
  constexpr float kNearAWall = 0.6F;
  constexpr float kBlank = 0.25F;
  // The paper is the top of the noise, so blank pixels have ink in proportion to it.
  constexpr float kNoisePerBlankInk = 3;
  constexpr float kLeastNoise = 8;  // ink
  cv::Mat1b paper = paper_of(luma, sketch_.polarity, window, picture_.seen);
  measure_ink(luma, paper, sketch_.polarity, ink);
  ink &= picture_.seen;
  near = local_max(ink, cvCeil(kToAWall * sketch_.pitch));
  wall_ink = values_within(near, sketch_.hull).quantile(kNearAWall);
  noise = kNoisePerBlankInk * values_within(ink, sketch_.hull).quantile(kBlank) + kLeastNoise;
  return paper;
}

const cv::Mat1b& SheetInk::intruders() const {
  if (!intruders_) {
    intruders_ =
        find_intruders(picture_, ink, wall_ink, cv::boundingRect(sketch_.hull), sketch_.pitch);
  }
  return *intruders_;
}

cv::Mat1b SheetInk::wall_level(InkLevel level) const {
  const auto edge = static_cast<std::uint16_t>(256 * level.edge);
  const auto faintest = static_cast<std::uint16_t>(256 * level.faintest);
  cv::Mat1b threshold(ink.size());
  std::transform(beside.data, beside.data + beside.total(), near.data, threshold.data,
                 [=](uchar stroke, uchar walls) {
                   const auto own = static_cast<std::uint16_t>(std::min(stroke, walls) * edge);
                   const auto least = static_cast<std::uint16_t>(walls * faintest);
                   return static_cast<uchar>(std::max(own, least) >> 8);
                 });
  return threshold;
}

}  // namespace mazesolve
