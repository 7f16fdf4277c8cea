#include "search/polyline.hpp"

#include <algorithm>
#include <cmath>

#include "image/geometry.hpp"
#include "search/clearance.hpp"
#include "search/line_of_sight.hpp"

namespace mazesolve {
namespace {

/// Between the knots that are moved, in corridor widths: three or four round a corner.
constexpr float kSpacing = 0.25F;
/// How far thinning may move the line, in corridor widths. Any more, and corners look cut.
constexpr float kTolerance = 0.04F;
/// In a corridor narrower than this, in pixels, the chain is as near the middle as can be seen.
constexpr float kNarrowestToCentre = 2.5F;
/// Rounds of smoothing and centring. Each can double a knot's clearance, so a chain that may hug
/// the walls needs more.
constexpr int kRounds = 3;
constexpr int kRoundsFromWalls = 9;
/// The share of the middle's clearance that a short cut across a room must keep.
constexpr float kShortCutClearance = 0.95F;
/// The share of the path's own clearance that a robot keeps between waypoints.
constexpr float kWaypointClearance = 0.7F;

bool has_area(const Floor& floor) {
  return floor.open.cols > 1 && floor.open.rows > 1;
}

/// A far index up to `last` for which `reaches` holds, found by doubling and halving; at least the
/// one after `from`.
template <typename Reaches>
int furthest(int from, int last, Reaches reaches) {
  int good = from + 1;
  int bad = last + 1;
  while (good + 1 < bad) {
    const int next = bad > last ? std::min(2 * good - from, last) : (good + bad) / 2;
    (reaches(next) ? good : bad) = next;
  }
  return good;
}

/// Knots on the chain, about `spacing` apart and each in sight of the next.
std::vector<Knot> pick_knots(const Floor& floor, std::span<const cv::Point> pixels, Knot first,
                             Knot last, float spacing) {
  const int stride = std::max(1, cvRound(spacing));
  std::vector<Knot> knots{first};
  knots.reserve((last.source - first.source) / stride + 3);
  const auto on_chain = [&](int index) { return Knot{pixels[index], index}; };
  const auto sees = [&](const Knot& knot) {
    return in_sight(floor.open, knots.back().at, knot.at);
  };
  while (knots.back().source < last.source) {
    const Knot here = knots.back();
    int next = std::min(here.source + stride, last.source);
    // A four-connected chain takes more pixels to cover a diagonal.
    while (next < std::min(here.source + stride * 3 / 2, last.source) &&
           length(on_chain(next).at - here.at) < spacing - 0.5F) {
      ++next;
    }
    if (last.source - next <= stride / 2 && sees(last)) break;
    // The next pixel needs no test, nor would it pass one if the chain steps diagonally by a wall.
    const int sure = here.source + (here.at == on_chain(here.source).at ? 1 : 0);
    while (next > sure && !sees(on_chain(next))) --next;
    knots.push_back(on_chain(next));
  }
  if (knots.back().at != last.at) knots.push_back(last);
  return knots;
}

/// Moves knots onto straight lines wherever those are as clear as a corridor's middle.
void take_short_cuts(const Floor& floor, float spacing, std::vector<Knot>& knots) {
  const Clearance clearance(floor);
  constexpr float kDiagonal = 1.5F;  // pixels: a line with this much to spare is on open floor
  const float least =
      std::max(kShortCutClearance * middle_clearance(floor), floor.margin + kDiagonal);
  const float roomy = least + 1;  // pixels; there is nothing to gain in a usual corridor
  const int last = static_cast<int>(knots.size()) - 1;
  for (int from = 0, to = 1; from < last; from = to) {
    const cv::Point2f start = knots[from].at;
    to = from + 1;
    if (floor.clearance(cv::Point(knots[to].at)) < roomy) continue;
    to = furthest(from, last, [&](int end) {
      return clearance.keeps(start, knots[end].at, least, spacing) &&
             in_sight(floor.open, start, knots[end].at);
    });
    const cv::Point2f step = (knots[to].at - start) / (to - from);
    for (int i = from + 1; i < to; ++i) knots[i].at = start + step * (i - from);
  }
}

/// Puts knots back where they were picked, until each is in sight of the next again.
void undo_unsafe_moves(const Floor& floor, const std::vector<Knot>& picked,
                       std::vector<Knot>& knots) {
  const auto moved = [&](std::size_t i) { return knots[i].at != picked[i].at; };
  for (std::size_t i = 1; i < knots.size();) {
    if ((!moved(i - 1) && !moved(i)) || in_sight(floor.open, knots[i - 1].at, knots[i].at)) {
      ++i;
    } else if (moved(i)) {
      knots[i] = picked[i];
    } else {
      --i;
      knots[i] = picked[i];
    }
  }
}

/// Drops the knots that lie within `tolerance` of a straight line over the open floor.
void thin(const Floor& floor, float tolerance, std::vector<Knot>& knots) {
  const int last = static_cast<int>(knots.size()) - 1;
  std::size_t kept = 1;
  for (int from = 0; from < last;) {
    const cv::Point2f start = knots[from].at;
    from = furthest(from, last, [&](int end) {
      const cv::Point2f way = knots[end].at - start;
      const float limit = tolerance * length(way);
      for (int i = from + 1; i < end; ++i) {
        const cv::Point2f offset = knots[i].at - start;
        if (std::abs(way.x * offset.y - way.y * offset.x) > limit) return false;
      }
      return in_sight(floor.open, start, knots[end].at);
    });
    knots[kept++] = knots[from];
  }
  knots.resize(kept);
}

std::vector<Knot> smooth_on_one_level(const Floor& floor, std::span<const cv::Point> pixels,
                                      Knot first, Knot last, int rounds) {
  const float width = std::max(floor.corridor_width(), 1.F);
  const float spacing = std::max(kSpacing * width, 1.F);
  const std::vector<Knot> picked = pick_knots(floor, pixels, first, last, spacing);
  std::vector<Knot> knots = picked;
  if (has_area(floor)) {
    take_short_cuts(floor, spacing, knots);
    if (width >= kNarrowestToCentre) centre(floor, rounds, knots);
    undo_unsafe_moves(floor, picked, knots);
  }
  thin(floor, kTolerance * width, knots);
  return knots;
}

/// Where the chain steps through a tunnel, both mouths are knots that do not move.
std::vector<Knot> smooth(const Floor& floor, std::span<const cv::Point> pixels, Knot first,
                         Knot last, int rounds) {
  std::vector<Knot> knots;
  for (int i = first.source; !floor.tunnels.empty() && i < last.source; ++i) {
    const cv::Point step = pixels[i + 1] - pixels[i];
    if (step.dot(step) <= 2) continue;
    knots.append_range(smooth_on_one_level(floor, pixels, first, {pixels[i], i}, rounds));
    first = {pixels[i + 1], i + 1};
  }
  knots.append_range(smooth_on_one_level(floor, pixels, first, last, rounds));
  return knots;
}

}  // namespace

std::vector<Knot> centred_between(const Floor& floor, std::span<const cv::Point> pixels, Knot first,
                                  Knot last) {
  return smooth(floor, pixels, first, last, kRounds);
}

std::vector<cv::Point2f> centred(const Floor& floor, std::span<const cv::Point> pixels) {
  if (pixels.empty()) return {};
  const Knot last{pixels.back(), static_cast<int>(pixels.size()) - 1};
  std::vector<cv::Point2f> path;
  for (const Knot& knot : smooth(floor, pixels, {pixels.front(), 0}, last, kRoundsFromWalls)) {
    path.push_back(knot.at);
  }
  return path;
}

std::vector<cv::Point2f> waypoints(const Floor& floor, std::span<const cv::Point2f> path) {
  if (path.size() < 3 || !has_area(floor)) return {path.begin(), path.end()};
  const Clearance clearance(floor);
  const float enough = middle_clearance(floor);
  const float step = std::max(enough / 4, 1.F);
  const int last = static_cast<int>(path.size()) - 1;
  std::vector<cv::Point2f> points{path.front()};
  for (int from = 0; from < last;) {
    const float here = std::min(clearance(path[from]), enough);
    from = furthest(from, last, [&](int end) {
      const float least = kWaypointClearance * std::min(here, clearance(path[end]));
      return clearance.keeps(path[from], path[end], least, step) &&
             in_sight(floor.open, path[from], path[end]);
    });
    points.push_back(path[from]);
  }
  return points;
}

}  // namespace mazesolve
