#include "find/inspect.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio> //DBG
#include <opencv2/imgproc.hpp>

#include "find/morphology.hpp"
#include "find/rectify.hpp"
#include "find/statistics.hpp"
#include "image/sample.hpp"

namespace mazesolve {
namespace {

constexpr float kMapPitch = 13;  // map pixels: enough for walls a tenth as wide

/// The part of the map that is within the frame.
cv::Mat1b seen_part(const Image& frame, const MapLayout& layout) {
  const cv::Matx33d& to_frame = layout.pose.homography;
  const double right = frame.width - 0.5;
  const double bottom = frame.height - 0.5;
  cv::Mat1b seen(layout.size, uchar{0});
  const double facing = (to_frame * cv::Vec3d(seen.cols / 2.0, seen.rows / 2.0, 1))[2] > 0 ? 1 : -1;
  for (int y = 0; y < seen.rows; ++y) {
    double first = 0;
    double last = seen.cols - 1;
    for (const cv::Vec3d& edge : {cv::Vec3d(1, 0, 0.5), cv::Vec3d(-1, 0, right), cv::Vec3d(0, 1, 0.5), cv::Vec3d(0, -1, bottom)}) {
      const cv::Vec3d line = to_frame.t() * edge * facing;
      const double offset = line[1] * y + line[2];
      if (line[0] > 0) first = std::max(first, -offset / line[0]);
      if (line[0] < 0) last = std::min(last, -offset / line[0]);
      if (line[0] == 0 && offset < 0) last = -1;
    }
    if (first <= last) std::fill(seen[y] + cvCeil(first), seen[y] + cvFloor(last) + 1, 255);
  }
  return seen;
}


/// A candidate on its map.
struct Sheet {
  Pose pose;
  SheetPicture picture;
  Sketch sketch;
  GivenEnds given;
};

std::optional<Sheet> rectify(const Image& frame, const Candidate& candidate, float pitch, const GivenEnds& given, Work budget) {
  constexpr double kPassesToRead = 3;
  const MapLayout layout = lay_out_map(frame, candidate, pitch);
  if (getenv("DBG")) { auto b = cv::boundingRect(candidate.hull); fprintf(stderr, "    read %d,%d %dx%d promise %.2f pitch %.1f w %.1f map %dx%d budget %.1f\n", b.x, b.y, b.width, b.height, candidate.promise, candidate.pitch, candidate.wall_width, layout.size.width, layout.size.height, budget / 1e6); } //DBG
  if (kPassesToRead * layout.size.area() > budget) return std::nullopt;
  Sheet sheet{.pose = layout.pose,
              .picture = {},
              .sketch = {candidate.polarity, {}, candidate.pitch * layout.scale, candidate.wall_width * layout.scale, candidate.fence, share(cv::contourArea(candidate.hull), 1.0 * frame.width * frame.height)},
              .given = {}};
  sample_luma(frame, layout.pose, {{}, layout.size}, sheet.picture.luma);
  sample_chroma(frame, layout.pose, {{}, layout.size}, kChromaStep, sheet.picture.chroma);
  sheet.picture.seen = seen_part(frame, layout);
  for (const cv::Point2f corner : candidate.hull) sheet.sketch.hull.emplace_back(layout.pose.to_map(corner));
  if (given.start) sheet.given.start = layout.pose.to_map(*given.start);
  if (given.goal) sheet.given.goal = layout.pose.to_map(*given.goal);
  return sheet;
}

std::optional<Attempt> read(const std::optional<Sheet>& sheet, Work& budget) {
  if (!sheet) return std::nullopt;
  std::optional<Attempt> attempt = read_sheet(sheet->picture, sheet->sketch, sheet->given, budget);
  if (!attempt || cv::contourArea(attempt->hull) < kMinFrameSide) return std::nullopt;
  attempt->reading.pose = sheet->pose;
  return attempt;
}

/// A drawing that runs off its map is part of something larger.
bool is_whole(const Attempt& attempt) {
  return clear_of_edge(cv::boundingRect(attempt.hull), attempt.reading.ink.size());
}

/// Whether `attempt` found corridors, and not just ink, outside `hull`.
bool gained_floor(const Attempt& attempt, const std::vector<cv::Point>& hull) {
  const Floor& floor = attempt.reading.floor;
  cv::Mat1b beyond = floor.open.clone();
  cv::fillConvexPoly(beyond, hull, 0);
  return static_cast<float>(cv::countNonZero(beyond)) > floor.pitch * floor.pitch / 4;
}

/// The frame has detail that the map lacks, and may need.
bool too_coarse(const Attempt& attempt, const Candidate& seen) {
  constexpr float kMoreDetail = 1.3F;
  constexpr float kThinnestWall = 1.4F;  // map pixels
  const Floor& floor = attempt.reading.floor;
  return seen.pitch > kMoreDetail * floor.pitch &&
         (floor.wall_width < kThinnestWall || (attempt.has_ends && !attempt.has_route));
}

/// Reads on new maps until the drawing that `attempt` found stays as it is.
std::optional<Attempt> settle(const Image& frame, Candidate candidate, std::optional<Attempt> attempt,
                              const GivenEnds& given, Work& budget) {
  constexpr int kMoreLooks = 2;
constexpr float kWorse = 0.8F;  // of the last confidence: it is growing into clutter
constexpr double kSameMap = 0.94;  // overlap
  constexpr float kWorthAnother = 0.1F;  // confidence
  float pitch = kMapPitch;
  for (int look = 0; look < kMoreLooks && attempt && attempt->reading.confidence > kWorthAnother; ++look) {
    Candidate seen = as_candidate(*attempt);
    const bool same = seen.fence.hull || alike(seen, candidate, kSameMap);
    if (same && (pitch > kMapPitch || !too_coarse(*attempt, seen))) break;
    if (same) pitch = 2 * std::max(attempt->reading.floor.pitch, kMapPitch);
    candidate = std::move(seen);
    const std::optional<Sheet> sheet = rectify(frame, candidate, pitch, given, budget);
    if (!sheet && same) break;
    const float before = attempt->reading.confidence;
    attempt = read(sheet, budget);
    if (attempt && attempt->reading.confidence < kWorse * before) break;
  }
  return attempt && is_whole(*attempt) ? attempt : std::nullopt;
}

}  // namespace

std::optional<Attempt> inspect(const Image& frame, const Candidate& candidate,
                               const GivenEnds& given, Work& budget) {
  constexpr float kWellFenced = 0.6F; // promise
constexpr float kPoor = 0.7F; // confidence
  std::optional<Sheet> sheet = rectify(frame, candidate, kMapPitch, given, budget);
  const std::optional<Attempt> first = read(sheet, budget);
  if (!sheet) return std::nullopt;
  std::optional<Attempt> best = settle(frame, candidate, first, given, budget);

  if (candidate.fence.hull) return best;
const auto try_fence = [&](Fence fence) {
    if (getenv("DBG")) fprintf(stderr, "    fence %d\n", fence.dark); //DBG
    sheet->sketch.fence = fence;
    std::optional<Attempt> other = settle(frame, candidate, read(sheet, budget), given, budget);
    if (other && (!best || other->merit() > best->merit())) best = std::move(other);
  };
  // Something that touches the maze may have been taken for more of it.
  const bool grew = !first || cv::contourArea(first->hull) > 1.03 * cv::contourArea(sheet->sketch.hull);
  if (grew && candidate.promise > kWellFenced && budget > 0 && !(best && best->convincing()) &&
(!best || best->reading.confidence < kPoor || !gained_floor(*first, sheet->sketch.hull))) {
    try_fence({.hull = true});
  }
  // Clean walls that are open to one side may end on the dark beside them.
  const bool clean = first && first->likeness.connected > 0.5F && first->likeness.crisp > 1.5F && first->likeness.coherent > 0.8F;
  if (clean && first->likeness.enclosed < 0.96F && budget > 0 && !(best && best->convincing())) {
    try_fence({.dark = true});
  }
  return best;
}

Candidate as_candidate(const Attempt& attempt) {
  const Reading& reading = attempt.reading;
  Candidate candidate;
  candidate.polarity = reading.polarity;
candidate.fence = reading.fence;
  for (const cv::Point corner : attempt.hull) candidate.hull.push_back(reading.pose.to_frame(corner));
  const auto scale = static_cast<float>(std::sqrt(cv::contourArea(candidate.hull) / cv::contourArea(attempt.hull)));
  candidate.pitch = reading.floor.pitch * scale;
  candidate.wall_width = reading.floor.wall_width * scale;
  return candidate;
}

bool alike(const Candidate& a, const Candidate& b, double overlap) {
  constexpr float kPitchRatio = 1.35F;
  
  if (a.polarity != b.polarity || a.fence.hull != b.fence.hull || std::max(a.pitch / b.pitch, b.pitch / a.pitch) > kPitchRatio) return false;
  std::vector<cv::Point2f> corners = a.hull;
  corners.insert(corners.end(), b.hull.begin(), b.hull.end());
  std::vector<cv::Point2f> either;
  cv::convexHull(corners, either);
  return std::min(cv::contourArea(a.hull), cv::contourArea(b.hull)) > overlap * cv::contourArea(either);
}

}  // namespace mazesolve
