#include "read/decision.hpp"

#include <algorithm>
#include <numbers>
#include <opencv2/core.hpp>
#include <optional>
#include <set>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "read/polarity.hpp"
#include "read/route_test.hpp"

namespace mazesolve {
namespace {

/// A picture that is all maze, and whose ends are known, is meant as it is.
bool fills_the_picture(const Rim& rim) {
  constexpr float kNearlyAll = 0.8F;  // of its outline
  constexpr double kMostOfIt = 0.88;  // of the picture's area
  return rim.edge_length > kNearlyAll * rim.length || rim.shape.m00 > kMostOfIt * rim.seen_area;
}

/// The frame's edge may run along a maze's outer wall and across its doors, but not through it. So
/// the gaps that lie on it must be as few and as narrow as doors.
bool is_cropped(const Floor& floor, const Evidence& evidence, bool vouched, bool marked) {
  constexpr float kWidestDoor = 2.2F;        // pitches
  constexpr float kDoorInItsWall = 1.F / 3;  // of the outline on the edge; more is a corner cut off
  const Rim& rim = evidence.rim;
  if ((vouched || marked) && fills_the_picture(rim)) return false;
  std::vector<Gap> gaps = rim.gaps;
  std::erase_if(gaps, [&](const Gap& gap) {
    return !gap.at_frame_edge || gap.width < floor.corridor_width() / 2 ||
           gap.area < floor.pitch * floor.corridor_width();
  });
  if (gaps.empty()) return false;
  float width = 0;
  for (const Gap& gap : gaps) width += gap.width / static_cast<float>(gaps.size());
  // Among many gaps there is no telling which are meant as ends, unless marks or the user say.
  const bool few = evidence.openings <= 2 && (gaps.size() <= 2 || marked || vouched);
  const bool cut_corner = gaps.size() == 1 && !vouched && width > kDoorInItsWall * rim.edge_length;
  return !few || cut_corner || width > kWidestDoor * floor.pitch;
}

/// The walls' edges are so wide that short walls and narrow gaps melt away.
bool is_blurred(const Reading& reading, const WallEvidence& walls) {
  constexpr float kWidestEdge = 0.25F;  // pitches
  constexpr float kSampled = 3.3F;      // pixels: the frame and the map each blur this much
  return walls.edge_width > std::max({kWidestEdge * reading.floor.pitch, kSampled,
                                      kSampled / reading.scale_in(reading.pose)});
}

/// Whether two ways out of the cell that `end` is in meet again, as they would if one were walled.
bool lies_on_a_loop(const End& end, const Floor& floor) {
  cv::Mat1b beyond = floor.open.clone();
  cv::circle(beyond, end.centre, cvCeil(floor.pitch / std::numbers::sqrt2), 0, cv::FILLED);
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

/// The blurred edge of a mark that fills its cell hides a hairline along it, which leaves a loop.
bool may_hide_a_wall(const End& end, const WallEvidence& walls, const Floor& floor) {
  constexpr float kLargeMaze = 10;  // pitches across its map; a smaller one often has loops anyway
  constexpr float kCrisp = 1.5F;    // map pixels of edge
  return end.kind == End::Kind::kMark && fills_its_cell(end.radius, floor) &&
         walls.edge_width > kCrisp &&
         static_cast<float>(floor.walls.cols) > kLargeMaze * floor.pitch &&
         lies_on_a_loop(end, floor);
}

/// A mask of the marks of one kind that are at neither end; empty if there are fewer than `least`.
template <typename Kind>
cv::Mat1b marks_between(std::span<const Mark> marks, const Floor& floor,
                        const std::array<cv::Point, 2>& ends, int least, Kind is_of_kind) {
  cv::Mat1b mask;
  for (const Mark& mark : marks) {
    const auto at_mark = [&](cv::Point end) {
      return distance(end, mark.centre) < mark.reach + floor.pitch;
    };
    if (!is_of_kind(mark) || std::ranges::any_of(ends, at_mark) ||
        floor.inside(cv::Point(mark.centre)) == 0)
      continue;
    if (mask.empty()) mask = cv::Mat1b(floor.walls.size(), 0);
    cv::circle(mask, mark.centre, cvRound(mark.radius), 255, cv::FILLED);
    --least;
  }
  return least > 0 ? cv::Mat1b() : mask;
}

/// A mark that is wider than a cell lies over walls, as does a figure that is no end.
cv::Mat1b covers_among(const Evidence& evidence, const Floor& floor,
                       const std::array<cv::Point, 2>& ends) {
  constexpr float kLarge = 0.65F;  // pitches of radius
  cv::Mat1b covers = marks_between(evidence.marks, floor, ends, 1, [&](const Mark& mark) {
    return mark.probability > 0.7F && mark.radius > kLarge * floor.pitch;
  });
  if (evidence.figures.empty()) return covers;
  const Blobs figures(evidence.figures, Blobs::Joining::kCorners);
  for (int figure = 0; figure < figures.size(); ++figure) {
    const cv::Rect near = grown(figures[figure].box, cvCeil(floor.pitch), floor.walls.size());
    if (near.contains(ends[0]) || near.contains(ends[1])) continue;
    if (covers.empty()) covers = cv::Mat1b(floor.walls.size(), 0);
    figures.paint(figure, covers, 255);
  }
  return covers;
}

/// Many solid spots are the holes of a tilting labyrinth, or things in the way.
cv::Mat1b holes_among(std::span<const Mark> marks, const Floor& floor,
                      const std::array<cv::Point, 2>& ends) {
  constexpr int kMany = 4;
  return marks_between(marks, floor, ends, kMany, [](const Mark& mark) { return mark.solid; });
}

/// A narrow gap is a flaw in a wall. Where every way has one, those narrower than the best way's
/// still are.
void close_pinholes(const std::array<cv::Point, 2>& ends, Floor& floor) {
  for (const float corridors : {0.3F, 0.22F, 0.15F}) {
    Floor closed = floor;
    closed.set_margin(std::max(floor.margin, floor.margin_closing(corridors)));
    if (!closed.joins(ends[0], ends[1])) continue;
    floor = closed;
    return;
  }
}

/// An end in a narrow door steps in from it, so that the margin does not close that too.
void close_flaws(float margin, const GivenEnds& given, Reading& reading) {
  Reading closed = reading;
  closed.floor.set_margin(margin);
  for (std::optional<End>* end : {&closed.start, &closed.goal}) {
    if (*end)
      (*end)->at = closed.floor.snap((*end)->at, closed.floor.pitch / 2).value_or((*end)->at);
  }
  const auto [start, goal] = closed.ends_under(given);
  if (start && goal && closed.floor.joins(*start, *goal)) reading = std::move(closed);
}

/// What speaks against a reading, whatever its route. `vouched` is for two given ends on it.
Doubt doubt_of_view(const Evidence& evidence, const GivenEnds& given, bool vouched,
                    const Reading& reading) {
  constexpr float kLeastPitch = 3.5F;  // frame pixels
  const Floor& floor = reading.floor;
  const bool marked = reading.start && reading.start->radius > 0 && reading.goal->radius > 0;
  if (seems_inverted(floor, given)) return {Reason::kInverted};
  if (is_cropped(floor, evidence, vouched, marked)) return {Reason::kCropped};
  if (floor.pitch * reading.scale_in(reading.pose) < kLeastPitch) return {Reason::kTooSmall};
  if (is_blurred(reading, evidence.walls)) return {Reason::kBlurred};
  if (evidence.bridges.unread) return {Reason::kBridges};
  for (const std::optional<End>& end : {reading.start, reading.goal}) {
    if (end && may_hide_a_wall(*end, evidence.walls, floor)) return {Reason::kHidden, end->centre};
  }
  if (reading.confidence < (vouched ? kTrustedAlone : kTrusted)) return {Reason::kOutline};
  return {};
}

/// A way is denied only by walls of plain ink, between plain ends, within a whole outline.
bool can_deny(const Evidence& evidence, bool vouched, const Reading& reading) {
  const int most_doors = vouched ? 4 : 2;
  const auto is_plain = [](const std::optional<End>& end) {
    return end && end->kind != End::Kind::kSign;
  };
  return reading.confidence > kPlainMaze && reading.unseen.empty() &&
         (vouched || (is_plain(reading.start) && is_plain(reading.goal))) && reading.plain_ink &&
         evidence.openings <= most_doors && is_walled_in(evidence.rim, reading.floor) &&
         !has_alike_widths(reading.floor) && !fills_the_picture(evidence.rim);
}

}  // namespace

void decide(const Evidence& evidence, const GivenEnds& given, Reading& reading) {
  const auto [start, goal] = reading.ends_under(given);
  const bool vouched = given.start && given.goal && start && goal;
  reading.doubt = doubt_of_view(evidence, given, vouched, reading);
  if (reading.doubt || !start || !goal) return;

  const std::array ends{*start, *goal};
  Floor& floor = reading.floor;
  reading.doubt = doubt_of_crossings(evidence.bridges, reading, ends);
  if (reading.doubt) return;
  close_pinholes(ends, floor);
  const cv::Mat1b covers = covers_among(evidence, floor, ends);
  const RouteTest test(floor, evidence.walls.odds, evidence.inside, either(reading.unseen, covers),
                       ends);
  const Doubt doubt = test.doubt();
  if (doubt.reason == Reason::kBlocked) {
    if (covers.empty() && can_deny(evidence, vouched, reading)) return;
    reading.doubt = reading.unseen.empty() ? Doubt{Reason::kUnsure} : reading.hidden_near(*start);
  } else if (doubt.reason == Reason::kHidden && !reading.unseen.empty()) {
    reading.doubt = reading.hidden_near(doubt.spot.value_or(*start));
  } else if (doubt) {
    reading.doubt = doubt;
  } else {
    const std::optional<float> margin = test.margin_against_flaws();
    if (margin) reading.doubt = test.doubt_of_flaws(*margin);
    if (test.has_doubtful_ways() || !covers.empty()) test.avoid(test.most_walls(), floor);
    test.avoid(holes_among(evidence.marks, floor, ends), floor);
    if (margin) close_flaws(*margin, given, reading);
  }
}

}  // namespace mazesolve
