#include "find/sheet_ink.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "find/colour.hpp"
#include "find/morphology.hpp"
#include "find/statistics.hpp"

namespace mazesolve {
namespace {

/// A sample of `picture` within a convex `hull`.
std::vector<float> values_within(const cv::Mat1b& picture, const std::vector<cv::Point>& hull) {
  constexpr int kAcross = 16;  // samples

  const cv::Rect box = grown(cv::boundingRect(hull), 0, picture.size());
  std::vector<float> values;
  for (int i = 0; i < kAcross * kAcross && !box.empty(); ++i) {
    const cv::Point point = box.tl() + cv::Point(box.width * (i % kAcross) / kAcross,
                                                 box.height * (i / kAcross) / kAcross);
    if (cv::pointPolygonTest(hull, point, false) >= 0) values.push_back(picture(point));
  }
  return values;
}

/// The edges of areas that are taken for paper, yet stand out from the paper beside them as walls
/// do.
cv::Mat1b filled_areas(const cv::Mat1b& paper, const cv::Mat1b& seen, const Sketch& sketch,
                       float wall_ink) {
  constexpr float kDeeperThanShade = 200;  // ink
  const int reach = cvCeil(sketch.fence.dark ? 1.5F * sketch.wall_width : sketch.pitch / 2);

  cv::Mat1b step;
  measure_ink(paper, blankest(paper, sketch.polarity, reach, seen), sketch.polarity, step);
  const float least =
      sketch.fence.dark ? 0.55F * wall_ink : std::max(kDeeperThanShade, 0.85F * wall_ink);
  return (step > least) & seen;
}

}  // namespace

SheetInk::SheetInk(const SheetPicture& picture, const Sketch& sketch)
    : window(cvRound(std::max(1.3F * sketch.pitch, 3.5F * sketch.wall_width)) | 1) {
  cv::Mat1b paper;
  const auto measure = [&](const cv::Mat1b& luma) {
    paper = paper_of(luma, sketch.polarity, window, picture.seen);
    measure_ink(luma, paper, sketch.polarity, ink);
    ink &= picture.seen;
    near = local_max(ink, cvCeil(0.8F * sketch.pitch));
    // Above the median, since a hull has empty bays.
    wall_ink = quantile(values_within(near, sketch.hull), 0.6F);
    // The paper is the top of the noise, so blank pixels have ink in proportion to it.
    noise = 3 * quantile(values_within(ink, sketch.hull), 0.25F) + 8;
  };
  measure(picture.luma);
  // The grain of a carpet or a blackboard is finer than the walls on it.
  constexpr float kGrainy = 0.4F;  // noise, as a share of a wall's ink
  const int grain = 2 * cvFloor(sketch.wall_width / 3) + 1;
  if (noise > kGrainy * wall_ink && grain > 1) {
    cv::Mat1b smooth;
    cv::blur(picture.luma, smooth, {grain, grain});
    measure(smooth);
  }
  beside = local_max(ink, std::max(1, cvRound(sketch.wall_width / 2)));
  // A mark must not outshine the walls beside it, nor noise pass for walls in an empty room.
  near = cv::max(cv::min(near, 1.15 * wall_ink), 0.55 * wall_ink);
  filled = filled_areas(paper, picture.seen, sketch, wall_ink);
  intruders = find_intruders(picture, ink, wall_ink, cv::boundingRect(sketch.hull), sketch.pitch);
  colour = find_colour_marks(picture, ink, wall_ink, cv::boundingRect(sketch.hull), sketch.pitch,
                             sketch.wall_width);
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
