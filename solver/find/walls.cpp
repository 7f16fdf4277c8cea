#include "find/walls.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "find/blobs.hpp"
#include "find/group.hpp"
#include "find/morphology.hpp"
#include "find/outline.hpp"
#include "find/statistics.hpp"

namespace mazesolve {
namespace {

/// The usual value of `picture` within a convex `hull`.
float median_within(const cv::Mat1b& picture, const std::vector<cv::Point>& hull) {
  constexpr int kSamplesAcross = 16;
  const cv::Rect box = grown(cv::boundingRect(hull), 0, picture.size());
  std::vector<float> values;
  for (int i = 0; i < kSamplesAcross * kSamplesAcross && !box.empty(); ++i) {
    const cv::Point point = box.tl() + cv::Point(box.width * (i % kSamplesAcross) / kSamplesAcross,
                                                 box.height * (i / kSamplesAcross) / kSamplesAcross);
    if (cv::pointPolygonTest(hull, point, false) >= 0) values.push_back(picture(point));
  }
  return quantile(std::move(values), 0.6F);
}

/// Rubs out what is not the maze's: specks, and the arrows and words that reach in from outside.
void clear_litter(const Blobs& blobs, const Group& group, const SheetInk& ink, Floor& floor) {
  const float speck = std::max(0.2F * floor.pitch, 1.2F * floor.wall_width);
  for (int index = 0; index < blobs.size(); ++index) {
    if (std::binary_search(group.members.begin(), group.members.end(), index)) continue;
    const Blob& blob = blobs[index];
    const cv::Mat1b near = floor.inside(grown({blob.centre, cv::Size(1, 1)}, cvCeil(floor.wall_width), floor.inside.size()));
    const bool faint = ink.beside(cv::Point(blob.centre)) < 0.6F * ink.wall_ink;
    if ((faint && blob.extent() < speck) || cv::countNonZero(near) == 0) blobs.paint(index, floor.walls, 0);
  }
}

}  // namespace

SheetInk::SheetInk(const SheetPicture& picture, const Sketch& sketch)
    : window(cvRound(std::max(1.3F * sketch.pitch, 3.5F * sketch.wall_width)) | 1) {
  cv::Mat1b luma = picture.luma.clone();
  const cv::Mat1b unseen = ~picture.seen;
  luma.setTo(sketch.polarity == Polarity::kDarkWalls ? 255 : 0, unseen);
  measure_ink(luma, sketch.polarity, window, ink);
  beside = local_max(ink, std::max(1, cvRound(0.5F * sketch.wall_width)));
  near = local_max(ink, cvCeil(0.8F * sketch.pitch));
  wall_ink = median_within(near, sketch.hull);
  near = cv::max(cv::min(near, 1.15 * wall_ink), 0.55 * wall_ink);
  colour = find_colour_marks(picture, ink, wall_ink, cv::boundingRect(sketch.hull), sketch.pitch);
}

cv::Mat1b SheetInk::wall_level(float level) const {
  // A stroke ends where its ink has fallen to half, however faint it is.
  const auto edge = static_cast<std::uint16_t>(256 * std::max(level, 0.5F));
  const auto faintest = static_cast<std::uint16_t>(256 * level);
  cv::Mat1b threshold(ink.size());
  std::transform(beside.data, beside.data + beside.total(), near.data, threshold.data,
                 [=](uchar stroke, uchar walls) {
                   const auto own = static_cast<std::uint16_t>(std::min(stroke, walls) * edge);
                   return static_cast<uchar>(std::max(own, static_cast<std::uint16_t>(walls * faintest)) >> 8);
                 });
  return threshold;
}

std::optional<Walls> read_walls(const SheetInk& ink, const Sketch& sketch, float level) {
  Walls walls;
  Floor& floor = walls.floor;
  walls.level = ink.wall_level(level);
  floor.walls = (ink.ink > walls.level) & ~ink.colour.cover;
  const Blobs blobs(floor.walls, Blobs::Joining::kCorners);
  std::vector<int> members = strokes_within(blobs, sketch.hull, 0.8F * sketch.pitch);
  if (members.empty()) return std::nullopt;
  const Group group = gather(blobs, std::move(members));

  cv::Mat1b strokes(floor.walls.size(), uchar{0});
  for (const int member : group.members) blobs.paint(member, strokes, 255);
  floor.inside = enclose(strokes, group.pitch);
  floor.wall_width = group.wall_width();
  floor.pitch = std::max(share(cv::countNonZero(floor.inside), group.length), floor.wall_width + 1);
  clear_litter(blobs, group, ink, floor);
  walls.hull = group.hull;
  walls.length = group.length;
  const cv::Rect box = cv::boundingRect(group.hull);
  float all = 0;
  float coherent = 0;
  for (int index = 0; index < blobs.size(); ++index) {
    const Blob& blob = blobs[index];
    const Run& run = blobs.runs(index)[blobs.runs(index).size() / 2];
    if (floor.inside(run.y, run.begin) == 0 && !std::binary_search(group.members.begin(), group.members.end(), index)) continue;
    all += blob.length;
    coherent += blob.length * std::max(ramp(blob.extent() / floor.pitch, 2, 6), ramp(share(blob.extent(), std::max(box.width, box.height)), 0.1F, 0.3F));
    walls.scraps += 1 + blob.holes;
  }
  walls.coherent = share(coherent, all);
  return walls;
}

}  // namespace mazesolve
