#include "find/attempt.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>  //DBG
#include <opencv2/imgproc.hpp>

#include "find/blobs.hpp"
#include "find/ends.hpp"
#include "find/morphology.hpp"
#include "find/outline.hpp"
#include "find/statistics.hpp"

namespace mazesolve {
namespace {

/// The frame's edge may run along a maze's outer wall and across its doors, but not through it.
bool is_cropped(const Floor& floor, const Rim& rim, const Likeness& likeness, bool vouched) {
  constexpr float kWidestDoor = 2.2F;  // pitches
  constexpr float kWholeRim = 0.9F;
  // A picture that is all maze, with the ends given, is meant as it is.
  if (vouched && likeness.enclosed > kWholeRim && rim.edge_length > kWholeRim * rim.length)
    return false;
  float gaps = 0;
  float width = 0;
  for (const Gap& gap : rim.gaps) {
    if (!gap.at_frame_edge || gap.width < floor.corridor_width() / 2) continue;
    gaps += 1;
    width += gap.width;
  }
  const bool cut_corner = gaps == 1 && 3 * width > rim.edge_length;
  return gaps > 0 &&
         (likeness.openings > 2 || cut_corner || width > kWidestDoor * floor.pitch * gaps);
}

/// Something of another colour, such as a hand, lies where walls should be or cuts corridors short.
bool is_covered(const Floor& floor, const Rim& rim, const cv::Mat1b& foreign, bool vouched) {
  constexpr float kCoveredCells = 2;
  constexpr float kBare = 0.4F;     // of the usual share of wall: what lies there hides the walls
  constexpr float kSideBySide = 5;  // pitches
  if (foreign.empty()) return false;
  const cv::Mat1b within = foreign & floor.inside;
  const auto area = static_cast<float>(cv::countNonZero(within));
  if (area > kCoveredCells * floor.pitch * floor.pitch &&
      share(cv::countNonZero(within & floor.walls), area) <
          kBare * floor.wall_width / floor.pitch) {
    return true;
  }
  if (vouched) return false;  // then gaps are not taken for ends
  std::vector<cv::Point> cut;
  for (const Gap& gap : rim.gaps) {
    if (share_near(foreign, gap.at, floor.pitch / 2) > 0.15F) cut.push_back(gap.at);
  }
  return cut.size() > 2 ||
         (cut.size() == 2 && cv::norm(cut[0] - cut[1]) < kSideBySide * floor.pitch);
}

/// The likeliest cause of a low confidence.
Reason weakness(const Attempt& attempt) {
  constexpr float kSmallPitch = 6;  // frame pixels
  constexpr float kSmeared = 0.4F;  // pitches of wall width
  const Reading& reading = attempt.reading;
  const cv::Point2f middle = (reading.bounds.tl() + reading.bounds.br()) / 2;
  if (reading.floor.pitch * reading.pose.scale_at(middle) < kSmallPitch) return Reason::kTooSmall;
  return attempt.likeness.thickness > kSmeared ? Reason::kBlurred : Reason::kFaint;
}

/// Ends that are joined by a mere sliver of the floor are gaps in something beside the maze.
bool are_beside_the_maze(const Blobs& pieces, const End& start, const End& goal) {
  constexpr int kSliver = 2;  // times smaller than another piece
  const int piece = pieces.at(start.at);
  return piece == pieces.at(goal.at) &&
         std::any_of(pieces.begin(), pieces.end(),
                     [&](const Blob& other) { return other.area > kSliver * pieces[piece].area; });
}

}  // namespace

float Attempt::merit() const {
  constexpr float kUnsolved = 0.8F;
  if (misses_given_ends) return reading.confidence * kUnsolved * kUnsolved;
  return reading.confidence * (solved() ? 1 : kUnsolved);
}

bool Attempt::convincing() const {
  // A way through thousands of cells is no accident.
  return solved() && merit() > std::lerp(kClean, kTrusted, ramp(likeness.cells, 300, 3000));
}

Attempt attempt_reading(const Specimen& specimen, const SheetInk& ink, const Walls& walls,
                        float flaw) {
  constexpr float kOnWalls = 0.85F;  // ends given on walls hint that wall and floor are swapped
  Attempt result;
  result.hull = walls.hull;
  Reading& reading = result.reading;
  reading = {.pose = specimen.pose,
             .bounds = cv::Rect2f(cv::boundingRect(walls.hull)) - cv::Point2f(0.5F, 0.5F),
             .picture = specimen.picture,
             .polarity = specimen.sketch.polarity,
             .fence = specimen.sketch.fence,
             .ink_window = ink.window,
             .ink = ink.ink,
             .wall_level = walls.level,
             .wall_ink = ink.wall_ink,
             .floor = walls.floor,
             .start = {},
             .goal = {}};
  Floor& floor = reading.floor;
  // Clearance runs to a wall pixel's centre, nearly half a pixel beyond its edge.
  floor.margin = flaw * floor.corridor_width() / 2 + 0.45F;
  floor.measure();
  const Blobs pieces(floor.open, Blobs::Joining::kSides);
  const Rim rim = trace_rim(floor, specimen.picture.seen);
  const std::vector<Gap> openings = find_openings(floor, pieces, rim);
  result.likeness =
      measure_likeness(ink, walls, floor, pieces, rim, static_cast<int>(openings.size()));

  const GivenEnds& given = specimen.given;
  std::optional<cv::Point> start = given.start ? floor.place(*given.start) : std::nullopt;
  std::optional<cv::Point> goal = given.goal ? floor.place(*given.goal) : std::nullopt;
  const bool vouched = start && goal;
  result.misses_given_ends = given.start && given.goal && !vouched;
  reading.confidence = result.likeness.confidence(vouched, specimen.sketch.frame_share);
  if (vouched && floor.walls(*given.start) != 0 && floor.walls(*given.goal) != 0)
    reading.confidence *= kOnWalls;
  if (reading.confidence < kHopeless) return result;

  const std::optional<ShownEnds> shown =
      choose_ends(specimen.picture, floor, openings, ink.colour.marks);
  // Where the dark round a drawing is taken for its wall, a gap in that dark is no opening.
  const bool marked = shown && (shown->start.radius > 0 || shown->goal.radius > 0);
  if (shown && (marked || !reading.fence.dark) &&
      !are_beside_the_maze(pieces, shown->start, shown->goal)) {
    reading.start = shown->start;
    reading.goal = shown->goal;
    if (!given.start) start = shown->start.at;
    if (!given.goal) goal = shown->goal.at;
  }
  result.has_ends = start && goal;
  result.has_route = start && goal && pieces.at(*start) == pieces.at(*goal);
  if (is_cropped(floor, rim, result.likeness, vouched)) {
    reading.doubt = Reason::kCropped;
  } else if (is_covered(floor, rim, ink.colour.foreign, vouched)) {
    reading.doubt = Reason::kHidden;
  } else if (reading.confidence < kTrusted) {
    reading.doubt = weakness(result);
  }
  return result;
}

}  // namespace mazesolve
