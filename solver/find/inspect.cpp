#include "find/inspect.hpp"

#include <algorithm>
#include <cmath>

#include "find/rectify.hpp"
#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/sample.hpp"
#include "mask/statistics.hpp"
#include "read/reader.hpp"

namespace mazesolve {
namespace {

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
    for (const cv::Vec3d& edge : {cv::Vec3d(1, 0, 0.5), cv::Vec3d(-1, 0, right),
                                  cv::Vec3d(0, 1, 0.5), cv::Vec3d(0, -1, bottom)}) {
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

/// The candidate on a map of about `pitch`; nothing if `budget` would not stretch to reading it.
Task<std::optional<Specimen>> rectify(const Image& frame, const Candidate& candidate, float pitch,
                                      const GivenEnds& given, Budget& budget) {
  constexpr double kPassesToRead = 3;  // ink, walls and floor
  constexpr double kPassesToSample = 0.4;
  const MapLayout layout = lay_out_map(frame, candidate, pitch);
  if (kPassesToRead * layout.size.area() > budget.left) co_return std::nullopt;
  co_await budget.spend(kPassesToSample * layout.size.area());

  Specimen specimen;
  specimen.pose = layout.pose;
  sample_luma(frame, layout.pose, cv::Rect(cv::Point(), layout.size), specimen.picture.luma);
  sample_chroma(frame, layout.pose, cv::Rect(cv::Point(), layout.size), kChromaStep,
                specimen.picture.chroma);
  specimen.picture.seen = seen_part(frame, layout);
  Sketch& sketch = specimen.sketch;
  sketch.polarity = candidate.polarity;
  for (const cv::Point2f corner : candidate.hull)
    sketch.hull.emplace_back(layout.pose.to_map(corner));
  sketch.pitch = candidate.pitch * layout.scale;
  sketch.wall_width = candidate.wall_width * layout.scale;
  sketch.fence = candidate.fence;
  sketch.frame_share = share(candidate.area(), 1.0 * frame.width * frame.height);
  if (given.start) specimen.given.start = layout.pose.to_map(*given.start);
  if (given.goal) specimen.given.goal = layout.pose.to_map(*given.goal);
  co_return specimen;
}

/// A drawing that runs off its map is part of something larger.
bool is_whole(const Attempt& attempt) {
  return clear_of_edge(cv::boundingRect(attempt.hull), attempt.reading.floor.walls.size());
}

/// Whether `attempt` found corridors, and not just ink, outside `hull`.
bool gained_floor(const Attempt& attempt, const std::vector<cv::Point>& hull) {
  const Floor& floor = attempt.reading.floor;
  cv::Mat1b beyond = floor.open.clone();
  cv::fillConvexPoly(beyond, hull, 0);
  constexpr float kSomeFloor = 0.25F;  // cells
  return static_cast<float>(cv::countNonZero(beyond)) > kSomeFloor * floor.pitch * floor.pitch;
}

/// The frame has detail that the map lacks, and may need.
bool too_coarse(const Attempt& attempt, const Candidate& seen) {
  constexpr float kMoreDetail = 1.3F;    // times the pixels to a pitch
  constexpr float kThinnestWall = 1.4F;  // map pixels
  const Floor& floor = attempt.reading.floor;
  constexpr float kAnyMoreDetail = 1.05F;
  if (attempt.is_unsafe()) return seen.pitch > kAnyMoreDetail * floor.pitch;
  return seen.pitch > kMoreDetail * floor.pitch &&
         (floor.wall_width < kThinnestWall || (attempt.has_ends && !attempt.has_route) ||
          attempt.squeezed);
}

/// A route that is in doubt needs every pixel: a hairline beside a mark shows in no fewer.
float closer_pitch(const Attempt& attempt) {
  constexpr float kEveryPixel = 5 * kMapPitch;  // or the frame's own, if that is less
  return attempt.is_unsafe() ? kEveryPixel : 2 * std::max(attempt.reading.floor.pitch, kMapPitch);
}

/// Reads on new maps until the drawing that `attempt` found stays as it is.
Task<std::optional<Attempt>> settle(const Image& frame, Candidate candidate,
                                    std::optional<Attempt> attempt, const GivenEnds& given,
                                    Budget& budget) {
  constexpr int kMoreLooks = 2;
  constexpr float kWorthALook = 2 * kHopeless;  // confidence
  constexpr double kSameMap = 0.94;             // overlap
  constexpr float kWorse = 0.8F;  // of the last confidence: it is growing into clutter
  float pitch = kMapPitch;
  std::optional<Attempt> best;
  for (int look = 0; attempt; ++look) {
    if (best && attempt->reading.confidence < kWorse * best->reading.confidence) break;
    // More detail may show a wall across the route, but new gaps at the edge are only grain.
    if (best && best->solved() && pitch > kMapPitch && attempt->reading.doubt == Reason::kCropped)
      break;
    Candidate seen = as_candidate(*attempt);
    const bool same = seen.fence.hull || alike(seen, candidate, kSameMap);
    const bool whole = is_whole(*attempt);
    if (whole && (same || attempt->reading.floor.pitch > kMapPitch / 2)) best = attempt;
    if (look == kMoreLooks || attempt->reading.confidence < kWorthALook) break;
    if (same && (pitch > kMapPitch || !too_coarse(*attempt, seen))) break;
    if (same) pitch = closer_pitch(*attempt);
    candidate = std::move(seen);
    const std::optional<Specimen> specimen =
        co_await rectify(frame, candidate, pitch, given, budget);
    if (!specimen) break;
    attempt = co_await read_sheet(*specimen, budget);
  }
  co_return best;
}

/// Clean walls that are open to one side may end on the dark beside them.
bool is_clean_but_open(const Likeness& traits) {
  // Each is about as bad as a maze ever has.
  constexpr float kConnected = 0.5F;
  constexpr float kCrisp = 1.5F;
  constexpr float kCoherent = 0.8F;
  constexpr float kThickness = 0.55F;
  constexpr float kEnclosed = 0.96F;  // but for its doors
  return traits.connected > kConnected && traits.texture.crisp > kCrisp &&
         traits.coherent > kCoherent && traits.thickness < kThickness &&
         traits.enclosed < kEnclosed;
}

/// The other bounds that are worth trying, after a `first` reading of `sketch` led to `best`.
std::vector<Fence> other_fences(const Sketch& sketch, float promise,
                                const std::optional<Attempt>& first,
                                const std::optional<Attempt>& best) {
  constexpr double kGrown = 1.03;  // times the area
  std::vector<Fence> fences;
  // Something that touches the maze may have been taken for more of it.
  const bool grew = !first || cv::contourArea(first->hull) > kGrown * cv::contourArea(sketch.hull);
  if (grew && promise > (first && first->reading.confidence < kHopeless ? kObvious : kLikely) &&
      (!best || best->reading.confidence < kTrusted || !gained_floor(*first, sketch.hull))) {
    fences.push_back({.hull = true});
  }
  if (first && is_clean_but_open(first->likeness)) fences.push_back({.dark = true});
  return fences;
}

}  // namespace

Task<std::optional<Attempt>> inspect(const Image& frame, const Candidate& candidate,
                                     const GivenEnds& given, Budget& budget) {
  std::optional<Specimen> specimen = co_await rectify(frame, candidate, kMapPitch, given, budget);
  if (!specimen) co_return std::nullopt;
  const std::optional<Attempt> first = co_await read_sheet(*specimen, budget);
  std::optional<Attempt> best = co_await settle(frame, candidate, first, given, budget);
  if (candidate.fence.hull) co_return best;

  const std::vector<Fence> fences = other_fences(specimen->sketch, candidate.promise, first, best);
  for (const Fence fence : fences) {
    if (budget.left < 0 || (best && best->convincing())) break;
    specimen->sketch.fence = fence;
    std::optional<Attempt> other = co_await read_sheet(*specimen, budget);
    other = co_await settle(frame, candidate, other, given, budget);
    if (other && (!best || other->merit() > best->merit())) best = std::move(other);
  }
  co_return best;
}

Candidate as_candidate(const Attempt& attempt) {
  const Reading& reading = attempt.reading;
  Candidate candidate;
  candidate.polarity = reading.polarity;
  candidate.fence = reading.fence;
  constexpr double kConvex = 0.85;  // of the hull that the outline fills
  candidate.shaped =
      cv::countNonZero(reading.floor.inside) < kConvex * cv::contourArea(attempt.hull);
  for (const cv::Point corner : attempt.hull)
    candidate.hull.push_back(reading.pose.to_frame(corner));
  const auto scale =
      static_cast<float>(std::sqrt(candidate.area() / cv::contourArea(attempt.hull)));
  candidate.pitch = reading.floor.pitch * scale;
  candidate.wall_width = reading.floor.wall_width * scale;
  candidate.length = attempt.likeness.length * candidate.pitch;
  return candidate;
}

}  // namespace mazesolve
