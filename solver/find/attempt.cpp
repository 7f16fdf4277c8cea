#include "find/attempt.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "find/blobs.hpp"
#include "find/ends.hpp"
#include "find/morphology.hpp"
#include "find/outline.hpp"
#include "find/statistics.hpp"

namespace mazesolve {
namespace {

/// The frame's edge may run along a maze's outer wall and across its doors, but not through it.
bool is_cropped(const Reading& reading, const Rim& rim, const Likeness& likeness, bool vouched) {
  const Floor& floor = reading.floor;
  constexpr float kWidestDoor = 2.2F;  // pitches
  constexpr float kWholeRim = 0.9F;
  // A picture that is all maze, with the ends given, is meant as it is.
  if (vouched && likeness.enclosed > kWholeRim && rim.edge_length > kWholeRim * rim.length) {
    return false;
  }
  float gaps = 0;
  float width = 0;
  for (const Gap& gap : rim.gaps) {
    if (!gap.at_frame_edge || gap.width < floor.corridor_width() / 2) continue;
    gaps += 1;
    width += gap.width;
  }
  // Among many gaps there is no telling which are meant as ends, unless marks or the user say.
  const bool marked = reading.start && reading.start->radius > 0 && reading.goal->radius > 0;
  if (gaps > 2 && !marked && !vouched) return true;
  const bool cut_corner = gaps == 1 && !vouched && 3 * width > rim.edge_length;
  return gaps > 0 &&
         (likeness.openings > 2 || cut_corner || width > kWidestDoor * floor.pitch * gaps);
}

/// An intruder lies on the floor or cuts corridors short, as opposed to filling a bay in the
/// outline.
bool is_covered(const Floor& floor, const Blobs& pieces, const Rim& rim, const cv::Mat1b& intruders,
                bool vouched) {
  constexpr float kCoveredCells = 2;
  constexpr float kSurrounding = 0.35F;  // of the map outside the maze
  if (intruders.empty() || pieces.size() == 0) return false;
  // What hides walls joins the floor round it into one large piece.
  const auto largest = std::max_element(
      pieces.begin(), pieces.end(), [](const Blob& a, const Blob& b) { return a.area < b.area; });
  cv::Mat1b main_floor(intruders.size(), uchar{0});
  pieces.paint(static_cast<int>(largest - pieces.begin()), main_floor, 255);
  const auto covered = static_cast<float>(cv::countNonZero(intruders & main_floor));
  if (covered > kCoveredCells * floor.pitch * floor.pitch) return true;
  if (vouched) return false;  // then no gap is taken for an end
  // What lies all round the maze is the desk.
  if (share(cv::countNonZero(intruders), cv::countNonZero(~floor.inside)) > kSurrounding)
    return false;
  return std::count_if(rim.gaps.begin(), rim.gaps.end(), [&](const Gap& gap) {
           return gap.width > floor.corridor_width() / 2 &&
                  any_near(intruders, gap.at, floor.pitch / 2);
         }) > 1;
}

/// Frame pixels for each map pixel.
float frame_scale(const Reading& reading) {
  return reading.pose.scale_at((reading.bounds.tl() + reading.bounds.br()) / 2);
}

/// A lens cannot show corridors as narrow as a bitmap can, which is square on and sharp.
bool is_too_small(const Reading& reading, const Likeness& likeness) {
  constexpr float kLeastPitch = 6;     // frame pixels
  constexpr float kBitmapEdge = 1.4F;  // frame pixels
  const float scale = frame_scale(reading);
  const cv::Matx33d& view = reading.pose.homography;
  const bool bitmap =
      view(0, 1) == 0 && view(1, 0) == 0 && likeness.edge_width * scale < kBitmapEdge;
  return reading.floor.pitch * scale < kLeastPitch && !bitmap;
}

/// The walls' edges are so wide that short walls and narrow gaps melt away.
bool is_blurred(const Reading& reading, const Likeness& likeness) {
  constexpr float kWidestEdge = 0.27F;  // pitches
  constexpr float kInFocus = 4.5F;      // frame pixels
  constexpr float kSampled = 2.6F;      // map pixels: the map itself blurs this much
  return likeness.edge_width >
         std::max({kWidestEdge * reading.floor.pitch, kInFocus / frame_scale(reading), kSampled});
}

Reason doubt_about(const Attempt& attempt, const Blobs& pieces, const Rim& rim, const SheetInk& ink,
                   bool vouched) {
  const Reading& reading = attempt.reading;
  if (is_cropped(reading, rim, attempt.likeness, vouched)) return Reason::kCropped;
  if (is_covered(reading.floor, pieces, rim, ink.intruders, vouched)) return Reason::kHidden;
  if (is_too_small(reading, attempt.likeness)) return Reason::kTooSmall;
  if (is_blurred(reading, attempt.likeness)) return Reason::kBlurred;
  return reading.confidence < kTrusted ? Reason::kFaint : Reason::kNone;
}

/// Ends that are joined by a mere sliver of the floor are gaps in something beside the maze.
bool are_beside_the_maze(const Blobs& pieces, const End& start, const End& goal) {
  constexpr double kSliver = 1.3;  // times smaller than another piece
  const int piece = pieces.at(start.at);
  return piece == pieces.at(goal.at) &&
         std::any_of(pieces.begin(), pieces.end(),
                     [&](const Blob& other) { return other.area > kSliver * pieces[piece].area; });
}

}  // namespace

bool Attempt::conclusive() const {
  constexpr float kUnbroken = 0.98F;  // of the outline: such a maze only touches the frame's edge
  const bool cut = reading.doubt == Reason::kCropped && likeness.enclosed < kUnbroken;
  return solved() || reading.doubt == Reason::kHidden ||
         ((cut || reading.doubt == Reason::kBlurred) && reading.confidence > kClean);
}

float Attempt::merit() const {
  constexpr float kUnsolved = 0.8F;
  if (misses_given_ends) return reading.confidence * kUnsolved * kUnsolved;
  return reading.confidence * (conclusive() ? 1 : kUnsolved);
}

bool Attempt::convincing() const {
  // A way through thousands of cells is no accident.
  return conclusive() && merit() > std::lerp(kClean, kTrusted, ramp(likeness.cells, 300, 3000));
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

             .wall_ink = ink.wall_ink,
             .floor = walls.floor,
             .start = {},
             .goal = {}};
  Floor& floor = reading.floor;
  // Clearance runs to a wall pixel's centre, nearly half a pixel beyond its edge.
  floor.set_margin(flaw * floor.corridor_width() / 2 + 0.45F);
  const Blobs pieces(floor.open, Blobs::Joining::kSides);
  const Rim rim = trace_rim(floor, specimen.picture.seen);
  const std::vector<Gap> openings = find_openings(floor, pieces, rim);
  result.likeness = measure_likeness(ink, walls, floor, pieces, rim);
  result.likeness.openings = static_cast<float>(openings.size());
  result.likeness.frame_share = specimen.sketch.frame_share;

  const GivenEnds& given = specimen.given;
  std::optional<cv::Point> start = given.start ? floor.place(*given.start) : std::nullopt;
  std::optional<cv::Point> goal = given.goal ? floor.place(*given.goal) : std::nullopt;
  const bool vouched = start && goal;
  result.misses_given_ends = given.start && given.goal && !vouched;
  reading.confidence = result.likeness.confidence(vouched);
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
  reading.doubt = doubt_about(result, pieces, rim, ink, vouched);
  return result;
}

}  // namespace mazesolve
