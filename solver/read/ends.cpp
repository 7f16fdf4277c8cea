#include "read/ends.hpp"

#include <algorithm>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/statistics.hpp"
#include "read/centre.hpp"

namespace mazesolve {
namespace {

constexpr float kLikely = 0.45F;        // the probability from which a door or a mark counts
constexpr float kMeasuredDoor = 0.54F;  // a gap of just a door's width
constexpr float kFairMark = 0.56F;      // the likelier of two that look alike has more
constexpr float kLabelledDoor = 0.6F;   // more than measurement alone gives
constexpr float kFairDoor = 0.65F;      // enough where there is no rival
constexpr float kPlainDoor = 0.78F;     // a less likely one may be a flaw in the wall
constexpr float kDirected = 0.5F;       // the heading from which one says which end it is

// Differences in heading: one that settles a free choice, and one that overturns the way in from a
// door.
constexpr float kHint = 0.35F;
constexpr float kStatement = 0.7F;

/// A place that may be an end: a door, a mark, or a door with a mark at it.
struct Site {
  End end;
  float probability = 0;
  float heading = 0;  ///< as a mark's
  bool door = false;
  bool marked = false;
};

End end_of(const Mark& mark, cv::Point at) {
  return {.kind = mark.solid ? End::Kind::kMark : End::Kind::kSign,
          .at = at,
          .centre = mark.centre,
          .radius = mark.radius,
          .tint = mark.tint};
}

/// Gives the mark to the door or the earlier mark that it is at, or makes it a site of its own.
void add_mark(const Mark& mark, const Floor& floor, std::vector<Site>& sites) {
  // Pitches from the mark's rim.
  constexpr float kBeside = 1.8F;  // to a door, from outside
  constexpr float kAt = 0.6F;      // to a door or another part of the same sign, from inside
  const bool outside = floor.inside(cv::Point(mark.centre)) == 0;
  const float within = mark.reach + (outside ? kBeside : kAt) * floor.pitch;
  // From outside, a plain door is meant before a nearer flaw.
  const auto claim = [&](const Site& site) {
    const float nearness = 1 - distance(site.end.at, mark.centre) / within;
    return outside && nearness > 0 && site.probability > kLabelledDoor ? nearness + 1 : nearness;
  };
  const auto nearest = std::ranges::max_element(sites, {}, claim);
  if (nearest != sites.end() && claim(*nearest) > 0) {
    if (!nearest->marked && !outside && mark.solid) {
      if (const auto at = floor.snap(mark.centre, mark.radius + floor.margin))
        nearest->end = end_of(mark, *at);
    }
    // Many things lie beside a maze, so one there makes no door of a flaw.
    constexpr Ramp kDoorLike{-0.1F, 0.4F};
    const float support =
        mark.probability *
        (outside && std::abs(mark.heading) < kDirected ? kDoorLike(nearest->probability) : 1);
    nearest->probability = 1 - (1 - nearest->probability) * (1 - support);
    nearest->heading += mark.probability > kLikely ? mark.heading * mark.probability : 0;
    nearest->marked |= mark.probability > kLikely;
    return;
  }
  const float reach = outside ? mark.radius : mark.radius + floor.margin + floor.pitch / 2;
  if (const std::optional<cv::Point> at = floor.snap(mark.centre, reach)) {
    sites.push_back({end_of(mark, *at), mark.probability, mark.heading, false, true});
  }
}

/// The sites of one kind. Those that are much less likely than the first so many are left out.
template <typename Kind>
std::vector<Site> likeliest(std::vector<Site> sites, std::size_t wanted, Kind is_of_kind) {
  constexpr float kStandsOut = 1.17F;
  constexpr float kPlain = 0.8F;
  std::erase_if(sites, [&](const Site& site) { return !is_of_kind(site); });
  std::ranges::stable_sort(sites, std::greater(), &Site::probability);
  if (sites.size() > wanted && sites[wanted].probability < kPlain &&
      sites[wanted - 1].probability > kStandsOut * sites[wanted].probability)
    sites.resize(wanted);
  return sites;
}

ShownEnds in_order(const Site& a, const Site& b, bool a_first, float says_so) {
  if (std::abs(a.heading - b.heading) > says_so) a_first = a.heading > b.heading;
  return a_first ? ShownEnds{a.end, b.end} : ShownEnds{b.end, a.end};
}

/// As their signs say, or else as people read: from the top left, and down counts twice.
ShownEnds in_order(const std::vector<Site>& pair) {
  const cv::Point step = pair[1].end.at - pair[0].end.at;
  return in_order(pair[0], pair[1], step.x + 2 * step.y >= 0, kHint);
}

bool are_in_line(const Floor& floor, cv::Point a, cv::Point b) {
  cv::LineIterator line(floor.walls, a, b);
  for (int step = 0; step < line.count; ++step, ++line) {
    if (**line != 0) return false;
  }
  return true;
}

/// Two of a kind, such as coins or reflections, mean less than two that were made to differ.
bool differ(const End& a, const End& b) {
  constexpr double kOtherColour = 25;  // chroma levels
  return cv::norm(a.tint - b.tint) > kOtherColour;
}

}  // namespace

std::optional<ShownEnds> choose_ends(const Floor& floor, const Outline& outline,
                                     const std::vector<Door>& all_doors,
                                     const std::vector<Mark>& marks) {
  std::vector<Site> sites;
  sites.reserve(all_doors.size() + marks.size());
  for (const Door& door : all_doors) {
    sites.push_back({.end = {.at = door.at}, .probability = door.probability, .door = true});
  }
  for (const Mark& mark : marks) add_mark(mark, floor, sites);
  // Marks are mistaken more often than doors, and a door into a side pocket is seldom an end.
  constexpr float kDiscount = 0.72F;
  constexpr float kSidePocket = 0.1F;  // of the largest piece of floor
  const Pieces pieces = floor.pieces();
  for (Site& site : sites) {
    const float size = share(pieces.area(pieces.at(site.end.at)), pieces.greatest_area());
    if (!site.door || size < kSidePocket) site.probability *= kDiscount;
  }
  std::erase_if(sites, [&](const Site& site) {
    return site.probability < kLikely || !(outline.walled || site.marked);
  });

  const auto starts =
      likeliest(sites, 1, [](const Site& site) { return site.heading > kDirected; });
  const auto goals =
      likeliest(sites, 1, [](const Site& site) { return site.heading < -kDirected; });
  const auto doors = likeliest(sites, 2, [](const Site& site) { return site.door; });
  const auto marked = likeliest(sites, 2, [](const Site& site) { return site.marked; });
  const bool two_plain_doors = doors.size() >= 2 && doors[1].probability > kPlainDoor;
  if (starts.size() == 1 && goals.size() == 1) {
    // A sign at one of two doors says that they are the ends, unless the other sign is no stain.
    constexpr double kVivid = 20;  // chroma levels
    const Site& within = starts[0].door ? goals[0] : starts[0];
    if (!two_plain_doors || starts[0].door == goals[0].door || cv::norm(within.end.tint) > kVivid) {
      return ShownEnds{starts[0].end, goals[0].end};
    }
  }
  // Among the holes of a tilting labyrinth there is no telling which spots or gaps are meant.
  constexpr int kMany = 4;
  const auto is_spot = [&](const Mark& mark) {
    return (mark.solid || floor.inside(cv::Point(mark.centre)) != 0) && mark.probability > kLikely;
  };
  if (!outline.clean && std::ranges::count_if(marks, is_spot) >= kMany) return std::nullopt;
  if (marked.size() == 2) {
    const bool at_doors = marked[0].door && marked[1].door;
    const bool elsewhere = !marked[0].door && !marked[1].door;
    const bool plain = doors.empty() && marked[0].probability > kFairMark;
    const bool chosen = !elsewhere || plain || differ(marked[0].end, marked[1].end);
    if (at_doors || (chosen && (elsewhere || !two_plain_doors))) {
      return in_order(marked);
    }
  }
  if (doors.size() == 2) {
    // A straight way between them is the paper's margin, or a gap beside a picture.
    const bool margin = !doors[0].marked && !doors[1].marked &&
                        are_in_line(floor, doors[0].end.at, doors[1].end.at);
    // Unless the outline is clean, a gap that only measurement shows may be a flaw in it.
    const float second = doors[1].probability;
    const auto is_rival = [&](const Site& site) {
      return site.door || site.probability > kLabelledDoor;
    };
    const bool rivalled = std::ranges::count_if(sites, is_rival) > 2;
    const auto is_gap = [](const Site& site) {
      return site.door && site.probability > kMeasuredDoor;
    };
    const bool one_of_many = outline.clean && !doors[0].marked && !doors[1].marked &&
                             std::ranges::count_if(sites, is_gap) > 2;
    const bool weak = one_of_many || (rivalled && second < kPlainDoor) ||
                      (second < kLabelledDoor && (!outline.clean || sites.size() > 2)) ||
                      (!outline.clean && doors[0].probability < kFairDoor);
    return margin || weak ? std::nullopt : std::optional(in_order(doors));
  }
  if (doors.size() != 1 || !outline.in_sight || !outline.walled) return std::nullopt;
  if (doors[0].probability < kPlainDoor && (!outline.clean || sites.size() > 1))
    return std::nullopt;
  if (sites.size() == 2) return in_order(doors[0], sites[1], true, kStatement);
  if (!floor.tunnels.empty()) return std::nullopt;  // among tubes, any junction looks like a room
  const std::optional<End> centre = find_centre(floor, doors[0].end.at, outline.shape);
  if (!centre || sites.size() > 1) return std::nullopt;
  return ShownEnds{doors[0].end, *centre};
}

}  // namespace mazesolve
