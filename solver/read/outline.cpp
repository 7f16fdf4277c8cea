#include "read/outline.hpp"

#include <algorithm>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"
#include "model/labels.hpp"

namespace mazesolve {
namespace {

bool near_unseen(const cv::Mat1b& seen, cv::Point point, int distance) {
  const auto unseen = [&](int x, int y) {
    return seen(std::clamp(point.y + y, 0, seen.rows - 1),
                std::clamp(point.x + x, 0, seen.cols - 1)) == 0;
  };
  return unseen(-distance, 0) || unseen(distance, 0) || unseen(0, -distance) || unseen(0, distance);
}

/// Whether the wall that a gap begins at, a margin from `point`, touches the frame's edge.
bool beside_cut_wall(const Floor& floor, const cv::Mat1b& seen, cv::Point point) {
  const int reach = cvCeil(floor.margin + floor.wall_width) + 2;
  const cv::Rect near = around(point, reach, seen.size());
  return !all_near(seen, point, static_cast<float>(reach)) &&
         cv::countNonZero(floor.walls(near) & ~local_min(seen(near), 1)) > 0;
}

/// An arrow or a letter in an opening splits it into gaps that join just behind it.
bool are_one_opening(const Floor& floor, const Gap& a, const Gap& b) {
  constexpr float kWidestSplit = 1.5F;  // pitches
  if (cv::norm(a.at - b.at) > (a.width + b.width) / 2 + kWidestSplit * floor.pitch) return false;
  const cv::Rect near = grown(cv::Rect(a.at, b.at), cvCeil(floor.pitch), floor.open.size());
  const Blobs pieces(floor.open(near), Blobs::Joining::kSides);
  return pieces.at(a.at - near.tl()) == pieces.at(b.at - near.tl());
}

/// Where a jagged outer wall makes a funnel, the opening is its neck and not its `mouth`.
cv::Point neck_of(const Floor& floor, cv::Point mouth) {
  constexpr float kNarrower = 0.8F;  // of the mouth
  constexpr float kDeepest = 0.8F;   // pitches: short of the next wall
  const cv::Rect near = around(mouth, cvCeil(floor.pitch), floor.open.size());
  const Distances clearance{floor.clearance.steps(near)};
  cv::Point neck = mouth;
  float least = kNarrower * floor.clearance(mouth);
  float steps = 0;
  spread(floor.open(near), mouth - near.tl(), [&](std::span<const cv::Point> wave) {
    const cv::Point middle =
        *std::max_element(wave.begin(), wave.end(),
                          [&](cv::Point a, cv::Point b) { return clearance(a) < clearance(b); });
    if (clearance(middle) < least) {
      least = clearance(middle);
      neck = middle + near.tl();
    }
    return ++steps < kDeepest * floor.pitch;
  });
  return neck;
}

/// The strokes that are long enough to be walls.
std::vector<int> long_ones_of(const Blobs& strokes, float pitch) {
  constexpr float kShortestWall = 0.75F;  // pitches
  std::vector<int> found;
  for (int stroke = 0; stroke < strokes.size(); ++stroke) {
    if (strokes[stroke].extent() >= kShortestWall * pitch) found.push_back(stroke);
  }
  return found;
}

/// `walls` without a frame round the maze: a bare loop of ink that touches none of the others,
/// which have an outer wall of their own. Empty if there is no such frame.
cv::Mat1b without_frame(const cv::Mat1b& walls, const cv::Mat1b& ink, float pitch) {
  constexpr float kBare = 1.12F;  // its length over its hull's
  const cv::Rect all = cv::boundingRect(walls);
  const Blobs lines(ink, Blobs::Joining::kCorners);
  for (int line = 0; line < lines.size(); ++line) {
    const Blob& loop = lines[line];
    if (loop.holes == 0 || 2 * loop.box.area() < all.area() ||
        loop.length > kBare * cv::arcLength(lines.hull({&line, 1}), true)) {
      continue;
    }
    cv::Mat1b frame(walls.size(), 0);
    lines.paint(line, frame, 255);
    cv::Mat1b others = walls & ~local_max(frame, 2);
    const Blobs strokes(others, Blobs::Joining::kCorners);
    const std::vector<int> rest = long_ones_of(strokes, pitch);
    if (rest.empty()) continue;
    const cv::Rect inner = strokes.box(rest);
    if ((inner & loop.box) == inner && 2 * inner.area() > loop.box.area() &&
        is_walled_in(strokes.hull(rest), others, pitch))
      return others;
  }
  return {};
}

}  // namespace

bool is_walled_in(const std::vector<cv::Point>& hull, const cv::Mat1b& walls, float pitch) {
  constexpr float kWalled = 0.8F;
  int points = 0;
  int walled = 0;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    cv::LineIterator side(walls, hull[i], hull[(i + 1) % hull.size()]);
    for (int step = 0; step < side.count; ++step, ++side, ++points)
      walled += any_near(walls, side.pos(), pitch / 6) ? 1 : 0;
  }
  return share(walled, points) > kWalled;
}

Enclosure enclose(const cv::Mat1b& walls, const cv::Mat1b& ink, const cv::Mat1b& labelled,
                  const cv::Mat1b& seen, float pitch) {
  constexpr float kDiscRadius = 0.7F;  // pitches: too wide for a corridor
  const cv::Mat1b unframed = without_frame(walls, ink, pitch);
  const bool framed = !unframed.empty();
  const Blobs strokes(framed ? unframed : walls, Blobs::Joining::kCorners);
  const std::vector<int> long_ones = long_ones_of(strokes, pitch);
  cv::Mat1b inside(walls.size(), uchar{0});
  if (long_ones.empty()) return {inside};
  std::vector<Run> runs;
  for (const int wall : long_ones)
    runs.insert(runs.end(), strokes.runs(wall).begin(), strokes.runs(wall).end());
  cv::fillConvexPoly(inside, strokes.hull(long_ones), 255);
  inside &= local_min(labelled > level_of(0.45), 1);
  // An open corner may lie beyond the walls' hull, but no sliver along the outer wall does.
  if (!framed) inside |= local_min(labelled > level_of(0.8), cvCeil(pitch / 4));

  // Where walls run up to all four edges of a picture that is all maze, those are its outline.
  constexpr float kNearlyAll = 0.85F;
  const cv::Rect picture = cv::boundingRect(seen);
  if (clear_of_edge(picture, seen.size()) &&
      (grown(strokes.box(long_ones), 2, seen.size()) & picture) == picture &&
      share(cv::countNonZero(inside), picture.area()) > kNearlyAll)
    return {seen.clone()};

  const cv::Rect box = strokes.box(long_ones) | cv::boundingRect(inside);
  const int radius = std::clamp(cvRound(kDiscRadius * pitch), 2, kMaxReach - 1);
  const cv::Point pad(radius + 2, radius + 2);  // so that the disc can roll all the way round
  const cv::Rect field(box.tl() - pad, box.br() + pad);
  cv::Mat1b free = further_than(runs, radius, field);
  free({pad, box.size()}).setTo(0, inside(box));
  const Blobs places_for_disc(free, Blobs::Joining::kSides);
  inside(box) |=
      further_than(places_for_disc.runs(0), radius, {{}, field.size()})({pad, box.size()});
  return {inside, framed};
}

Rim trace_rim(const Floor& floor, const cv::Mat1b& seen) {
  std::vector<std::vector<cv::Point>> contours;
  cv::findContours(floor.inside, contours, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
  constexpr float kSag = 0.25F;  // pitches by which the outline dips into a gap
  const int depth = cvCeil(kSag * floor.pitch) + 2;
  // A sliver of floor that the outline crosses aslant is no wider for that.
  constexpr float kWidestAcross = 5;  // times the clearance
  Rim rim;
  rim.seen_area = cv::countNonZero(seen);
  const Blobs pieces(floor.open, Blobs::Joining::kSides);
  for (std::vector<cv::Point>& contour : contours) {
    if (const cv::Moments shape = cv::moments(contour); shape.m00 > rim.shape.m00)
      rim.shape = shape;
    const auto closed = [&](cv::Point point) { return floor.open(point) == 0; };
    std::rotate(contour.begin(), std::find_if(contour.begin(), contour.end(), closed),
                contour.end());
    for (const cv::Point point : contour) {
      rim.length += 1;
      if (near_unseen(seen, point, depth)) rim.edge_length += 1;
    }
    for (auto first = std::find_if_not(contour.begin(), contour.end(), closed);
         first != contour.end();) {
      const auto last = std::find_if(first, contour.end(), closed);
      const cv::Point middle = first[(last - first) / 2];
      const auto span = static_cast<float>(cv::norm(*first - last[-1]));
      rim.gaps.push_back(
          {middle, std::min(span + 2 * floor.margin, kWidestAcross * floor.clearance(middle)),
           static_cast<float>(last - first),
           beside_cut_wall(floor, seen, *first) && beside_cut_wall(floor, seen, last[-1]),
           pieces[pieces.at(middle)].area});
      first = std::find_if_not(last, contour.end(), closed);
    }
  }
  return rim;
}

bool is_walled_in(const Rim& rim, const Floor& floor) {
  constexpr float kWideDoors = 7;  // pitches, together
  constexpr float kOpen = 0.16F;   // of the rim
  constexpr float kNotch = 0.6F;   // square pitches of floor behind a gap
  float open = 0;
  for (const Gap& gap : rim.gaps)
    open += static_cast<float>(gap.area) > kNotch * floor.pitch * floor.pitch ? gap.length : 0;
  return open < std::max(kWideDoors * floor.pitch, kOpen * rim.length);
}

bool hangs_together(const Floor& floor, float part) {
  std::vector<int> areas{0, 0};
  for (const Blob& piece : Blobs(floor.open, Blobs::Joining::kSides)) areas.push_back(piece.area);
  std::ranges::partial_sort(areas, areas.begin() + 2, std::greater());
  return share(areas[0] + areas[1], cv::countNonZero(floor.open)) > part;
}

bool is_large(const Floor& floor) {
  constexpr float kCells = 70;
  return static_cast<float>(cv::countNonZero(floor.inside)) > kCells * floor.pitch * floor.pitch;
}

int count_loops(const cv::Mat1b& walls, const cv::Mat1b& inside, float pitch) {
  cv::Mat1b open = inside.clone();
  const Blobs strokes(local_max(walls, 1), Blobs::Joining::kCorners);
  for (int stroke = 0; stroke < strokes.size(); ++stroke) {
    if (strokes[stroke].extent() > pitch) strokes.paint(stroke, open, 0);
  }
  int loops = 0;
  for (const Blob& piece : Blobs(open, Blobs::Joining::kSides)) loops += piece.holes;
  return loops;
}

cv::Mat1b corridors_of(const Floor& floor) {
  // A notch has less than so many cells. Shares of the largest piece bound that in a very small or
  // very large maze.
  constexpr double kCells = 4;
  constexpr double kLeast = 0.01;
  constexpr double kMost = 0.2;
  const Blobs pieces(floor.open, Blobs::Joining::kSides);
  cv::Mat1b corridors(floor.open.size(), 0);
  if (pieces.size() == 0) return corridors;
  const double largest = pieces[pieces.largest()].area;
  const double least =
      std::clamp(kCells * floor.pitch * floor.pitch, kLeast * largest, kMost * largest);
  for (int piece = 0; piece < pieces.size(); ++piece) {
    if (pieces[piece].area >= least) pieces.paint(piece, corridors, 255);
  }
  return corridors;
}

std::vector<Gap> find_openings(const Floor& floor, const Rim& rim) {
  if (rim.gaps.empty()) return {};
  std::vector<Gap> gaps = rim.gaps;
  std::stable_sort(gaps.begin(), gaps.end(),
                   [](const Gap& a, const Gap& b) { return a.width > b.width; });
  std::vector<Gap> openings;
  for (const Gap& gap : gaps) {
    if (floor.open(gap.at) == 0) continue;
    const auto same = std::find_if(openings.begin(), openings.end(), [&](const Gap& known) {
      return are_one_opening(floor, known, gap);
    });
    if (same == openings.end()) {
      openings.push_back(gap);
    } else {
      same->width = std::max(same->width, std::min(same->width + gap.width, floor.pitch));
    }
  }
  constexpr float kNarrowest = 0.3F;  // corridors; anything less is a flaw
  std::erase_if(openings,
                [&](const Gap& gap) { return gap.width < kNarrowest * floor.corridor_width(); });
  for (Gap& opening : openings) opening.at = neck_of(floor, opening.at);
  return openings;
}

}  // namespace mazesolve
