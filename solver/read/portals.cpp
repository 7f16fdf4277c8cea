#include "read/portals.hpp"

#include <algorithm>
#include <cmath>

#include "image/geometry.hpp"
#include "read/walls.hpp"

namespace mazesolve {
namespace {

constexpr float kStep = 0.5F;  // pixels along a line: no wall or gap is thinner

// In usual widths of a corridor.
constexpr float kNarrowest = 0.55F;
constexpr float kWidest = 1.7F;
constexpr float kWidestSpan = 2.6F;  // of a corridor that meets a bridge aslant

/// The ratio within which two widths are those of one kind of corridor.
constexpr float kAlike = 1.33F;

cv::Point2f across(cv::Point2f way) {
  return {-way.y, way.x};
}

cv::Point2f unit(cv::Point2f way) {
  return way / length(way);
}

float ratio(float a, float b) {
  return std::max(a, b) / std::min(a, b);
}

/// The floor to either side of a point.
struct Chord {
  Chord(const Probe& probe, cv::Point2f at, cv::Point2f way, float limit)
      : left(probe.floor_run(at, -across(way), limit)),
        right(left < limit ? probe.floor_run(at, across(way), limit) : limit) {}

  [[nodiscard]] float span() const { return left + right; }
  /// From the point to the middle.
  [[nodiscard]] float offset() const { return (right - left) / 2; }

  float left, right;
};

/// Centres a portal between the corridor's own walls, and measures it. `at` need only be near.
bool measure(const Probe& probe, float width, Portal& portal) {
  const cv::Point2f way = portal.way;
  // So near that even a notch in the side of a corridor has its own walls there.
  const float standoff = std::max(0.8F, 0.13F * width);
  cv::Point2f before = portal.at - way * standoff;
  const float limit = kWidestSpan * width / 2 + 1;
  const Chord chord(probe, before, way, limit);
  portal.span = chord.span();
  if (std::max(chord.left, chord.right) >= limit || portal.span < kNarrowest * width ||
      std::abs(chord.offset()) > 1 + width / 8)
    return false;
  before += across(way) * chord.offset();
  const float to_wall = probe.floor_run(before, way, width);
  if (to_wall > standoff + 1) return false;
  portal.at = before + way * to_wall;
  portal.thickness = probe.wall_run(portal.at, way, width);
  portal.deck = probe.floor_run(portal.at + way * portal.thickness, way, kWidest * width);
  return portal.thickness < width && portal.deck > kNarrowest * width &&
         portal.deck < kWidest * width;
}

/// How far the portal's wall is from the middle of the deck, so far `along` that.
float rail_distance(const Probe& probe, const Portal& portal, float along) {
  return probe.floor_run(portal.on_deck() + across(portal.way) * along, -portal.way, portal.deck);
}

/// Whether both sides of the deck are straight, and parallel, across the portal's span.
bool has_even_deck(const Probe& probe, const Portal& portal) {
  const float tolerance = std::max(0.6F, portal.deck / 11);
  return std::ranges::all_of(std::array{-portal.span / 2, portal.span / 2}, [&](float along) {
    const cv::Point2f middle = portal.on_deck() + across(portal.way) * along;
    const float near = probe.floor_run(middle, -portal.way, portal.deck);
    const float far = probe.floor_run(middle, portal.way, portal.deck);
    const float slack =
        portal.span > kAlike * portal.deck ? 2 * tolerance : tolerance;  // for a curve
    return std::abs(near - portal.deck / 2) < slack &&
           std::abs(near + far - portal.deck) < 1.5F * slack;
  });
}

/// The cap of a dead end turns back at its corners, and the side of a bridge does not.
int count_rails(const Probe& probe, const Portal& portal) {
  constexpr float kBend = 0.2F;  // decks
  const float beyond = portal.span / 2 + portal.thickness + std::max(0.5F, portal.deck / 12);
  const Chord deck(probe, portal.on_deck(), portal.way, beyond + 1);
  const float right = probe.floor_run(portal.on_deck(), across(portal.way), beyond + 1);
  if (std::min(deck.left, right) < beyond) return 0;
  return static_cast<int>(std::ranges::count_if(std::array{-beyond, beyond}, [&](float along) {
    return rail_distance(probe, portal, along) < (0.5F + kBend) * portal.deck + kStep;
  }));
}

std::optional<Portal> portal_at(const Probe& probe, cv::Point2f pixel, cv::Point2f way,
                                float width) {
  Portal portal{.at = pixel + way * probe.floor_run(pixel, way, 2), .way = way};
  if (!measure(probe, width, portal)) return std::nullopt;
  // The wall's far face has no corners, and so tells its direction better.
  const float half = portal.span / 2;
  const float slope =
      (rail_distance(probe, portal, -half) - rail_distance(probe, portal, half)) / portal.span;
  portal.way = unit(way - across(way) * slope);
  if (!measure(probe, width, portal) || !has_even_deck(probe, portal)) return std::nullopt;
  portal.rails = count_rails(probe, portal);
  const bool has_room = std::ranges::any_of(std::array{0.F, -1.F, 1.F}, [&](float aslant) {
    if (aslant != 0 && portal.span < kAlike * portal.deck) return false;
    return probe.floor_run(portal.at, -unit(portal.way + across(portal.way) * aslant), width) >
           kNarrowest * portal.deck;
  });
  return portal.rails > 0 && has_room ? std::optional(portal) : std::nullopt;
}

/// How far a corridor is off a line that leaves its portal along `way`, in widths of the deck. One
/// that meets the bridge squarely may turn at once; one that is aslant must keep to the line.
float misfit(const Probe& probe, const Portal& portal, cv::Point2f way) {
  constexpr float kLeastSlant = 0.4F;  // the sine of the angle between the two
  constexpr float kBehind = 0.7F;      // decks beyond the portal's last corner
  constexpr float kCurved = 1.6F;      // times as far off, for a tube that bends beneath the bridge
  const float slant = portal.way.dot(way);
  if (slant < kLeastSlant) return HUGE_VALF;
  const float drift = std::abs(across(portal.way).dot(way)) / slant;
  const float if_square = ratio(portal.span, portal.deck) < kAlike ? drift : HUGE_VALF;
  const float back = (drift / 2 + kBehind) * portal.deck;
  if (probe.floor_run(portal.at, -way, back) < back) return if_square;
  const Chord chord(probe, portal.at - way * back, way, 2 * portal.deck);
  // Ink fills a sharp corner, so the span says little of the angle.
  if (ratio(chord.span(), portal.deck) > kAlike ||
      ratio(portal.span * slant, portal.deck) > kAlike * kAlike)
    return if_square;
  return std::min(if_square, std::abs(chord.offset()) / (kCurved * portal.deck));
}

/// Whether nothing but bridges lies between a portal and another, `apart` along `way`. Two that lie
/// side by side have each their own wall, and at most a sliver of floor between.
bool is_bridged(const Probe& probe, const Portal& portal, cv::Point2f way, float apart) {
  constexpr float kSliver = 0.7F;  // decks
  constexpr float kDouble = 1.6F;  // times a portal's thickness
  const float slant = portal.way.dot(way);
  const float deck = portal.deck / slant;
  float along = 0;
  std::optional<float> last_deck;  // where it ended
  while (true) {
    along += probe.wall_run(portal.at + way * along, way, deck);
    if (along > apart - 1) return last_deck && apart - *last_deck < deck;
    const float floor = probe.floor_run(portal.at + way * along, way, 2 * deck);
    if (floor > kWidest * deck) return false;
    if (floor > kSliver * deck) {
      if (last_deck && (along - *last_deck) * slant < kDouble * portal.thickness) return false;
      last_deck = along + floor;
    }
    along += std::max(floor, kStep);
  }
}

cv::Point mouth_of(const Probe& probe, cv::Point2f portal, cv::Point2f way, float width) {
  return portal - way * (probe.floor_run(portal, -way, width) / 2);
}

Crossing crossing(const Probe& probe, const Portal& first, const Portal& second, bool paired) {
  const cv::Point2f way = unit(second.at - first.at);
  return {.tunnel = {.mouths = {mouth_of(probe, first.at, way, first.span),
                                mouth_of(probe, second.at, -way, second.span)},
                     .portals = {first.at, second.at}},
          .deck = first.on_deck(),
          .width = (first.deck + second.deck) / 2,
          .thickness = std::max(first.thickness, second.thickness),
          .paired = paired};
}

/// What lies straight across the deck.
Portal opposite(const Probe& probe, Portal portal) {
  portal.at += portal.way * (portal.thickness + portal.deck);
  portal.thickness = probe.wall_run(portal.at, portal.way, portal.deck);
  portal.at += portal.way * portal.thickness;
  return portal;
}

}  // namespace

float Probe::excess(cv::Point2f point) const {
  const int x = cvFloor(point.x);
  const int y = cvFloor(point.y);
  if (x < 0 || y < 0 || x + 1 >= odds_.cols || y + 1 >= odds_.rows) return kEvenOdds;
  const auto between = [&](const uchar* row) {
    return row[x] + static_cast<float>(row[x + 1] - row[x]) * (point.x - x);
  };
  const float upper = between(odds_[y]);
  return upper + (between(odds_[y + 1]) - upper) * (point.y - y) - (kEvenOdds + 0.5F);
}

std::optional<cv::Point2f> Probe::facing(cv::Point pixel) const {
  const auto at = [&](int x, int y) { return odds_(pixel.y + y, pixel.x + x); };
  if (at(0, 0) > kEvenOdds || std::max({at(1, 0), at(0, 1), at(-1, 0), at(0, -1)}) <= kEvenOdds)
    return std::nullopt;
  const int falling = at(1, 1) - at(-1, -1);
  const int rising = at(1, -1) - at(-1, 1);
  const cv::Point slope(2 * (at(1, 0) - at(-1, 0)) + falling + rising,
                        2 * (at(0, 1) - at(0, -1)) + falling - rising);
  return slope == cv::Point() ? std::nullopt : std::optional(unit(slope));
}

/// Up to where `sign` times the excess turns positive.
float Probe::run(float sign, cv::Point2f from, cv::Point2f way, float limit) const {
  constexpr float kClear = 0.2F;  // pixels from a boundary that `from` may be on
  float before = sign * excess(from + way * kClear);
  if (before > 0) return 0;
  for (int step = 1; step < cvCeil(limit / kStep) + 1; ++step) {
    const float along = kClear + kStep * step;
    const float here = sign * excess(from + way * along);
    if (here > 0) return std::min(along - kStep * here / (here - before), limit);
    before = here;
  }
  return limit;
}

float Probe::floor_run(cv::Point2f from, cv::Point2f way, float limit) const {
  return run(1, from, way, limit);
}

float Probe::wall_run(cv::Point2f from, cv::Point2f way, float limit) const {
  return run(-1, from, way, limit);
}

std::vector<Portal> find_portals(const Probe& probe, const cv::Mat1b& inside, float width) {
  std::vector<Portal> portals;
  for (int y = 1; y + 1 < inside.rows; ++y) {
    for (int x = 1; x + 1 < inside.cols; ++x) {
      const std::optional<cv::Point2f> way =
          inside(y, x) != 0 ? probe.facing({x, y}) : std::nullopt;
      const std::optional<Portal> found =
          way ? portal_at(probe, cv::Point(x, y), *way, width) : std::nullopt;
      if (!found) continue;
      const auto same = std::find_if(portals.rbegin(), portals.rend(), [&](const Portal& known) {
        return length(known.at - found->at) < found->span / 3 && known.way.dot(found->way) > 0.5F;
      });
      if (same == portals.rend()) {
        portals.push_back(*found);
      } else if (found->rails > same->rails) {
        *same = *found;
      }
    }
  }
  return portals;
}

std::vector<Crossing> find_crossings(const Probe& probe, const std::vector<Portal>& portals) {
  constexpr float kLongest = 14;  // decks
  constexpr float kMostMisfit = 0.3F;
  struct Pair {
    float cost;
    std::size_t first, second;
  };
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < portals.size(); ++i) {
    const Portal& first = portals[i];
    // They are in the order of their rows.
    for (std::size_t j = i + 1;
         j < portals.size() && portals[j].at.y < first.at.y + kLongest * first.deck; ++j) {
      const Portal& second = portals[j];
      const float apart = length(second.at - first.at);
      if (apart < first.deck || apart > kLongest * first.deck ||
          first.way.dot(second.way) > -0.7F || first.rails + second.rails < 3)
        continue;
      const cv::Point2f way = (second.at - first.at) / apart;
      // A long tunnel may be no further off its line than a short one.
      const float off = std::max(misfit(probe, first, way), misfit(probe, second, -way)) *
                        std::max(1.F, apart * first.way.dot(way) / (3 * first.deck));
      if (off < kMostMisfit && is_bridged(probe, first, way, apart))
        pairs.push_back({off + apart / first.deck / 4, i, j});
    }
  }
  std::ranges::stable_sort(pairs, {}, &Pair::cost);
  std::vector<Crossing> crossings;
  std::vector<bool> taken(portals.size());
  for (const auto [cost, first, second] : pairs) {
    if (taken[first] || taken[second]) continue;
    taken[first] = taken[second] = true;
    crossings.push_back(crossing(probe, portals[first], portals[second], true));
  }
  for (std::size_t i = 0; i < portals.size(); ++i) {
    if (!taken[i] && portals[i].rails == 2)
      crossings.push_back(crossing(probe, portals[i], opposite(probe, portals[i]), false));
  }
  return crossings;
}

}  // namespace mazesolve
