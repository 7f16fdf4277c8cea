#include "read/doubt.hpp"

#include <algorithm>
#include <iterator>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <set>
#include <vector>

#include "image/geometry.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

/// The gaps in the outline that are wide enough to be corridors.
std::vector<Gap> wide_gaps(const Floor& floor, const Rim& rim) {
  std::vector<Gap> wide;
  std::ranges::copy_if(rim.gaps, std::back_inserter(wide),
                       [&](const Gap& gap) { return gap.width >= floor.corridor_width() / 2; });
  return wide;
}

bool is_marked(const Reading& reading) {
  return reading.start && reading.start->is_marked() && reading.goal->is_marked();
}

/// A picture that is all maze, with the ends given, is meant as it is.
bool fills_the_picture(const Evidence& evidence) {
  constexpr float kNearlyAll = 0.9F;  // of the outline: is wall, and lies on the frame's edge
  return evidence.vouched && evidence.likeness.enclosed > kNearlyAll &&
         evidence.rim.edge_length > kNearlyAll * evidence.rim.length;
}

/// The frame's edge may run along a maze's outer wall and across its doors, but not through it. So
/// the gaps that lie on it must be as few and as narrow as doors.
bool is_cropped(const Reading& reading, const Evidence& evidence) {
  constexpr float kWidestDoor = 2.2F;        // pitches
  constexpr float kDoorInItsWall = 1.F / 3;  // of the outline on the edge; more is a corner cut off
  std::vector<Gap> gaps = wide_gaps(reading.floor, evidence.rim);
  std::erase_if(gaps, [](const Gap& gap) { return !gap.at_frame_edge; });
  if (gaps.empty() || fills_the_picture(evidence)) return false;
  float width = 0;
  for (const Gap& gap : gaps) width += gap.width / static_cast<float>(gaps.size());

  // Among many gaps there is no telling which are meant as ends, unless marks or the user say.
  const bool few = evidence.likeness.openings <= 2 &&
                   (gaps.size() <= 2 || is_marked(reading) || evidence.vouched);
  const bool cut_corner =
      gaps.size() == 1 && !evidence.vouched && width > kDoorInItsWall * evidence.rim.edge_length;
  return !few || cut_corner || width > kWidestDoor * reading.floor.pitch;
}

/// An intruder lies on the floor or cuts corridors short, as opposed to filling a bay in the
/// outline.
bool is_covered(const Floor& floor, const Evidence& evidence) {
  constexpr float kCoveredCells = 2;
  constexpr float kSurrounding = 0.35F;  // of the map outside the maze
  const cv::Mat1b& intruders = evidence.ink.intruders();
  if (intruders.empty() || evidence.pieces.size() == 0) return false;
  // What hides walls joins the floor round it into one large piece.
  cv::Mat1b main_floor(intruders.size(), uchar{0});
  evidence.pieces.paint(evidence.pieces.largest(), main_floor, 255);
  const auto covered = static_cast<float>(cv::countNonZero(intruders & main_floor));
  if (covered > kCoveredCells * floor.pitch * floor.pitch) return true;
  if (evidence.vouched) return false;  // then no gap is taken for an end
  const bool is_the_desk =
      share(cv::countNonZero(intruders), cv::countNonZero(~floor.inside)) > kSurrounding;
  const auto cut_short = [&](const Gap& gap) {
    return any_near(intruders, gap.at, floor.pitch / 2);
  };
  return !is_the_desk && std::ranges::count_if(wide_gaps(floor, evidence.rim), cut_short) > 1;
}

/// Square on and sharp, as no lens shows it.
bool is_bitmap(const Reading& reading, const Likeness& likeness) {
  constexpr float kWidestEdge = 1.4F;  // frame pixels
  const cv::Matx33d& view = reading.pose.homography;
  return view(0, 1) == 0 && view(1, 0) == 0 &&
         likeness.texture.edge_width * reading.scale_in(reading.pose) < kWidestEdge;
}

bool is_too_small(const Reading& reading) {
  constexpr float kLeastPitch = 6;  // frame pixels, through a lens
  return reading.floor.pitch * reading.scale_in(reading.pose) < kLeastPitch;
}

/// The walls' edges are so wide that short walls and narrow gaps melt away.
bool is_blurred(const Reading& reading, const Likeness& likeness) {
  constexpr float kWidestEdge = 0.27F;  // pitches
  constexpr float kInFocus = 4.5F;      // frame pixels
  constexpr float kSampled = 2.6F;      // map pixels: the map itself blurs this much
  return likeness.texture.edge_width >
         std::max({kWidestEdge * reading.floor.pitch, kInFocus / reading.scale_in(reading.pose),
                   kSampled});
}

/// Whether two ways out of the cell that `end` is in meet again, as they would if one were walled.
bool lies_on_a_loop(const End& end, const Floor& floor) {
  const int to_corners = cvCeil(floor.pitch / std::numbers::sqrt2);
  cv::Mat1b beyond = floor.open.clone();
  cv::circle(beyond, end.centre, to_corners, 0, cv::FILLED);
  const cv::Rect near = around(end.centre, cvCeil(floor.pitch), beyond.size());
  const Blobs here(floor.open(near), Blobs::Joining::kSides);
  const Blobs exits(beyond(near), Blobs::Joining::kSides);
  const Blobs pieces(beyond, Blobs::Joining::kSides);
  std::set<int> reached;
  for (int exit = 0; exit < exits.size(); ++exit) {
    const cv::Point pixel(exits.runs(exit)[0].begin, exits.runs(exit)[0].y);
    if (here.at(pixel) != here.at(end.at - near.tl())) continue;
    if (!reached.insert(pieces.at(pixel + near.tl())).second) return true;
  }
  return false;
}

bool has_hardly_a_loop(const Blobs& pieces) {
  constexpr int kOneAtEachEnd = 2;
  return pieces.size() > 0 && pieces[pieces.largest()].holes <= kOneAtEachEnd;
}

/// The blurred edge of a mark that fills its cell hides a hairline along it. An inner wall that is
/// lost so leaves a loop, and an outer one leaves the mark in a notch of the outline.
bool may_hide_a_wall(const std::optional<End>& end, const Reading& reading) {
  constexpr float kHairline = 0.12F;  // pitches
  constexpr float kFillsCell = 0.5F;  // pitches of radius: more than any disc that fits
  const Floor& floor = reading.floor;
  if (!end || floor.wall_width >= kHairline * floor.pitch ||
      end->radius <= kFillsCell * floor.pitch)
    return false;
  return end->kind == End::Kind::kMark ? lies_on_a_loop(*end, floor)
                                       : reading.bounds.contains(end->centre);
}

/// Its ends are neither given, nor two marks, nor its only two openings. In a poor reading they may
/// as well be its flaws.
bool has_inferred_ends(const Reading& reading, const Evidence& evidence) {
  return reading.start && !evidence.vouched && !is_marked(reading) &&
         evidence.likeness.openings != 2;
}

}  // namespace

Reason doubt_about(const Reading& reading, const Evidence& evidence) {
  const Floor& floor = reading.floor;
  if (is_cropped(reading, evidence)) return Reason::kCropped;
  if (is_covered(floor, evidence)) return Reason::kHidden;
  const bool bitmap = is_bitmap(reading, evidence.likeness);
  if (!bitmap) {
    if (is_too_small(reading)) return Reason::kTooSmall;
    if (is_blurred(reading, evidence.likeness)) return Reason::kBlurred;
  }
  // A bitmap shows such a hairline as a rule, so there only a maze's sole loops are suspect.
  if ((!bitmap || has_hardly_a_loop(evidence.pieces)) &&
      (may_hide_a_wall(reading.start, reading) || may_hide_a_wall(reading.goal, reading))) {
    return Reason::kFaint;
  }
  return reading.confidence < (has_inferred_ends(reading, evidence) ? kClean : kTrusted)
             ? Reason::kFaint
             : Reason::kNone;
}

}  // namespace mazesolve
