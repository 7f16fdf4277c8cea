#include "find/finder.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <opencv2/imgproc.hpp>

#include "find/morphology.hpp"
#include "find/reader.hpp"
#include "find/rectify.hpp"
#include "find/survey.hpp"
#include "image/sample.hpp"

namespace mazesolve {
namespace {

constexpr float kLeastConfidence = 0.45F;
constexpr float kMapPitch = 13;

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

std::optional<Attempt> read_candidate(const Image& frame, const Candidate& candidate, float pitch,
                                      const GivenEnds& given, double& work) {
  const MapLayout layout = lay_out_map(frame, candidate, pitch);
  SheetPicture picture;
  sample_luma(frame, layout.pose, {{}, layout.size}, picture.luma);
  sample_chroma(frame, layout.pose, {{}, layout.size}, kChromaStep, picture.chroma);
  picture.seen = seen_part(frame, layout);
  Sketch sketch{candidate.polarity, {}, candidate.pitch * layout.scale, candidate.wall_width * layout.scale};
  for (const cv::Point2f corner : candidate.hull) sketch.hull.emplace_back(layout.pose.to_map(corner));
  GivenEnds on_map;
  if (given.start) on_map.start = layout.pose.to_map(*given.start);
  if (given.goal) on_map.goal = layout.pose.to_map(*given.goal);
  if (getenv("DBG")) { auto b = cv::boundingRect(candidate.hull); fprintf(stderr, "    read %d,%d %dx%d promise %.2f pitch %.1f w %.1f map %dx%d\n", b.x, b.y, b.width, b.height, candidate.promise, candidate.pitch, candidate.wall_width, layout.size.width, layout.size.height); } //DBG
  std::optional<Attempt> attempt = read_sheet(picture, sketch, on_map, work);
  if (attempt) attempt->reading.pose = layout.pose;
  return attempt;
}

Candidate as_candidate(const Attempt& attempt) {
  const Reading& reading = attempt.reading;
  Candidate candidate;
  candidate.polarity = reading.polarity;
  for (const cv::Point corner : attempt.hull) candidate.hull.push_back(reading.pose.to_frame(corner));
  const auto scale = static_cast<float>(std::sqrt(cv::contourArea(candidate.hull) / cv::contourArea(attempt.hull)));
  candidate.pitch = reading.floor.pitch * scale;
  candidate.wall_width = reading.floor.wall_width * scale;
  return candidate;
}

double overlap(const Candidate& a, const Candidate& b) {
  std::vector<cv::Point2f> common;
  const double both = cv::intersectConvexConvex(a.hull, b.hull, common);
  return both / (cv::contourArea(a.hull) + cv::contourArea(b.hull) - both);
}

bool alike(const Candidate& a, const Candidate& b) {
  return a.polarity == b.polarity && std::max(a.pitch / b.pitch, b.pitch / a.pitch) < 1.35F && overlap(a, b) > 0.94;
}

/// Reads a candidate, and again for as long as the reading shows that the map was ill chosen.
std::optional<Attempt> look_closely(const Image& frame, Candidate candidate, const GivenEnds& given, double& work) {
  std::optional<Attempt> attempt;
  float pitch = kMapPitch;
  for (int look = 0; look < 3; ++look) {
    attempt = read_candidate(frame, candidate, pitch, given, work);
    if (!attempt || cv::contourArea(attempt->hull) < 16) return std::nullopt;
    if (attempt->reading.confidence < 0.1F) break;
    Candidate seen = as_candidate(*attempt);
    const Floor& floor = attempt->reading.floor;
    const bool coarse = alike(seen, candidate) && seen.pitch > 1.3F * floor.pitch && pitch == kMapPitch &&
                        (floor.wall_width < 1.4F || !attempt->has_route);
    if (alike(seen, candidate) && !coarse) break;
    if (coarse) pitch = 2 * std::max(floor.pitch, kMapPitch);
    candidate = std::move(seen);
  }
  // A drawing that runs off its map is part of something larger.
  const cv::Rect box = cv::boundingRect(attempt->hull);
  if (grown(box, 1, attempt->reading.ink.size()).size() != box.size() + cv::Size(2, 2)) return std::nullopt;
  return attempt;
}

Reading say(const Attempt& a) { const Likeness& l = a.likeness; if (getenv("FEAT")) fprintf(stderr, "F enc %.2f con %.2f coh %.2f div %.2f evn %.2f reg %.2f crisp %.1f cells %.0f thick %.2f lit %.2f lv %.2f c %.2f\n", l.enclosed, l.connected, l.coherent, l.divided, l.even, l.regular, l.crisp, l.length, l.thickness, l.litter, a.level, a.reading.confidence); return a.reading; }
double standing(const Attempt& attempt) {
  return attempt.merit() * std::pow(cv::contourArea(as_candidate(attempt).hull), 0.25);
}

void keep_better(std::optional<Attempt>& best, std::optional<Attempt> next) {
  if (next && next->reading.confidence >= kLeastConfidence && (!best || standing(*next) > 1.05 * standing(*best))) {
    best = std::move(next);
  }
}

}  // namespace

std::optional<Reading> find_maze(const Image& frame, const GivenEnds& given) {
  std::optional<Attempt> best;
  std::vector<Candidate> tried;
  double work = 0;
  for (const Hypothesis hypothesis : hypotheses({frame.width, frame.height})) {
    if (getenv("DBG")) fprintf(stderr, "  hypothesis %d /%d\n", (int)hypothesis.polarity, hypothesis.shrink); //DBG
    int reads = 0;
    for (const Candidate& candidate : survey(frame, hypothesis).candidates) {
      if (candidate.promise < 0.08F || reads == 3) continue;
      if (std::any_of(tried.begin(), tried.end(), [&](const Candidate& other) { return alike(candidate, other); })) continue;
      tried.push_back(candidate);
      ++reads;
      keep_better(best, look_closely(frame, candidate, given, work));
      if (best && best->convincing()) return say(*best);
    }
  }
  if (!best) return std::nullopt;
  return say(*best);
}

std::optional<Reading> Finder::search(const Image& frame, const GivenEnds& given) {
  constexpr double kWorkPerFrame = 400e3;
  credit_ = std::min(credit_ + kWorkPerFrame, 8 * kWorkPerFrame);
  const std::vector<Hypothesis> all = hypotheses({frame.width, frame.height});
  if (credit_ < 0 || all.empty()) return std::nullopt;
  const unsigned turn = turn_++;
  const Hypothesis hypothesis = all[turn % 2 == 0 ? 0 : (turn / 2) % (all.size() - 1) + 1];
  const Survey found = survey(frame, hypothesis);
  double work = static_cast<double>(found.strokes.total());
  std::optional<Attempt> best;
  if (!found.candidates.empty() && found.candidates[0].promise > 0.3F) {
    keep_better(best, look_closely(frame, found.candidates[0], given, work));
  }
  credit_ -= work;
  if (!best) return std::nullopt;
  return best->reading;
}

void Finder::hurry() {
  credit_ = 3e6;
  turn_ = 0;
}

std::optional<Reading> read_again(const Reading& earlier, const SheetPicture& picture, const GivenEnds& given) {
  std::vector<cv::Point> outline;
  cv::findNonZero(earlier.floor.walls & earlier.floor.inside, outline);
  if (outline.empty()) return std::nullopt;
  Sketch sketch{earlier.polarity, {}, earlier.floor.pitch, earlier.floor.wall_width};
  cv::convexHull(outline, sketch.hull);
  double work = 0;
  std::optional<Attempt> attempt = read_sheet(picture, sketch, given, work);
  if (!attempt || attempt->reading.confidence < kLeastConfidence) return std::nullopt;
  attempt->reading.pose = earlier.pose;
  return attempt->reading;
}

}  // namespace mazesolve
