#include "search/polyline.hpp"

#include <algorithm>
#include <cmath>

#include "image/geometry.hpp"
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
/// The most that smoothing moves a knot in a round, as a share of its clearance: the line must not
/// tighten round the end of a wall faster than it is pushed away.
constexpr float kMaxPull = 0.25F;
/// The most clearance that a knot seeks, as a multiple of what its neighbours can have.
constexpr float kBeyondDoor = 1.05F;
/// The share of the middle's clearance that a short cut across a room must keep.
constexpr float kShortCutClearance = 0.95F;
/// The share of the path's own clearance that a robot keeps between waypoints.
constexpr float kWaypointClearance = 0.7F;

/// The clearance between pixels. Beyond the map its edge repeats.
class Clearance {
 public:
  explicit Clearance(const Floor& floor)
      : values_(floor.clearance.steps[0]),
        stride_(static_cast<std::ptrdiff_t>(floor.clearance.steps.step1())),
        limit_(cv::Point2f(cv::Point(floor.walls.size())) - cv::Point2f(1.01F, 1.01F)) {}

  [[nodiscard]] cv::Point2f within(cv::Point2f point) const {
    return {std::min(std::max(point.x, 0.F), limit_.x), std::min(std::max(point.y, 0.F), limit_.y)};
  }

  float operator()(cv::Point2f point) const {
    const auto [x, y] = within(point);
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const short* above = values_ + row * stride_ + column;
    const short* below = above + stride_;
    const float right = x - static_cast<float>(column);
    const float top = above[0] + (above[1] - above[0]) * right;
    const float bottom = below[0] + (below[1] - below[0]) * right;
    return (top + (bottom - top) * (y - static_cast<float>(row))) / Distances::kStepsPerPixel;
  }

  /// Whether a line has `least` clearance wherever it is looked at, which is every `step` pixels.
  [[nodiscard]] bool keeps(cv::Point2f from, cv::Point2f to, float least, float step) const {
    const float total = length(to - from);
    for (float along = step; along < total;) {
      const float spare = (*this)(from + (to - from) * (along / total)) - least;
      if (spare < 0) return false;
      along += std::max(spare, step);
    }
    return true;
  }

 private:
  const short* values_;
  std::ptrdiff_t stride_;
  cv::Point2f limit_;
};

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
  const float least = std::max(kShortCutClearance * middle_clearance(floor), floor.margin + 1.5F);
  const int last = static_cast<int>(knots.size()) - 1;
  for (int from = 0, to = 1; from < last; from = to) {
    const cv::Point2f start = knots[from].at;
    to = from + 1;
    if (floor.clearance(cv::Point(knots[to].at)) < least) continue;
    to = furthest(from, last, [&](int end) {
      return clearance.keeps(start, knots[end].at, least, spacing) &&
             in_sight(floor.open, start, knots[end].at);
    });
    const cv::Point2f step = (knots[to].at - start) / (to - from);
    for (int i = from + 1; i < to; ++i) knots[i].at = start + step * (i - from);
  }
}

/// The clearance across the line at one knot.
struct Section {
  cv::Point2f at;
  cv::Point2f across;  ///< of length 1
  float here = 0;
  float to_ridge = 0;  ///< along `across`

  [[nodiscard]] float ridge() const { return here + std::abs(to_ridge); }
};

/// One round: each knot is drawn toward its neighbours, then pushed sideways away from the walls.
/// The push ends at the middle's clearance, so that rooms and side openings do not attract it, and
/// near that of a narrow door beside it, so that it does not zigzag between doors.
void relax(const Floor& floor, std::vector<Knot>& knots, std::vector<Section>& sections) {
  const Clearance clearance(floor);
  const float enough = middle_clearance(floor);
  sections.assign(knots.size(), {.at = {}, .across = {}, .here = enough});
  for (std::size_t i = 1; i + 1 < knots.size(); ++i) {
    Section& section = sections[i];
    const cv::Point2f pull = (knots[i - 1].at + knots[i + 1].at) * 0.25F - knots[i].at * 0.5F;
    const float most = kMaxPull * floor.clearance(cv::Point(knots[i].at));
    section.at = knots[i].at + pull * (most / std::max(length(pull), most + 1e-3F));
    section.here = clearance(section.at);
    if (section.here >= enough) continue;
    // Across a corridor the clearance is a roof with slopes of 1, whose ridge two samples locate.
    const cv::Point2f along = knots[i + 1].at - knots[i - 1].at;
    section.across = cv::Point2f(-along.y, along.x) / (length(along) + 1e-3F);
    const cv::Point2f look = section.across * std::min(section.here, enough / 2);
    section.to_ridge = (clearance(section.at + look) - clearance(section.at - look)) / 2;
  }
  for (std::size_t i = 1; i + 1 < knots.size(); ++i) {
    const Section& section = sections[i];
    const float door = std::min(sections[i - 1].ridge(), sections[i + 1].ridge());
    const float wanted = std::max(std::min(enough, kBeyondDoor * door) - section.here, 0.F);
    const cv::Point2f at = clearance.within(
        section.at + section.across * std::clamp(section.to_ridge, -wanted, wanted));
    if (floor.open(cv::Point(at)) != 0) knots[i].at = at;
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

std::vector<Knot> smooth(const Floor& floor, std::span<const cv::Point> pixels, Knot first,
                         Knot last, int rounds) {
  const float width = std::max(floor.corridor_width(), 1.F);
  const float spacing = std::max(kSpacing * width, 1.F);
  const std::vector<Knot> picked = pick_knots(floor, pixels, first, last, spacing);
  std::vector<Knot> knots = picked;
  if (has_area(floor)) {
    take_short_cuts(floor, spacing, knots);
    std::vector<Section> sections;
    for (int round = 0; round < rounds && width >= kNarrowestToCentre; ++round)
      relax(floor, knots, sections);
    undo_unsafe_moves(floor, picked, knots);
  }
  thin(floor, kTolerance * width, knots);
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
