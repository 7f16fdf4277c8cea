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
bool has_edge(const BackgroundModel& background, const Comparison& comparison,
              const cv::Mat1b& lost) {
  constexpr int kFaintest = 6;  // ink, above the paper's noise
  const cv::Mat1b darker =
      comparison.ink - background.ink_nearby(comparison.area) > kFaintest + comparison.noise;
  float length = 0;
  for (const Blob& line :
       Blobs(darker & local_max(lost, background.pitch), Blobs::Joining::kCorners))
    length += line.extent() > background.corridor() / 3 ? line.extent() : 0;
  return length > static_cast<float>(background.pitch);
}

/// The network's mean probability of a cover over `lost`, a mask of `area`.
double cover_probability(const BackgroundModel& background, const PosedFrame& posed, cv::Rect area,
                         const cv::Mat1b& lost) {
  constexpr double kPitch = 15;  // pixels, at which the network sees it
  constexpr int kContext = 3;    // pitches
  const cv::Rect box =
      grown(cv::boundingRect(lost) + area.tl(), kContext * background.pitch, background.ink.size());
  const double step = background.pitch / kPitch;
  const cv::Matx33d to_map = scaling(step, step, box.tl());
  const SheetPicture view = take_picture(posed.frame, posed.pose.homography * to_map,
                                         network_size(cv::Size2d(box.size()) / step));
  TimeSlicer slicer;
  const cv::Mat1b unseen = slicer.finish(label_sheet(view, slicer))[Label::kUnseen];
  const cv::Matx33d to_samples = (to_map * label_to_pixels()).inv() * scaling(1, 1, area.tl());
  return cv::mean(warped(unseen, to_samples, lost.size()), lost)[0] / 255;
}

}  // namespace

bool may_be_blank_cover(const BackgroundModel& background, const PosedFrame& posed,
                        const Comparison& comparison, const cv::Mat1b& lost) {
  constexpr double kOneWall = 1.6;  // pitches
  constexpr double kMayBe = 0.06;
  const cv::Mat1b printed = lost & background.first_walls(comparison.area);
  return cv::countNonZero(printed) > kOneWall * background.wall_width * background.pitch &&
         (has_edge(background, comparison, printed) ||
          cover_probability(background, posed, comparison.area, printed) > kMayBe);
}

}  // namespace mazesolve
