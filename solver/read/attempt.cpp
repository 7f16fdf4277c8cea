#include "read/attempt.hpp"

#include <algorithm>
#include <cmath>

#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"
#include "read/doubt.hpp"
#include "read/ends.hpp"
#include "read/outline.hpp"

namespace mazesolve {
namespace {

/// All but its ends, its confidence and its doubt.
Reading reading_of(const Specimen& specimen, const SheetInk& ink, const Walls& walls, float flaw) {
  constexpr float kWallsEdge =
      0.45F;  // map pixels from a wall pixel's centre, where clearance ends
  Reading reading{.pose = specimen.pose,
                  .bounds = cv::Rect2f(cv::boundingRect(walls.hull)) - cv::Point2f(0.5F, 0.5F),
                  .picture = specimen.picture,
                  .polarity = specimen.sketch.polarity,
                  .fence = specimen.sketch.fence,
                  .ink_window = ink.window,
                  .wall_ink = ink.wall_ink,
                  .floor = walls.floor,
                  .start = {},
                  .goal = {}};
  reading.floor.set_margin(flaw * walls.floor.corridor_width() / 2 + kWallsEdge);
  return reading;
}

/// Ends that are joined by a mere sliver of the floor are gaps in something beside the maze.
bool are_beside_the_maze(const Blobs& pieces, const ShownEnds& ends) {
  constexpr double kSliver = 1.3;  // times smaller than another piece
  const int piece = pieces.at(ends.start.at);
  return piece == pieces.at(ends.goal.at) &&
         pieces[pieces.largest()].area > kSliver * pieces[piece].area;
}

/// Two openings may be the gaps on either side of a picture, or the ends of the paper's margin. An
/// outline that is full of gaps has taken in a picture, and marks of no special colours may be
/// parts of that.
bool may_be_accidents(const ShownEnds& ends, std::size_t openings) {
  constexpr float kVivid = 15;  // levels of V
  const auto both_are = [&](End::Kind kind) {
    return ends.start.kind == kind && ends.goal.kind == kind;
  };
  const bool green_to_red =
      both_are(End::Kind::kMark) && ends.start.tint[1] < -kVivid && ends.goal.tint[1] > kVivid;
  return both_are(End::Kind::kOpening) || (openings > 2 && !green_to_red);
}

/// Whether the way between the ends is short or straight.
bool bypass_the_maze(const Reading& reading, const ShownEnds& ends) {
  constexpr float kShortestRoute = 0.8F;  // of the maze's shorter side
  const Floor& floor = reading.floor;
  cv::LineIterator line(floor.walls, ends.start.at, ends.goal.at, 4);
  int clear = 0;
  for (; clear < line.count && **line == 0; ++line) ++clear;
  if (clear == line.count) return true;

  float steps_left = kShortestRoute * std::min(reading.bounds.width, reading.bounds.height);
  if (cv::norm(ends.start.at - ends.goal.at) > steps_left) return false;
  bool reached = false;
  spread(floor.open, ends.start.at, [&](std::span<const cv::Point> wave) {
    reached = std::ranges::find(wave, ends.goal.at) != wave.end();
    return !reached && --steps_left > 0;
  });
  return reached;
}

void add_shown_ends(Reading& reading, const Blobs& pieces, const Rim& rim,
                    const std::vector<Gap>& openings, const std::vector<Mark>& marks) {
  const std::optional<ShownEnds> shown =
      choose_ends(reading.picture, reading.floor, rim.shape, openings, marks);
  if (!shown || are_beside_the_maze(pieces, *shown)) return;
  if (may_be_accidents(*shown, openings.size()) && bypass_the_maze(reading, *shown)) return;
  // Where the dark round a drawing is taken for its wall, a gap in that dark is no opening.
  if (reading.fence.dark && !shown->start.is_marked() && !shown->goal.is_marked()) return;
  reading.start = shown->start;
  reading.goal = shown->goal;
  for (End* end : {&*reading.start, &*reading.goal}) {
    if (end->kind == End::Kind::kOpening) end->at = doorstep_of(reading.floor, end->at);
  }
}

}  // namespace

bool Attempt::conclusive() const {
  constexpr float kUnbroken = 0.98F;  // of the outline: such a maze only touches the frame's edge
  const bool cut = reading.doubt == Reason::kCropped && likeness.enclosed < kUnbroken;
  return solved() || is_unsafe() || reading.doubt == Reason::kHidden ||
         ((cut || reading.doubt == Reason::kBlurred) && reading.confidence > kClean);
}

float Attempt::merit() const {
  constexpr float kUnsolved = 0.8F;  // a route outweighs one trait that is halfway to rare
  if (misses_given_ends) return reading.confidence * kUnsolved * kUnsolved;
  return reading.confidence * (conclusive() ? 1 : kUnsolved);
}

bool Attempt::convincing() const {
  constexpr Ramp kNoAccident{300, 3000};  // cells that a way leads through
  return conclusive() && merit() > std::lerp(kClean, kTrusted, kNoAccident(likeness.cells));
}

Attempt attempt_reading(const Specimen& specimen, const SheetInk& ink, const Walls& walls,
                        float flaw) {
  Attempt result{
      .reading = reading_of(specimen, ink, walls, flaw), .likeness = {}, .hull = walls.hull};
  Reading& reading = result.reading;
  const Floor& floor = reading.floor;
  const Blobs pieces(floor.open, Blobs::Joining::kSides);
  const Rim rim = trace_rim(floor, specimen.picture.seen);
  const std::vector<Gap> openings = find_openings(floor, pieces, rim);
  result.likeness = measure_likeness(ink, walls, floor, pieces, rim);
  result.likeness.openings = static_cast<float>(openings.size());
  result.likeness.frame_share = specimen.sketch.frame_share;

  const GivenEnds& given = specimen.given;
  const bool vouched =
      given.start && given.goal && floor.place(*given.start) && floor.place(*given.goal);
  result.misses_given_ends = given.start && given.goal && !vouched;
  reading.confidence = result.likeness.confidence(vouched);
  // Ends that are both given on walls hint that wall and floor are swapped.
  if (vouched && floor.walls(*given.start) != 0 && floor.walls(*given.goal) != 0) {
    reading.confidence *= kClean;  // so that the other polarity is always read too
  }
  if (reading.confidence < kHopeless) return result;

  // With both ends given, those that it shows matter only to a reading that may be kept.
  if (!vouched || reading.confidence >= kMazeLike) {
    add_shown_ends(reading, pieces, rim, openings, ink.colour.marks);
  }
  const auto [start, goal] = reading.ends_under(given);
  result.has_ends = start && goal;
  result.has_route = start && goal && pieces.at(*start) == pieces.at(*goal);
  reading.doubt = doubt_about(reading, {result.likeness, rim, pieces, ink, vouched});
  return result;
}

}  // namespace mazesolve
