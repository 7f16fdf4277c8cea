#include "read/sheet_labels.hpp"

#include <algorithm>
#include <numbers>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/sample.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"
#include "read/outline.hpp"

namespace mazesolve {
namespace {

/// The piece of `inside` that has most of the samples within `hull`. Empty if none has any.
cv::Mat1b region_at(const cv::Mat1b& inside, const std::vector<cv::Point>& hull) {
  cv::Mat1b within(inside.size(), 0);
  cv::fillConvexPoly(within, hull, 1);
  const Blobs pieces(inside, Blobs::Joining::kSides);
  int best = Blobs::kNone;
  std::ptrdiff_t most = 0;
  for (int piece = 0; piece < pieces.size(); ++piece) {
    std::ptrdiff_t shared = 0;
    for (const Run& run : pieces.runs(piece)) {
      shared += std::count(within[run.y] + run.begin, within[run.y] + run.end, 1);
    }
    if (shared <= most) continue;
    most = shared;
    best = piece;
  }
  if (best == Blobs::kNone) return {};
  cv::Mat1b region(inside.size(), 0);
  pieces.paint(best, region, 255);
  return region;
}

/// The edge of the paper or a line beside the maze is often half taken for a wall. This finds the
/// strokes that are plainly less sure than the walls, and lie outside those. Returns a mask of what
/// is then beyond the maze, or an empty one.
cv::Mat1b beyond_sure_walls(const cv::Mat1b& wall, float pitch) {
  constexpr float kLessSure = 0.7F;
  const cv::Mat1b mask = wall > level_of(0.25);
  const Blobs strokes(mask, Blobs::Joining::kCorners);
  if (strokes.size() < 2) return {};
  const auto sureness = [&](int stroke) {
    std::ptrdiff_t sure = 0;
    for (const Run& run : strokes.runs(stroke)) {
      sure += std::count_if(wall[run.y] + run.begin, wall[run.y] + run.end,
                            [](int level) { return level > level_of(0.9); });
    }
    return share(static_cast<double>(sure), strokes[stroke].area);
  };
  const float least = kLessSure * sureness(strokes.largest());
  std::vector<int> sure;
  std::vector<int> unsure;
  for (int stroke = 0; stroke < strokes.size(); ++stroke) {
    if (strokes[stroke].extent() > pitch)
      (sureness(stroke) >= least ? sure : unsure).push_back(stroke);
  }
  if (sure.empty() || unsure.empty()) return {};
  const std::vector<cv::Point> hull = strokes.hull(sure);
  const auto is_stray = [&](int stroke) {
    const auto apart = [&](const Run& run) {
      return cv::pointPolygonTest(hull, cv::Point(run.begin, run.y), true) < -pitch / 4;
    };
    return std::ranges::all_of(strokes.runs(stroke), apart);
  };
  if (std::ranges::none_of(unsure, is_stray) || !is_walled_in(hull, mask, pitch)) return {};
  std::erase_if(unsure, is_stray);
  cv::Mat1b within(wall.size(), 0);
  cv::fillConvexPoly(within, unsure.empty() ? hull : strokes.hull(unsure, hull), 255);
  return ~local_max(within, 2);
}

}  // namespace

SheetLabels::SheetLabels(Labels labels, const MapLayout& layout, const Candidate& candidate)
    : labels_(std::move(labels)), layout_(layout) {
  const cv::Matx33d to_samples = (layout.to_frame * label_to_pixels()).inv();
  std::vector<cv::Point> expected;
  expected.reserve(candidate.hull.size());
  for (const cv::Point2f corner : candidate.hull)
    expected.emplace_back(project(to_samples, corner));
  cv::Mat1b& inside = labels_[Label::kInside];
  cv::Mat1b region = region_at(inside > level_of(0.4), expected);
  // Clutter that joins a maze is less likely than the maze itself.
  if (!region.empty() && cv::mean(inside, local_min(region, 1))[0] < level_of(0.88)) {
    const cv::Mat1b core = region_at(inside > level_of(0.85), expected);
    if (!core.empty() && cv::mean(inside, local_min(core, 1))[0] > level_of(0.97))
      region &= local_max(core, 1);
  }
  if (region.empty()) return;
  const float pitch = pitch_ =
      pitch_of_level(static_cast<float>(cv::mean(labels_[Label::kPitch], region)[0]));
  const auto probability = static_cast<float>(cv::mean(inside, local_min(region, 1))[0] / 255);

  constexpr float kStray = 0.5F;  // pitches by which a wall may lie outside the region
  const cv::Mat1b beyond = ~local_max(region, cvCeil(kStray * pitch / kLabelStep));
  inside.setTo(0, beyond);
  cv::Mat1b& wall = labels_[Label::kWall];
  wall.setTo(0, enlarged(beyond, kLabelStep, {{}, wall.size()}));

  if (const cv::Mat1b margin = beyond_sure_walls(wall, pitch); !margin.empty()) {
    wall.setTo(0, margin);
    inside.setTo(0, sampled(margin, kLabelStep));
  }

  const Blobs strokes(wall > level_of(0.5), Blobs::Joining::kCorners);
  std::vector<int> walls;
  for (int stroke = 0; stroke < strokes.size(); ++stroke) {
    if (strokes[stroke].extent() > pitch) walls.push_back(stroke);
  }
  if (walls.empty()) return;
  const std::vector<cv::Point> hull = strokes.hull(walls);
  if (hull.size() < 3 || cv::contourArea(hull) < pitch * pitch) return;
  cut_ = !clear_of_edge(cv::boundingRect(region), region.size());
  constexpr double kConvex = 0.85;  // of the hull that the region fills
  Candidate& maze = maze_.emplace();
  for (const cv::Point corner : hull) maze.hull.push_back(project(layout.to_frame, corner));
  maze.pitch = pitch * std::sqrt(share(maze.area(), cv::contourArea(hull)));
  maze.probability = probability;
  maze.negative = candidate.negative;
  maze.shaped =
      cv::countNonZero(region) * kLabelStep * kLabelStep < kConvex * cv::contourArea(hull);
}

cv::Matx33d SheetLabels::samples_to(const MapLayout& map) const {
  return map.to_frame.inv() * layout_.to_frame * label_to_pixels();
}

cv::Mat1b SheetLabels::on(const MapLayout& map, Label label) const {
  return warped(
      labels_[label],
      label == Label::kWall ? layout_.to_frame.inv() * map.to_frame : samples_to(map).inv(),
      map.size);
}

cv::Mat1b SheetLabels::other_ink(const MapLayout& map) const {
  // A wall that winds is often half taken for an attempt.
  const cv::Mat1b attempt = cv::Mat1b(labels_[Label::kAttempt] - level_of(0.3)) * 2.5;
  const cv::Mat1b any = labels_[Label::kMark] * 0.5 + attempt + labels_[Label::kThing] * 2;
  return warped(any, samples_to(map).inv(), map.size);
}

void SheetLabels::average_into(Labels& others, const MapLayout& layout, double weight) const {
  const MapLayout coarse{layout.to_frame * label_to_pixels(), layout.size / kLabelStep};
  for (int index = 0; index < static_cast<int>(Label::kPitch); ++index) {
    const auto label = static_cast<Label>(index);
    cv::addWeighted(others[label], weight, on(label == Label::kWall ? layout : coarse, label),
                    1 - weight, 0, others[label]);
  }
}

std::vector<Spot> SheetLabels::spots(const MapLayout& map, Label label) const {
  const cv::Mat1b& probability = labels_[label];
  const Pose to_map{.homography = samples_to(map), .bend = {}};
  const Blobs blobs(probability > level_of(0.2), Blobs::Joining::kCorners);
  std::vector<Spot> found;
  for (int blob = 0; blob < blobs.size(); ++blob) {
    double total = 0;
    int peak = 0;
    cv::Point2d middle;
    for (const Run& run : blobs.runs(blob)) {
      for (cv::Point at(run.begin, run.y); at.x < run.end; ++at.x) {
        const int weight = probability(at);
        total += weight;
        peak = std::max(peak, weight);
        middle += cv::Point2d(at) * weight;
      }
    }
    const float scale = to_map.scale_at(middle / total);
    const Spot spot{.centre = to_map.to_frame(middle / total),
                    .radius = scale * std::sqrt(share(total, peak * std::numbers::pi)),
                    .reach = scale * blobs[blob].extent() / 2,
                    .probability = share(peak, 255)};
    if (cv::Rect({}, map.size).contains(spot.centre)) found.push_back(spot);
  }
  std::ranges::stable_sort(found, std::greater(), &Spot::probability);
  return found;
}

float SheetLabels::cells_of(Label label, double probability) const {
  const int samples = cv::countNonZero((labels_[label] > level_of(probability)) &
                                       (labels_[Label::kInside] > level_of(0.1)));
  return share(samples * kLabelStep * kLabelStep, pitch_ * pitch_);
}

}  // namespace mazesolve
