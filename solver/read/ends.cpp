#include "read/ends.hpp"

#include <algorithm>

#include "image/geometry.hpp"
#include "mask/blobs.hpp"
#include "mask/statistics.hpp"
#include "read/centre.hpp"
#include "read/colour.hpp"

namespace mazesolve {
namespace {

/// One of a kind is told from the next when it is this many times as strong.
constexpr float kStandsOut = 1.5F;

/// The salience that a mark needs to count against two openings.
constexpr float kFaintMark = 1.5F;

/// An end, and how sure a sign of one it is.
struct Sign {
  End end;
  float salience = 0;
  bool on_opening = false;
};

/// The end that a mark stands for: itself, or from outside the opening beside it.
std::optional<Sign> sign_of(const Mark& mark, const Floor& floor,
                            const std::vector<Gap>& openings) {
  // Pitches from the mark's rim.
  constexpr float kBeside = 2.2F;  // to an opening, as far as the map's border allows
  constexpr float kOn = 0.7F;      // to an opening that it stands in
  constexpr float kToFloor = 0.5F;
  constexpr float kToFloorFromOutside = 0.1F;
  const auto nearest =
      std::min_element(openings.begin(), openings.end(), [&](const Gap& a, const Gap& b) {
        return distance(a.at, mark.centre) < distance(b.at, mark.centre);
      });
  const auto opening_within = [&](float pitches) {
    return nearest != openings.end() &&
           distance(nearest->at, mark.centre) < mark.radius + pitches * floor.pitch;
  };
  End end{.kind = End::Kind::kMark,
          .at = {},
          .centre = mark.centre,
          .radius = mark.radius,
          .tint = mark.tint};
  const bool outside = floor.inside(cv::Point(mark.centre)) == 0;
  if (outside && opening_within(kBeside)) {
    end.kind = End::Kind::kOpening;
    end.at = nearest->at;
    return Sign{end, mark.salience, true};
  }
  const std::optional<cv::Point> at =
      floor.snap(mark.centre, mark.radius + floor.margin +
                                  (outside ? kToFloorFromOutside : kToFloor) * floor.pitch);
  if (!at) return std::nullopt;
  end.at = *at;
  return Sign{end, mark.salience, opening_within(kOn)};
}

/// Two marks that may be parts of one figure, or that stand for the same place.
bool are_one(const End& a, const End& b, float pitch) {
  // Pitches.
  constexpr float kBetweenRims = 1;
  constexpr float kSameCell = 0.5F;
  return distance(a.centre, b.centre) < a.radius + b.radius + kBetweenRims * pitch ||
         distance(a.at, b.at) < kSameCell * pitch;
}

/// Adds the signs of those `marks` that stand out from the rest, up to two in all.
void add_signs(const std::vector<Mark>& marks, const Floor& floor, const std::vector<Gap>& openings,
               std::vector<Sign>& signs) {
  const std::size_t before = signs.size();
  for (const Mark& mark : marks) {
    const std::optional<Sign> sign = sign_of(mark, floor, openings);
    const auto repeats = [&](const Sign& known) {
      return are_one(known.end, sign->end, floor.pitch);
    };
    if (!sign || std::ranges::any_of(signs, repeats)) continue;
    if (signs.size() < 2) {
      signs.push_back(*sign);
      continue;
    }
    while (signs.size() > before && signs.back().salience < kStandsOut * mark.salience)
      signs.pop_back();
    return;
  }
}

bool stands_free(const Mark& mark, const Floor& floor) {
  constexpr float kOblong = 1.5F;  // radii that a mark may reach
  const cv::Rect near = around(mark.centre, cvCeil(kOblong * mark.radius) + 2, floor.walls.size());
  const Blobs strokes(floor.walls(near), Blobs::Joining::kCorners);
  const int spot = strokes.at(cv::Point(mark.centre) - near.tl());
  return spot != Blobs::kNone && clear_of_edge(strokes[spot].box, near.size());
}

/// The openings that are meant as ends. A lone sign that stands in one moves out of `signs` into
/// it.
std::vector<End> doors_of(const Floor& floor, const std::vector<Gap>& openings,
                          std::vector<Sign>& signs) {
  std::vector<End> doors;
  for (const Gap& opening : openings) {
    // Openings much narrower than the first two are flaws, unless they are nearly a corridor wide.
    constexpr float kDoor = 0.7F;  // corridors
    if (doors.size() == 2 && openings[1].width > kStandsOut * opening.width &&
        opening.width < kDoor * floor.corridor_width())
      break;
    if (!signs.empty() && signs[0].on_opening &&
        distance(opening.at, signs[0].end.at) < signs[0].end.radius + floor.pitch) {
      doors.push_back(signs[0].end);
      signs.clear();
    } else {
      doors.push_back({.kind = End::Kind::kOpening, .at = opening.at});
    }
  }
  return doors;
}

/// Positive for red and negative for green, in chroma levels.
float redness(const End& end) {
  constexpr float kBlueWeight = 0.5F;  // blue is neither
  const float v = end.tint[1];
  return v > 0 ? v : std::min(0.F, v + kBlueWeight * std::max(end.tint[0], 0.F));
}

/// Green starts and red ends; otherwise they stay in this order.
ShownEnds directed(const End& first, const End& second) {
  constexpr float kTinted = 5;  // chroma levels
  if (redness(first) > redness(second) + kTinted) return {second, first};
  return {first, second};
}

/// People read from the top left, and down counts for twice as much as across.
ShownEnds in_reading_order(const End& a, const End& b) {
  return a.at.x + 2 * a.at.y <= b.at.x + 2 * b.at.y ? directed(a, b) : directed(b, a);
}

}  // namespace

std::optional<ShownEnds> choose_ends(const SheetPicture& picture, const Floor& floor,
                                     const cv::Moments& outline, const std::vector<Gap>& openings,
                                     const std::vector<Mark>& colour_marks) {
  std::vector<Mark> free_spots;
  std::vector<Mark> blots;
  for (Mark& mark : find_solid_marks(floor)) {
    mark.tint = tint_at(picture, mark.centre, floor.pitch);
    (stands_free(mark, floor) ? free_spots : blots).push_back(mark);
  }
  std::vector<Sign> signs;
  add_signs(colour_marks, floor, openings, signs);
  add_signs(free_spots, floor, openings, signs);
  if (openings.size() == 2) {
    // A figure at one of them says that they are the ends, so then it takes more to outweigh them.
    const float least = std::ranges::any_of(signs, &Sign::on_opening) ? kPlainMark : kFaintMark;
    std::erase_if(signs,
                  [&](const Sign& sign) { return sign.salience < least && !sign.on_opening; });
  }
  if (signs.size() == 2) return in_reading_order(signs[0].end, signs[1].end);

  std::vector<End> doors = doors_of(floor, openings, signs);
  if (doors.size() == 2) return in_reading_order(doors[0], doors[1]);
  if (doors.size() == 1) {
    const std::optional<End> centre = find_centre(floor, doors[0].at, outline);
    if (centre && (signs.empty() || signs[0].salience < kPlainMark))
      return directed(doors[0], *centre);
    std::erase_if(blots, [&](const Mark& blot) {
      return distance(blot.centre, centroid(outline)) > floor.pitch;
    });
  }
  // A blot that touches a wall may be a slip of the pen: it counts only for want of anything else.
  if (doors.empty() || (doors.size() == 1 && signs.empty()))
    add_signs(blots, floor, openings, signs);
  if (signs.size() == 2) return in_reading_order(signs[0].end, signs[1].end);
  if (doors.size() == 1 && signs.size() == 1 && !signs[0].on_opening)
    return directed(doors[0], signs[0].end);
  return std::nullopt;
}

}  // namespace mazesolve
