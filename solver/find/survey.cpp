#include "find/survey.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "find/blobs.hpp"
#include "find/group.hpp"
#include "find/morphology.hpp"
#include "find/statistics.hpp"
#include "image/sample.hpp"

namespace mazesolve {
namespace {

constexpr int kFirstSide = 700;    // reduced pixels: most mazes show at this size or half of it
constexpr int kFinestSide = 4096;  // and none is looked for in more detail than this
constexpr int kCoarsestSide = 100;
constexpr int kInkWindow = 15;         // reduced pixels: the widest stroke that one hypothesis sees
constexpr uchar kLeastInk = 22;        // of 255: a camera's noise stays below
constexpr float kShapedFence = 0.55F;  // of the hull: with less wall along it, the maze has a shape
constexpr float kTexture = 0.1F;       // holes for each pixel of a blob's length
constexpr std::size_t kMostStrokes = 60;  // an unlikely drawing with more is a texture
constexpr int kSeeds = 6;                 // blobs
constexpr float kLeastPromise = 0.08F;
constexpr int kMostAdditions = 4;  // neighbours that are added to a drawing, one by one

/// Ink that is at least half as strong as the strongest beside it, and not a trace of what is near.
cv::Mat1b strokes_of(const cv::Mat1b& ink, bool bold) {
  const cv::Mat1b beside = local_max(ink, 1);
  const cv::Mat1b near = local_max(ink, bold ? 2 * kInkWindow : kInkWindow / 2);
  cv::Mat1b strokes(ink.size());
  const uchar* here = ink.data;
  const uchar* first = beside.data;
  const uchar* second = near.data;
  uchar* out = strokes.data;
  for (std::size_t i = 0, count = ink.total(); i < count; ++i) {
    const auto half = static_cast<uchar>(first[i] / 2 + first[i] / 16);
    const auto trace = static_cast<uchar>(second[i] / 4 + second[i] / 8);
    out[i] = here[i] > std::max({half, trace, kLeastInk}) ? 255 : 0;
  }
  return strokes;
}

/// The blobs from which drawings are gathered.
std::vector<int> seeds_of(const Blobs& blobs, cv::Size size) {
  constexpr float kLeastWinding = 1.3F;  // length over extent: an L has 2
  const float shortest = std::min(60.F, static_cast<float>(size.width + size.height) / 2);
  std::vector<int> seeds;
  for (int blob = 0; blob < blobs.size(); ++blob) {
    if (blobs[blob].length > std::max(shortest, kLeastWinding * blobs[blob].extent())) {
      seeds.push_back(blob);
    }
  }
  std::erase_if(seeds, [&](int seed) { return blobs[seed].holes > kTexture * blobs[seed].length; });
  blobs.sort_longest_first(seeds);
  if (seeds.size() <= kSeeds) return seeds;
  // A small maze is shorter than the clutter round it, but winds more and has fewer loops.
  const auto winding = [&](int seed) {
    const Blob& blob = blobs[seed];
    return blob.length / blob.extent() /
           (1 + 10 * static_cast<float>(blob.holes) / (kTexture * blob.length));
  };
  constexpr float kMazeWinding = 4;
  const int most = *std::max_element(seeds.begin() + kSeeds, seeds.end(),
                                     [&](int a, int b) { return winding(a) < winding(b); });
  seeds.resize(kSeeds);
  if (winding(most) > kMazeWinding) seeds.push_back(most);
  return seeds;
}

/// The share of the hull's edge that has one of the group's strokes just within it.
float fenced_share(const Blobs& blobs, const Group& group) {
  constexpr int kProbes = 64;
  constexpr int kSteps = 6;
  const float depth = std::max(0.4F * group.pitch, 2.F);
  const double spacing = cv::arcLength(group.hull, true) / kProbes;
  int fenced = 0;
  double along = spacing / 2;
  for (std::size_t i = 0; i < group.hull.size(); ++i) {
    const cv::Point2d from = group.hull[i];
    const cv::Point2d side = cv::Point2d(group.hull[(i + 1) % group.hull.size()]) - from;
    const double length = cv::norm(side);
    for (; along < length; along += spacing) {
      const cv::Point2d inward = cv::Point2d(-side.y, side.x) / length;
      for (int step = 0; step <= std::max(kSteps, cvRound(depth)); ++step) {
        const int blob = blobs.at(from + side * (along / length) +
                                  inward * (step * depth / std::max<float>(kSteps, depth)));
        if (std::binary_search(group.members.begin(), group.members.end(), blob)) {
          ++fenced;
          break;
        }
      }
    }
    along -= length;
  }
  return share(fenced, kProbes);
}

/// A maze has a fence round it, more walls within, and few closed cells.
float promise_of(const Blobs& blobs, const Group& group) {
  const float cells = group.length / group.pitch;
  const float fenced = fenced_share(blobs, group);
  const float fence = share(fenced * cv::arcLength(group.hull, true), group.length);
  const float thickness = group.wall_width() / group.pitch;
  const float closed = static_cast<float>(group.holes) / cells;
  // A shaped maze is far from its hull, but nothing else is so long with so few loops.
  const float shaped = 0.8F * ramp(cells, 80, 400) * ramp(closed, 0.08F, 0.02F);
  return std::max(0.1F + 0.9F * ramp(fenced, 0.3F, 0.95F), shaped) * ramp(fence, 1.05F, 0.7F) *
         ramp(closed, 0.6F, 0.02F) * ramp(thickness, 0.82F, 0.62F) *
         std::lerp(1.F, 0.8F, ramp(thickness, 0.4F, 0.55F));
}

/// `group` with whichever of its longest neighbours makes it most like a maze.
std::optional<Group> with_best_neighbour(const Blobs& blobs, const Group& group) {
  constexpr std::size_t kTried = 3;
  std::vector<int> near = neighbours(blobs, group);
  blobs.sort_longest_first(near);
  near.resize(std::min(near.size(), kTried));
  std::optional<Group> best;
  float most = -1;
  for (const int blob : near) {
    std::vector<int> members = group.members;
    members.push_back(blob);
    Group larger = gather(blobs, std::move(members));
    const float promise = promise_of(blobs, larger);
    if (promise <= most) continue;
    most = promise;
    best = std::move(larger);
  }
  return best;
}

/// The convex hull, in frame pixels, of `corners` in a frame reduced by `scale`.
std::vector<cv::Point2f> in_frame(const std::vector<cv::Point>& corners, float scale) {
  std::vector<cv::Point> convex;
  cv::convexHull(corners, convex);
  const cv::Point2f block_centre((scale - 1) / 2, (scale - 1) / 2);
  std::vector<cv::Point2f> hull;
  hull.reserve(convex.size());
  for (const cv::Point2f corner : convex) hull.push_back(corner * scale + block_centre);
  return hull;
}

/// A reduced frame breaks a fine maze into fragments, which are ill fenced and hardly resolved.
bool may_be_fragment(const Group& group, float fenced) {
  constexpr float kResolved = 6;  // reduced pixels of pitch
  return fenced < (group.pitch < kResolved ? 0.85F : 0.7F);
}

Candidate describe(const Blobs& blobs, const Group& group, Hypothesis hypothesis) {
  const auto scale = static_cast<float>(hypothesis.shrink);
  const float fenced = fenced_share(blobs, group);
  Candidate candidate{.polarity = hypothesis.polarity,
                      .hull = in_frame(group.hull, scale),
                      .pitch = group.pitch * scale,
                      .wall_width = group.wall_width() * scale,
                      .promise = promise_of(blobs, group),
                      .length = group.length / group.pitch,
                      .shaped = fenced < kShapedFence};
  constexpr float kWaitsForFinerSurveys = 0.55F;  // promise
  if (hypothesis.shrink > 1 && may_be_fragment(group, fenced)) {
    candidate.promise = std::min(candidate.promise, kWaitsForFinerSurveys);
  }
  return candidate;
}

/// The piece of floor that has both given `ends` on it, if it is closed all round. This finds a
/// board whose rim runs into the clutter round it.
std::optional<Candidate> floor_between(const Strokes& strokes, std::array<cv::Point2f, 2> ends) {
  const cv::Mat1b& luma = strokes.luma;
  const Hypothesis hypothesis = strokes.hypothesis;
  constexpr float kPromise = 0.55F;    // less than a well-fenced drawing's
  constexpr int kAround = kInkWindow;  // reduced pixels: an end may stand on a figure
  constexpr double kShade = 0.4;  // of the floor's brightness at the ends; any less is not floor
  std::array<cv::Rect, 2> places;
  double brightness = 255;
  for (const int end : {0, 1}) {
    places.at(end) =
        grown({ends.at(end) / hypothesis.shrink, cv::Size(1, 1)}, kAround, luma.size());
    if (places.at(end).empty()) return std::nullopt;
    brightness = std::min(brightness, cv::mean(luma(places.at(end)))[0]);
  }
  cv::Mat1b open = ~strokes.mask;
  if (hypothesis.polarity == Polarity::kDarkWalls) open &= luma > kShade * brightness;
  const Blobs pieces(local_min(open, 1), Blobs::Joining::kSides);
  for (int piece = 0; piece < pieces.size(); ++piece) {
    const Blob& blob = pieces[piece];
    const auto reaches = [&](cv::Rect place) {
      return std::any_of(pieces.runs(piece).begin(), pieces.runs(piece).end(), [&](const Run& run) {
        return !(cv::Rect(run.begin, run.y, run.end - run.begin, 1) & place).empty();
      });
    };
    if (blob.extent() < 3 * kAround || !clear_of_edge(blob.box, luma.size()) ||
        !reaches(places[0]) || !reaches(places[1]))
      continue;
    const float wall_width = std::max(0.2F * blob.stroke_width(), 2.F);
    const float pitch = blob.stroke_width() + wall_width + 2;
    std::vector<cv::Point> hull = pieces.hull(std::array{piece});
    for (cv::Point& corner : hull) {
      const cv::Point2f outward = cv::Point2f(corner) - blob.centre;
      corner += cv::Point(outward * ((1.5F * wall_width + 2) / std::max(cv::norm(outward), 1.0)));
    }
    const auto scale = static_cast<float>(hypothesis.shrink);
    return Candidate{.polarity = hypothesis.polarity,
                     .hull = in_frame(hull, scale),
                     .pitch = pitch * scale,
                     .wall_width = wall_width * scale,
                     .promise = kPromise,
                     .length = blob.length / pitch * 2,
                     .fence = {.hull = true, .dark = true}};
  }
  return std::nullopt;
}

}  // namespace

double Candidate::prominence() const {
  return promise * std::sqrt(promise) * std::pow(length * pitch, 0.4);
}

bool alike(const Candidate& a, const Candidate& b, double overlap) {
  constexpr float kPitchRatio = 1.35F;

  if (a.polarity != b.polarity || a.fence.hull != b.fence.hull ||
      std::max(a.pitch / b.pitch, b.pitch / a.pitch) > kPitchRatio)
    return false;
  std::vector<cv::Point2f> corners = a.hull;
  corners.insert(corners.end(), b.hull.begin(), b.hull.end());
  std::vector<cv::Point2f> either;
  cv::convexHull(corners, either);
  return std::min(cv::contourArea(a.hull), cv::contourArea(b.hull)) >
         overlap * cv::contourArea(either);
}

std::vector<Hypothesis> hypotheses(cv::Size frame) {
  const int side = std::max(frame.width, frame.height);
  int first = 1;
  while (side / first > kFirstSide) first *= 2;
  std::vector<int> shrinks = {first};
  if (first > 1) shrinks.push_back(first / 2);
  for (int shrink = 2 * first; side / shrink >= kCoarsestSide; shrink *= 2)
    shrinks.push_back(shrink);
  for (int shrink = first / 4; shrink > 0 && side / shrink <= kFinestSide; shrink /= 2) {
    shrinks.push_back(shrink);
  }
  std::vector<Hypothesis> all;
  for (const int shrink : shrinks) {
    if (std::min(frame.width, frame.height) / shrink < kMinFrameSide) continue;
    for (const Polarity polarity : {Polarity::kDarkWalls, Polarity::kLightWalls}) {
      all.push_back({polarity, shrink, shrink > first});
    }
  }
  return all;
}

Strokes find_strokes(const Image& frame, Hypothesis hypothesis) {
  Strokes strokes{.hypothesis = hypothesis, .luma = {}, .mask = {}};
  cv::Mat1b ink;
  shrink_luma(frame, hypothesis.shrink, strokes.luma);
  measure_ink(strokes.luma, hypothesis.polarity, kInkWindow, ink);
  strokes.mask = strokes_of(ink, hypothesis.bold);
  return strokes;
}

std::vector<Candidate> survey(const Strokes& strokes, const GivenEnds& given) {
  const Hypothesis hypothesis = strokes.hypothesis;
  const Blobs blobs(strokes.mask, Blobs::Joining::kCorners);
  std::vector<Candidate> candidates;
  std::vector<std::vector<int>> known;
  const auto offer = [&](const Group& group) {
    if (std::find(known.begin(), known.end(), group.members) != known.end()) return false;
    known.push_back(group.members);
    Candidate candidate = describe(blobs, group, hypothesis);
    if (candidate.promise > kLeastPromise) candidates.push_back(std::move(candidate));
    return true;
  };
  for (const int seed : seeds_of(blobs, strokes.mask.size())) {
    Group group = gather(blobs, {seed});
    for (int added = 0; offer(group) && added < kMostAdditions; ++added) {
      if (group.members.size() > kMostStrokes && promise_of(blobs, group) < kLikely) break;
      std::optional<Group> larger = with_best_neighbour(blobs, group);
      if (!larger || (added > 0 && promise_of(blobs, *larger) < 0.5F * promise_of(blobs, group)))
        break;
      group = std::move(*larger);
    }
  }
  if (given.start && given.goal) {
    for (Candidate& candidate : candidates) {
      const double within = std::min(cv::pointPolygonTest(candidate.hull, *given.start, true),
                                     cv::pointPolygonTest(candidate.hull, *given.goal, true));
      if (within < -3 * candidate.pitch) candidate.promise /= 2;
    }
    if (auto floor = floor_between(strokes, {*given.start, *given.goal}))
      candidates.push_back(std::move(*floor));
  }
  return candidates;
}

}  // namespace mazesolve
