#include "find/ends.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "find/morphology.hpp"
#include "find/statistics.hpp"

namespace mazesolve {
namespace {

/// One of a kind is told from the next when it is this many times as strong.
constexpr float kStandsOut = 1.5F;

constexpr float kFaintMark = 1.5F;
/// An end, and how sure a sign of one it is.
struct Sign {
  End end;
  float salience = 0;
  bool on_opening = false;
};

double distance(cv::Point2f a, cv::Point2f b) {
  return cv::norm(a - b);
}

/// The end that a mark stands for: itself, or from outside the opening beside it.
std::optional<Sign> sign_of(const Mark& mark, const Floor& floor,
                            const std::vector<Gap>& openings) {
  constexpr float kBesidePitches = 2.2F;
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
  if (floor.inside(cv::Point(mark.centre)) == 0 && opening_within(kBesidePitches)) {
    end.kind = End::Kind::kOpening;
    end.at = nearest->at;
    return Sign{end, mark.salience, true};
  }
  const bool outside = floor.inside(cv::Point(mark.centre)) == 0;
  const std::optional<cv::Point> at =
      floor.snap(mark.centre, mark.radius + floor.margin + (outside ? 0.1F : 0.5F) * floor.pitch);
  if (!at) return std::nullopt;
  end.at = *at;
  return Sign{end, mark.salience, opening_within(0.7F)};
}

/// Adds the signs of those `marks` that stand out from the rest, up to two in all.
void add_signs(const std::vector<Mark>& marks, const Floor& floor, const std::vector<Gap>& openings,
               std::vector<Sign>& signs) {
  const std::size_t before = signs.size();
  for (const Mark& mark : marks) {
    const std::optional<Sign> sign = sign_of(mark, floor, openings);
    if (!sign || std::any_of(signs.begin(), signs.end(), [&](const Sign& known) {
          return distance(known.end.centre, mark.centre) <
                     known.end.radius + mark.radius + 0.3F * floor.pitch ||
                 distance(known.end.at, sign->end.at) < 0.5F * floor.pitch;
        })) {
      continue;
    }
    if (signs.size() < 2) {
      signs.push_back(*sign);
      continue;
    }
    while (signs.size() > before && signs.back().salience < kStandsOut * mark.salience)
      signs.pop_back();
    return;
  }
}

/// The share of all directions from `point` in which a wall is hardly further than the nearest.
float walled_share(const Floor& floor, cv::Point point) {
  constexpr int kRays = 32;
  const float nearest = floor.clearance(point);
  const cv::Rect map({}, floor.walls.size());
  int hits = 0;
  for (int ray = 0; ray < kRays; ++ray) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(ray) / kRays;
    for (int half_pixels = cvFloor(2 * nearest); half_pixels < cvCeil(2.7F * nearest + 2);
         ++half_pixels) {
      const cv::Point probe =
          cv::Point2f(point) + cv::Point2f(std::cos(angle), std::sin(angle)) * half_pixels / 2;
      if (map.contains(probe) && floor.walls(probe) != 0) {
        ++hits;
        break;
      }
    }
  }
  return share(hits, kRays);
}

/// A walled room, wider than a crossing of corridors, by the `middle` of a maze `side` across.
std::optional<cv::Point> find_chamber(const Floor& floor, cv::Point middle, float side) {
  constexpr float kWider = 1.45F;      // corridors; a crossing is 1.41 across
  constexpr float kOffCentre = 0.06F;  // of the side, as perspective shifts a circle's centre
  const cv::Rect around = grown({middle, cv::Size(1, 1)},
                                cvRound(kOffCentre * side + 2 * floor.pitch), floor.open.size());
  // Across a corridor the mean clearance is a quarter of its width, and junctions add a tenth.
  const double corridor = std::max<double>(
      floor.corridor_width(), 3.6 * cv::mean(floor.clearance, floor.inside & ~floor.walls)[0] - 2);
  const Blobs rooms(floor.clearance(around) > kWider * (corridor + 1) / 2,
                    Blobs::Joining::kCorners);
  // Open spaces are common in small mazes, so there a chamber must be better walled.
  float most = std::lerp(0.65F, 0.4F, ramp(side / floor.pitch, 6, 12));
  std::optional<cv::Point> chamber;
  for (const Blob& room : rooms) {
    const cv::Point heart = cv::Point(room.centre) + around.tl();
    if (floor.open(heart) == 0 ||
        distance(heart, middle) > floor.clearance(heart) + kOffCentre * side)
      continue;
    // Clearance is recorded only so far; a room wider than that needs no other sign.
    const float walled = room.extent() > floor.pitch / 2 && floor.clearance(heart) >= floor.reach()
                             ? 1
                             : walled_share(floor, heart);
    if (walled <= most) continue;
    most = walled;
    chamber = heart;
  }
  return chamber;
}

/// The far end of a spiral: a way from `door` that takes in most of the floor and ends by the
/// middle.
std::optional<cv::Point> find_spiral_end(const Floor& floor, cv::Point door, cv::Point middle) {
  constexpr float kMostOfTheFloor = 0.65F;
  cv::Mat1b unvisited;
  cv::copyMakeBorder(floor.open, unvisited, 1, 1, 1, 1, cv::BORDER_CONSTANT);
  const cv::Point border(1, 1);
  std::vector<cv::Point> wave = {door + border};
  std::vector<cv::Point> next;
  cv::Point last;
  int steps = 0;
  for (; !wave.empty(); ++steps, wave.swap(next), next.clear()) {
    last = wave.front() - border;
    for (const cv::Point from : wave) {
      for (const cv::Point step : {cv::Point(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
        if (std::exchange(unvisited(from + step), 0) != 0) next.push_back(from + step);
      }
    }
  }
  const bool spiral = static_cast<float>(steps) * floor.pitch >
                      kMostOfTheFloor * static_cast<float>(cv::countNonZero(floor.inside));
  return spiral && distance(last, middle) < 2 * floor.pitch ? std::optional(last) : std::nullopt;
}

std::optional<End> find_centre(const Floor& floor, cv::Point door, cv::Point middle, float side) {
  std::optional<cv::Point> centre = find_chamber(floor, middle, side);
  if (!centre) centre = find_spiral_end(floor, door, middle);
  if (!centre) return std::nullopt;
  return End{.kind = End::Kind::kChamber, .at = *centre};
}

bool stands_free(const Mark& mark, const Floor& floor) {
  const cv::Rect around =
      grown({mark.centre, cv::Size(1, 1)}, cvCeil(1.5F * mark.radius) + 2, floor.walls.size());
  const Blobs strokes(floor.walls(around), Blobs::Joining::kCorners);
  const int spot = strokes.at(cv::Point(mark.centre) - around.tl());
  return spot != Blobs::kNone && clear_of_edge(strokes[spot].box, around.size());
}

/// The openings that are meant as ends. A lone sign that stands in one moves out of `signs` into
/// it.
std::vector<End> doors_of(const Floor& floor, const std::vector<Gap>& openings,
                          std::vector<Sign>& signs) {
  std::vector<End> doors;
  for (const Gap& opening : openings) {
    // Openings much narrower than the first two are flaws.
    if (doors.size() == 2 && openings[1].width > kStandsOut * opening.width) break;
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
  constexpr float kTinted = 5;
  if (redness(first) > redness(second) + kTinted) return {second, first};
  return {first, second};
}

/// People read from the top left.
ShownEnds in_reading_order(const End& a, const End& b) {
  return a.at.x + 2 * a.at.y <= b.at.x + 2 * b.at.y ? directed(a, b) : directed(b, a);
}

}  // namespace

std::vector<Gap> find_openings(const Floor& floor, const Blobs& pieces, const Rim& rim) {
  const auto pitch_squared = static_cast<double>(floor.pitch * floor.pitch);
  int largest = 0;
  for (const Blob& piece : pieces) largest = std::max(largest, piece.area);
  std::vector<Gap> gaps = rim.gaps;
  std::stable_sort(gaps.begin(), gaps.end(),
                   [](const Gap& a, const Gap& b) { return a.width > b.width; });
  std::vector<Gap> openings;
  for (const Gap& gap : gaps) {
    const int piece = pieces.at(gap.at);
    if (pieces[piece].area < std::max(std::min(4 * pitch_squared, 0.2 * largest), 0.01 * largest))
      continue;
    // An arrow or a letter in an opening splits it in two.
    const auto same = std::find_if(openings.begin(), openings.end(), [&](const Gap& known) {
      return pieces.at(known.at) == piece &&
             distance(known.at, gap.at) < (known.width + gap.width) / 2 + 0.5F * floor.pitch;
    });
    if (same == openings.end()) {
      openings.push_back(gap);
    } else {
      same->width += gap.width;
    }
  }
  constexpr float kNarrowest = 0.45F;  // corridors; anything less is a flaw
  std::erase_if(openings,
                [&](const Gap& gap) { return gap.width < kNarrowest * floor.corridor_width(); });
  return openings;
}

std::optional<ShownEnds> choose_ends(const SheetPicture& picture, const Floor& floor,
                                     const std::vector<Gap>& openings,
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
    std::erase_if(signs, [](const Sign& sign) {
      return sign.end.radius > 0 && sign.salience < kFaintMark && !sign.on_opening;
    });
  }
  if (signs.size() == 2) return in_reading_order(signs[0].end, signs[1].end);

  std::vector<End> doors = doors_of(floor, openings, signs);
  if (doors.size() == 2) return in_reading_order(doors[0], doors[1]);
  const cv::Moments outline = cv::moments(floor.inside, true);
  const cv::Point middle = cv::Point2d(outline.m10, outline.m01) / outline.m00;
  if (doors.size() == 1) {
    const std::optional<End> centre =
        find_centre(floor, doors[0].at, middle, static_cast<float>(std::sqrt(outline.m00)));
    if (centre && (signs.empty() || signs[0].salience < kPlainMark))
      return directed(doors[0], *centre);
  }
  // A blot that touches a wall may be a slip of the pen, so it counts only for want of anything
  // else.
  if (doors.size() == 1) {
    std::erase_if(blots,
                  [&](const Mark& blot) { return distance(blot.centre, middle) > floor.pitch; });
  }
  if (doors.empty() || signs.empty()) add_signs(blots, floor, openings, signs);
  if (signs.size() == 2) return in_reading_order(signs[0].end, signs[1].end);
  if (doors.size() == 1 && signs.size() == 1 && !signs[0].on_opening)
    return directed(doors[0], signs[0].end);
  return std::nullopt;
}

}  // namespace mazesolve
