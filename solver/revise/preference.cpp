#include "revise/preference.hpp"

#include <opencv2/core.hpp>

#include "mask/morphology.hpp"
#include "mask/statistics.hpp"
#include "read/outline.hpp"

namespace mazesolve {
namespace {

/// Of two outlines, one that encloses less than this share of the other lacks a part of the maze.
constexpr float kLeastCoverage = 0.85F;
constexpr float kMoreConfident = 0.05F;  // by which two readings of one view do not differ
constexpr float kManyWalls = 3;          // pitches
constexpr float kSomeWall = 1.2F;        // pitches: more than two readings of one view differ by

/// The area of a `later` outline over that of the `present` one, whose sheet is at `pose`.
float coverage_of(const Reading& later, const Reading& present, const Pose& pose) {
  const float scale = later.scale_in(later.pose) / present.scale_in(pose);
  return scale * scale * later.bounds.area() / present.bounds.area();
}

/// In square pitches.
float unseen_area(const Reading& reading) {
  if (reading.unseen.empty()) return 0;
  return share(cv::countNonZero(reading.unseen), reading.floor.pitch * reading.floor.pitch);
}

/// A reading's walls, where the sheet now is.
struct Walls {
  /// What is far thicker than a wall, such as a thumb that was taken for one, is left out.
  Walls(const Reading& reading, const cv::Mat1b& all, const Pose& where)
      : floor(reading.floor), pose(where) {
    const int thick = cvCeil(floor.wall_width + floor.pitch / 8);
    lines = all & ~local_max(local_min(all, thick), 2 * thick);
    if (!reading.unseen.empty()) lines.setTo(0, reading.unseen);
  }

  const Floor& floor;
  const Pose& pose;
  cv::Mat1b lines;
};

/// The length of `walls`, in pitches, that `others` have nothing near.
float length_beyond(const Walls& walls, const Walls& others) {
  constexpr int kStep = 3;  // pixels; the rows are staggered, so that no thin line is missed
  const cv::Mat1b near = local_max(others.lines, cvCeil(others.floor.corridor_width() / 4));
  int count = 0;
  for (int y = 0; y < walls.lines.rows; ++y) {
    for (int x = y % kStep; x < walls.lines.cols; x += kStep) {
      if (walls.lines(y, x) == 0) continue;
      const cv::Point there = others.pose.to_map(walls.pose.to_frame(cv::Point(x, y)));
      count += cv::Rect({}, near.size()).contains(there) && near(there) != 0 ? 0 : kStep;
    }
  }
  return share(count, walls.floor.wall_width * walls.floor.pitch);
}

/// Loops that a plain reading does not have came of a wall that was missed, however short.
bool closes_its_loops(const Reading& later, const Reading& present) {
  const auto loops = [](const Floor& floor) {
    return count_loops(floor.walls, floor.inside, floor.pitch);
  };
  return later.is_plain() && loops(present.floor) > 0 && loops(later.floor) == 0;
}

/// Whether the `present` ends are openings that a `later` reading has too, if not as its ends.
bool keeps_openings(const Reading& later, const Reading& present, const Pose& pose) {
  const Floor& floor = later.floor;
  const cv::Mat1b gaps = floor.open & ~local_min(floor.inside, 1);
  const auto is_kept = [&](const std::optional<End>& end) {
    return end && end->kind == End::Kind::kOpening &&
           any_near(gaps, later.pose.to_map(pose.to_frame(end->at)), floor.pitch / 2);
  };
  return is_kept(present.start) && is_kept(present.goal);
}

/// These come of how the sheet is held, and so do not pass by luck.
bool is_of_the_view(Reason doubt) {
  return doubt == Reason::kCropped || doubt == Reason::kTooSmall || doubt == Reason::kBlurred;
}

Preference later_if(bool better) {
  return better ? Preference::kLater : Preference::kPresent;
}

Preference prefer_to_doubtful(const Reading& present, const Pose& pose, const Reading& later,
                              Grade offered) {
  const bool clearer =
      (later.unseen.empty() && later.confidence > present.confidence + kMoreConfident) ||
      coverage_of(later, present, pose) > 1 / kLeastCoverage ||
      unseen_area(later) < unseen_area(present) / 2 || has_come_closer(present, pose);
  const auto [was, is] = std::pair(present.doubt.reason, later.doubt.reason);
  if (offered == Grade::kDoubtful)
    return later_if(clearer || (is != was && (is_of_the_view(is) || is_of_the_view(was))));
  return clearer || is_of_the_view(was) ? Preference::kLater : Preference::kLaterIfBorneOut;
}

}  // namespace

Grade grade_of(const Reading& reading, const GivenEnds& given) {
  if (reading.doubt) return Grade::kDoubtful;
  const auto [start, goal] = reading.ends_under(given);
  if (!start || !goal) return reading.unseen.empty() ? Grade::kNoEnds : Grade::kDoubtful;
  return reading.floor.joins(*start, *goal) ? Grade::kSolvable : Grade::kBlocked;
}

bool has_come_closer(const Reading& reading, const Pose& pose) {
  constexpr float kAmplePitch = 12;    // frame pixels
  constexpr float kMuchCloser = 1.4F;  // times its size in the frame
  const float read_at = reading.scale_in(reading.pose);
  return read_at * reading.floor.pitch < kAmplePitch &&
         reading.scale_in(pose) > kMuchCloser * read_at;
}

Preference prefer(const SheetMap& map, const Pose& pose, const Reading& later,
                  const GivenEnds& given, bool corroborated) {
  const Reading& present = map.reading();
  const Grade had = grade_of(present, given);
  const Grade offered = grade_of(later, moved(given, [&](cv::Point2f point) {
                                   return later.pose.to_map(pose.to_frame(point));
                                 }));
  if (had == Grade::kDoubtful) return prefer_to_doubtful(present, pose, later, offered);

  const float gain = later.confidence - present.confidence;
  const float coverage = coverage_of(later, present, pose);
  if (unseen_area(later) > unseen_area(present) || gain < -kMoreConfident)
    return Preference::kPresent;
  if (coverage < kLeastCoverage)
    return later_if(!later.doubt && gain > kMoreConfident && had < Grade::kSolvable);

  // A cover takes walls away, so of two views the one with more has less lying on it.
  const Watch* watch = map.watch();
  const cv::Mat1b known =
      watch != nullptr ? either(watch->walls(), watch->strokes()) : present.floor.walls;
  const Walls after(later, later.floor.walls, later.pose);
  const float gained = length_beyond(after, {present, known, pose});
  const float lost = length_beyond({present, present.floor.walls, pose}, after);
  const bool uncovered = gained > kSomeWall && gained > lost && offered != Grade::kBlocked;
  const bool larger = coverage > 1 / kLeastCoverage;
  const bool same_ends = (given.start && given.goal) || has_same_ends(later, present, pose);
  const bool sharper = has_come_closer(present, pose) || (watch != nullptr && watch->is_sharper());
  if (sharper && offered >= had && (same_ends || !corroborated)) return Preference::kLater;

  if (watch != nullptr && watch->lacks_mark() && !same_ends && later.is_plain() &&
      offered == Grade::kSolvable)
    return Preference::kLater;

  if (had == Grade::kSolvable && present.unseen.empty()) {
    const bool laden = watch != nullptr && (watch->has_obstacles() || watch->is_covered());
    if (same_ends && offered == had && !uncovered && !larger)
      return !laden && closes_its_loops(later, present) ? Preference::kLater : Preference::kAgreed;
    // A line that is being drawn in from an opening makes it look less like one.
    if (offered == Grade::kNoEnds && !larger && keeps_openings(later, present, pose))
      return Preference::kPresent;
    // A reading may take what lies on the sheet for a mark, a wall or nothing. One that was made
    // without it gives way only to many more walls. Damaged video adds some too, as it takes
    // others.
    if (corroborated || laden) {
      return later_if(uncovered && gained > kManyWalls && later.is_plain() &&
                      (gained > 2 * lost || closes_its_loops(later, present)));
    }
  }
  if (larger) return later_if(!later.doubt || uncovered);
  if (later.doubt || (lost > kSomeWall && !uncovered && had == Grade::kSolvable))
    return Preference::kPresent;
  if (uncovered || unseen_area(later) < unseen_area(present) / 2 ||
      (watch != nullptr && watch->is_reshaped() && !same_ends)) {
    return Preference::kLater;
  }
  return offered > had ? Preference::kLaterIfBorneOut : Preference::kPresent;
}

}  // namespace mazesolve
