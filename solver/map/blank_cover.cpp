#include "map/blank_cover.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/sample.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "network/labelling.hpp"

namespace mazesolve {
namespace {

/// A line too faint for a wall has come onto floor that was bare, as a sheet's shadow is.
bool has_edge(const Memory& memory, const Comparison& comparison, const cv::Mat1b& lost) {
  constexpr int kFaintest = 6;  // ink, above the paper's noise
  const cv::Mat1b darker =
      comparison.ink - memory.ink_nearby(comparison.area) > kFaintest + comparison.noise;
  float length = 0;
  for (const Blob& line : Blobs(darker & local_max(lost, memory.pitch), Blobs::Joining::kCorners))
    length += line.extent() > memory.corridor() / 3 ? line.extent() : 0;
  return length > static_cast<float>(memory.pitch);
}

/// The network's mean probability of a cover over `lost`, a mask of `area`.
double cover_probability(const Memory& memory, const Sight& sight, cv::Rect area,
                         const cv::Mat1b& lost) {
  constexpr double kPitch = 15;  // pixels, at which the network sees it
  constexpr int kContext = 3;    // pitches
  const cv::Rect box =
      grown(cv::boundingRect(lost) + area.tl(), kContext * memory.pitch, memory.ink.size());
  const double step = memory.pitch / kPitch;
  const cv::Matx33d to_map = scaling(step, step, box.tl());
  const SheetPicture view = take_picture(sight.frame, sight.pose.homography * to_map,
                                         network_size(cv::Size2d(box.size()) / step));
  Pace pace;
  const cv::Mat1b unseen = pace.finish(label_sheet(view, pace))[Label::kUnseen];
  const cv::Matx33d to_samples = (to_map * label_to_pixels()).inv() * scaling(1, 1, area.tl());
  return cv::mean(warped(unseen, to_samples, lost.size()), lost)[0] / 255;
}

}  // namespace

bool may_be_blank_cover(const Memory& memory, const Sight& sight, const Comparison& comparison,
                        const cv::Mat1b& lost) {
  constexpr double kOneWall = 1.6;  // pitches
  constexpr double kMayBe = 0.06;
  const cv::Mat1b printed = lost & memory.first_walls(comparison.area);
  return cv::countNonZero(printed) > kOneWall * memory.wall_width * memory.pitch &&
         (has_edge(memory, comparison, printed) ||
          cover_probability(memory, sight, comparison.area, printed) > kMayBe);
}

}  // namespace mazesolve
