#include "find/doubt.hpp"

#include <algorithm>
#include <iterator>
#include <opencv2/core.hpp>
#include <vector>

#include "find/morphology.hpp"
#include "find/statistics.hpp"

namespace mazesolve {
namespace {

/// The gaps in the outline that are wide enough to be corridors.
std::vector<Gap> wide_gaps(const Floor& floor, const Rim& rim) {
  std::vector<Gap> wide;
  std::ranges::copy_if(rim.gaps, std::back_inserter(wide),
                       [&](const Gap& gap) { return gap.width >= floor.corridor_width() / 2; });
  return wide;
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
  const bool marked = reading.start && reading.start->is_marked() && reading.goal->is_marked();
  const bool few =
      evidence.likeness.openings <= 2 && (gaps.size() <= 2 || marked || evidence.vouched);
  const bool cut_corner =
      gaps.size() == 1 && !evidence.vouched && width > kDoorInItsWall * evidence.rim.edge_length;
  return !few || cut_corner || width > kWidestDoor * reading.floor.pitch;
}

/// An intruder lies on the floor or cuts corridors short, as opposed to filling a bay in the
/// outline.
bool is_covered(const Floor& floor, const Evidence& evidence) {
  constexpr float kCoveredCells = 2;
  constexpr float kSurrounding = 0.35F;  // of the map outside the maze
  const cv::Mat1b& intruders = evidence.intruders;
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

/// A lens cannot show corridors as narrow as a bitmap can, which is square on and sharp.
bool is_too_small(const Reading& reading, const Likeness& likeness) {
  constexpr float kLeastPitch = 6;     // frame pixels
  constexpr float kBitmapEdge = 1.4F;  // frame pixels
  const float scale = reading.scale_in(reading.pose);
  const cv::Matx33d& view = reading.pose.homography;
  const bool bitmap =
      view(0, 1) == 0 && view(1, 0) == 0 && likeness.texture.edge_width * scale < kBitmapEdge;
  return reading.floor.pitch * scale < kLeastPitch && !bitmap;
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

}  // namespace

Reason doubt_about(const Reading& reading, const Evidence& evidence) {
  if (is_cropped(reading, evidence)) return Reason::kCropped;
  if (is_covered(reading.floor, evidence)) return Reason::kHidden;
  if (is_too_small(reading, evidence.likeness)) return Reason::kTooSmall;
  if (is_blurred(reading, evidence.likeness)) return Reason::kBlurred;
  return reading.confidence < kTrusted ? Reason::kFaint : Reason::kNone;
}

}  // namespace mazesolve
