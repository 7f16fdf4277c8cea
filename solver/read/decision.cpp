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
#include "mask/statistics.hpp"
#include "model/labels.hpp"

namespace mazesolve {
namespace {

/// Pitches of wall from which walls and corridors can be mistaken for each other.
constexpr float kAlikeInWidth = 0.44F;

/// A picture that is all maze, and whose ends are known, is meant as it is.
bool fills_the_picture(const Rim& rim) {
  constexpr float kNearlyAll = 0.8F;
  return rim.edge_length > kNearlyAll * rim.length;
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
bool may_hide_a_wall(const std::optional<End>& end, const WallEvidence& walls, const Floor& floor) {
  constexpr float kLargeMaze = 10;  // pitches across its map; a smaller one often has loops anyway
  constexpr float kCrisp = 1.5F;    // map pixels of edge
  return end && end->kind == End::Kind::kMark && fills_its_cell(end->radius, floor) &&
         walls.edge_width > kCrisp &&
         static_cast<float>(floor.walls.cols) > kLargeMaze * floor.pitch &&
         lies_on_a_loop(*end, floor);
}

/// Where walls are as wide as corridors, ends that are both given deep in them say that the two
/// were mistaken for each other.
bool may_be_inverted(const Floor& floor, const GivenEnds& given) {
  const auto in_wall = [&](const std::optional<cv::Point2f>& end) {
    return end && all_near(floor.walls, *end, floor.wall_width / 4);
  };
  return floor.wall_width > kAlikeInWidth * floor.pitch && in_wall(given.start) &&
         in_wall(given.goal);
}

/// One way in which the doubtful pixels may fall.
class Variant {
 public:
  Variant(const cv::Mat1b& open, const std::array<cv::Point, 2>& ends, int play) : open_(open) {
    const Blobs pieces(open, Blobs::Joining::kSides);
    for (std::size_t i = 0; i < ends.size(); ++i) {
      // The end itself may be closed now; then the open pixel nearest to it stands in.
      std::vector<cv::Point> near;
      const cv::Rect window = around(ends.at(i), play, open.size());
      cv::findNonZero(open(window), near);
      if (near.empty()) return;
      ends_.at(i) = window.tl() + std::ranges::min(near, {}, [&](cv::Point pixel) {
                      return distance(pixel + window.tl(), ends.at(i));
                    });
    }
    if (pieces.at(ends_[0]) != pieces.at(ends_[1])) return;
    const Blob& piece = pieces[pieces.at(ends_[0])];
    constexpr float kNearlyAll = 0.85F;
    loops_ = piece.holes;
    perfect_ = piece.holes == 0 && share(piece.area, cv::countNonZero(open)) > kNearlyAll;
  }

  [[nodiscard]] bool has_route() const { return loops_.has_value(); }

  /// Whether both have a route, and this one's is at most so many times as long.
  [[nodiscard]] bool is_within(float ratio, const Variant& other) const {
    if (!has_route() || !other.has_route()) return false;
    if (loops_ == 0 && other.loops_ == 0) return true;  // each has only the one way
    return static_cast<float>(length()) <= ratio * static_cast<float>(other.length());
  }

  /// It has one way to everywhere, as mazes are made and as no flaw leaves them.
  [[nodiscard]] bool is_perfect() const { return perfect_; }
  /// In the floor that the route is on.
  [[nodiscard]] std::optional<int> loops() const { return loops_; }

 private:
  /// In steps without diagonals.
  [[nodiscard]] int length() const {
    if (steps_ > 0) return steps_;
    spread(open_, ends_[0], [&](std::span<const cv::Point> wave) {
      ++steps_;
      return std::ranges::find(wave, ends_[1]) == wave.end();
    });
    return steps_;
  }

  cv::Mat1b open_;
  std::array<cv::Point, 2> ends_;
  std::optional<int> loops_;
  bool perfect_ = false;
  mutable int steps_ = 0;  ///< 0 until `length` is first asked for
};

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

/// A mark that is wider than a cell lies over walls.
cv::Mat1b covers_among(std::span<const Mark> marks, const Floor& floor,
                       const std::array<cv::Point, 2>& ends) {
  constexpr float kLarge = 0.65F;  // pitches of radius
  return marks_between(marks, floor, ends, 1, [&](const Mark& mark) {
    return mark.probability > 0.7F && mark.radius > kLarge * floor.pitch;
  });
}

/// Many solid spots are the holes of a tilting labyrinth, or things in the way.
cv::Mat1b holes_among(std::span<const Mark> marks, const Floor& floor,
                      const std::array<cv::Point, 2>& ends) {
  constexpr int kMany = 4;
  return marks_between(marks, floor, ends, kMany, [](const Mark& mark) { return mark.solid; });
}

/// Asks what becomes of the way between two ends as the doubtful pixels fall one way or the other.
class RouteTest {
 public:
  RouteTest(const Evidence& evidence, const Floor& floor, const std::array<cv::Point, 2>& ends)
      : evidence_(evidence), floor_(floor), ends_(ends) {}

  /// All that may be wall, or may hide one.
  [[nodiscard]] cv::Mat1b most_walls() const { return either(walls_over(-kDoubtful), unseen_); }

  /// Adds `obstacles`, a mask or empty, to the walls of `floor` if that leaves much the same way.
  void avoid(const cv::Mat1b& obstacles, Floor& floor) const {
    if (obstacles.empty()) return;
    Floor wary = floor;
    wary.walls = cv::Mat1b(floor.walls | obstacles);
    wary.measure();
    if (wary.joins(ends_[0], ends_[1]) && on(wary.open).is_within(2 * kSameWay - 1, likely))
      floor = wary;
  }

  /// What keeps the answer from being sure. Only a `plain` reading can deny that there is a way.
  [[nodiscard]] Reason doubt(bool plain) const {
    const bool covered = !unseen_.empty();
    if (likely.is_perfect() && strict.has_route() && !covered) return Reason::kNone;
    if (!strict.is_within(kSameWay, lenient) || !likely.is_within(kSameWay, lenient)) {
      if (covered && lenient.has_route() &&
          !leniently(walls_over(kDoubtful) | unseen_).is_within(kSameWay, lenient)) {
        return Reason::kHidden;
      }
      return plain && is_refuted() ? Reason::kNone : Reason::kFaint;
    }
    // A narrow gap that makes a maze's only loop may as well be a flaw in a wall.
    constexpr float kNarrow = 0.45F;  // corridors
    const float margin = 0.5F + kNarrow * floor_.corridor_width() / 2;
    const Variant wide = on(floor_.open & ~beyond_doorsteps(~floor_.clearance.beyond(
                                              margin, {{}, floor_.open.size()})));
    return wide.is_perfect() && !wide.is_within(kSameWay, likely) ? Reason::kFaint : Reason::kNone;
  }

 private:
  static constexpr float kDoubtful = 0.5F;  // logits to either side of an even chance
  /// The ratio of lengths that merely keeping further from the walls can make.
  static constexpr float kSameWay = 1.18F;

  [[nodiscard]] cv::Mat1b walls_over(float logits) const {
    cv::Mat1b walls = evidence_.walls.odds > kEvenOdds + logits * kLevelsPerLogit;
    return unseen_.empty() ? walls : walls.setTo(0, unseen_);
  }
  [[nodiscard]] Variant on(const cv::Mat1b& open) const {
    return {open, ends_, cvCeil(floor_.corridor_width() / 2)};
  }
  [[nodiscard]] Variant without(const cv::Mat1b& walls) const { return on(floor_.inside & ~walls); }

  /// A pinhole in `walls` is still no way.
  [[nodiscard]] Variant leniently(const cv::Mat1b& walls) const {
    return without(local_max(walls, cvFloor(floor_.margin)) & ~floor_.open);
  }

  /// `mask` without the floor round the ends, where the outline is never exact.
  [[nodiscard]] cv::Mat1b beyond_doorsteps(cv::Mat1b mask) const {
    constexpr float kDoorstep = 1.5F;  // pitches
    for (const cv::Point end : ends_)
      cv::circle(mask, end, cvRound(kDoorstep * floor_.pitch), 0, cv::FILLED);
    return mask;
  }

  /// A way is denied only by sure walls of plain ink, within a whole outline.
  [[nodiscard]] bool is_refuted() const {
    constexpr float kSure = 3;  // logits
    constexpr int kMostDoors = 4;
    return !likely.has_route() && evidence_.walls.ink_agreement > kInked &&
           evidence_.openings <= kMostDoors && floor_.wall_width < kAlikeInWidth * floor_.pitch &&
           !fills_the_picture(evidence_.rim) && !without(walls_over(kSure)).has_route();
  }

  const Evidence& evidence_;
  const Floor& floor_;
  std::array<cv::Point, 2> ends_;
  cv::Mat1b unseen_ = either(evidence_.unseen, covers_among(evidence_.marks, floor_, ends_));

 public:
  /// Nor does it use floor that may be the margin round the maze.
  const Variant strict = without(most_walls() | beyond_doorsteps(evidence_.inside < level_of(0.6)));
  const Variant likely = on(floor_.open);
  const Variant lenient = leniently(walls_over(kDoubtful));
};

/// A gap under a third of a corridor is a flaw in a wall, unless the maze has no other way.
void close_pinholes(const std::array<cv::Point, 2>& ends, Floor& floor) {
  constexpr float kFlaw = 0.3F;  // corridors
  Floor closed = floor;
  closed.set_margin(std::max(floor.margin, 0.5F + kFlaw * floor.corridor_width() / 2));
  if (closed.joins(ends[0], ends[1])) floor = closed;
}

}  // namespace

void decide(const Evidence& evidence, const GivenEnds& given, Reading& reading) {
  constexpr float kLeastPitch = 3.5F;  // frame pixels
  const auto [start, goal] = reading.ends_under(given);
  const bool vouched = given.start && given.goal && start && goal;
  const bool marked = reading.start && reading.start->radius > 0 && reading.goal->radius > 0;
  if (is_cropped(reading.floor, evidence, vouched, marked)) {
    reading.doubt = Reason::kCropped;
  } else if (reading.floor.pitch * reading.scale_in(reading.pose) < kLeastPitch) {
    reading.doubt = Reason::kTooSmall;
  } else if (is_blurred(reading, evidence.walls)) {
    reading.doubt = Reason::kBlurred;
  } else if (may_hide_a_wall(reading.start, evidence.walls, reading.floor) ||
             may_hide_a_wall(reading.goal, evidence.walls, reading.floor) || evidence.bridges ||
             (vouched && may_be_inverted(reading.floor, given)) ||
             reading.confidence < (vouched ? kTrustedAlone : kTrusted)) {
    reading.doubt = Reason::kFaint;
  } else if (start && goal) {
    close_pinholes({*start, *goal}, reading.floor);
    const RouteTest test(evidence, reading.floor, {*start, *goal});
    const auto is_plain = [](const std::optional<End>& end) {
      return end && end->kind != End::Kind::kSign;
    };
    reading.doubt = test.doubt(reading.confidence > kPlainMaze &&
                               (vouched || (is_plain(reading.start) && is_plain(reading.goal))));
    if (reading.doubt != Reason::kNone || !test.likely.has_route()) return;
    if (test.strict.loops() != test.likely.loops()) test.avoid(test.most_walls(), reading.floor);
    test.avoid(holes_among(evidence.marks, reading.floor, {*start, *goal}), reading.floor);
  }
}

}  // namespace mazesolve
