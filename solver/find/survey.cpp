#include "find/survey.hpp"

#include <algorithm>
#include <cmath>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/statistics.hpp"
#include "network/labelling.hpp"

namespace mazesolve {
namespace {

constexpr double kSurveyedPixels = 88'000;
constexpr double kLongestSide = 800;  // of those

Candidate candidate_of(const Blobs& regions, int region, const Labels& labels,
                       const cv::Matx33d& to_frame) {
  double inside = 0;
  double pitch = 0;
  std::vector<cv::Point2f> corners;
  for (const Run& run : regions.runs(region)) {
    for (int x = run.begin; x < run.end; ++x) {
      inside += labels[Label::kInside](run.y, x);
      pitch += labels[Label::kPitch](run.y, x) * labels[Label::kInside](run.y, x);
    }
    const cv::Rect2f samples = cv::Rect(run.begin, run.y, run.end - run.begin, 1);
    for (const cv::Point2f corner : corners_of(samples - cv::Point2f(0.5F, 0.5F))) {
      corners.push_back(project(to_frame * label_to_pixels(), corner));
    }
  }
  Candidate candidate;
  cv::convexHull(corners, candidate.hull);
  const double scale = std::sqrt(to_frame(0, 0) * to_frame(1, 1));
  candidate.pitch = static_cast<float>(scale * pitch_of_level(share(pitch, inside)));
  candidate.probability = share(inside, 255.0 * regions[region].area);
  constexpr double kConvex = 0.8;  // of the hull that the region fills
  // A hull is known to about a pitch, which in a small maze says little of the perspective.
  constexpr double kManyCells = 300;
  candidate.shaped =
      regions[region].area * std::pow(scale * kLabelStep, 2) < kConvex * candidate.area() ||
      candidate.area() < kManyCells * candidate.pitch * candidate.pitch;
  return candidate;
}

}  // namespace

Task<std::vector<Candidate>> survey(const Image& frame, const GivenEnds& given,
                                    TimeSlicer& slicer) {
  const cv::Size2d shown(frame.width * frame.pixel_aspect, frame.height);
  const double step = std::max(std::sqrt(shown.area() / kSurveyedPixels),
                               std::max(shown.width, shown.height) / kLongestSide);
  const cv::Size size = network_size(shown / step + cv::Size2d(1, 1));
  const cv::Point2d steps(step / frame.pixel_aspect, step);
  const cv::Matx33d to_frame = scaling(steps.x, steps.y,
                                       cv::Point2d(frame.width - 1 - (size.width - 1) * steps.x,
                                                   frame.height - 1 - (size.height - 1) * steps.y) /
                                           2);
  co_await slicer.before(size.area());
  const SheetPicture picture = take_picture(frame, to_frame, size);
  const Labels labels = co_await label_scene(picture, slicer);

  const bool vouched = given.start && given.goal;
  constexpr int kFewestSamples = 25;
  std::vector<Candidate> candidates;
  // Clutter may join a maze at the lower level, and the higher one may break a maze up.
  for (const double probability : {vouched ? 0.15 : 0.3, 0.65}) {
    const Blobs regions(labels[Label::kInside] > level_of(probability), Blobs::Joining::kSides);
    for (int region = 0; region < regions.size(); ++region) {
      if (regions[region].area < kFewestSamples) continue;
      Candidate candidate = candidate_of(regions, region, labels, to_frame);
      const auto same = [&](const Candidate& other) {
        constexpr double kMuchSmaller = 0.55;
        return overlap(candidate, other) > 0.5 && candidate.area() > kMuchSmaller * other.area();
      };
      if (std::ranges::none_of(candidates, same)) candidates.push_back(std::move(candidate));
    }
  }
  co_return candidates;
}

}  // namespace mazesolve
