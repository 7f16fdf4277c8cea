#include "read/outline.hpp"

#include <algorithm>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

/// Pitches. The disc follows the shape of a large maze; a small one has wider doors than bays.
float disc_radius(float side_in_pitches) {
  constexpr float kLargeMazeRadius = 1.2F;  // so that a door two cells wide keeps it out
  constexpr float kLargeMazeSide = 14;      // pitches
  return kLargeMazeRadius * std::max(1.F, kLargeMazeSide / side_in_pitches);
}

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

/// The area under which a piece of floor is a notch in the outline, beside the `largest` piece.
double notch_area(const Floor& floor, double largest) {
  constexpr double kCells = 4;
  // Shares of the largest piece, which bound that in a very small or very large maze.
  constexpr double kLeast = 0.01;
  constexpr double kMost = 0.2;
  return std::clamp(kCells * floor.pitch * floor.pitch, kLeast * largest, kMost * largest);
}

}  // namespace

cv::Mat1b enclose(const Blobs& strokes, std::span<const int> walls, float pitch) {
  const cv::Rect box = strokes.box(walls);
  const float side = static_cast<float>(std::max(box.width, box.height)) / pitch;
  const int radius = std::clamp(cvRound(disc_radius(side) * pitch), 2, kMaxReach - 1);
  const cv::Point pad(radius + 2, radius + 2);  // so that the disc can roll all the way round
  const cv::Rect field(box.tl() - pad, box.br() + pad);
  std::vector<Run> runs;
  for (const int wall : walls)
    runs.insert(runs.end(), strokes.runs(wall).begin(), strokes.runs(wall).end());
  const Blobs places_for_disc(further_than(runs, radius, field), Blobs::Joining::kSides);
  const std::span<const Run> outside = places_for_disc.runs(0);
  cv::Mat1b inside(strokes.mask_size(), uchar{0});
  further_than(outside, radius, {{}, field.size()})({pad, box.size()}).copyTo(inside(box));
  return inside;
}

Rim trace_rim(const Floor& floor, const cv::Mat1b& seen) {
  std::vector<std::vector<cv::Point>> contours;
  cv::findContours(floor.inside, contours, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
  constexpr float kSag = 0.25F;  // pitches by which the outline dips into a gap
  const int depth = cvCeil(kSag * floor.pitch) + 2;
  constexpr Ramp kFarFromWalls{0.28F, 0.52F};  // corridors; the middle of one has 0.5
  // A sliver of floor that the outline crosses aslant is no wider for that.
  constexpr float kWidestAcross = 5;  // times the clearance
  Rim rim;
  for (std::vector<cv::Point>& contour : contours) {
    if (const cv::Moments shape = cv::moments(contour); shape.m00 > rim.shape.m00)
      rim.shape = shape;
    const auto closed = [&](cv::Point point) { return floor.open(point) == 0; };
    std::rotate(contour.begin(), std::find_if(contour.begin(), contour.end(), closed),
                contour.end());
    for (const cv::Point point : contour) {
      rim.length += 1;
      rim.open_length += kFarFromWalls((floor.clearance(point) - 0.5F) / floor.corridor_width());
      if (near_unseen(seen, point, depth)) rim.edge_length += 1;
    }
    for (auto first = std::find_if_not(contour.begin(), contour.end(), closed);
         first != contour.end();) {
      const auto last = std::find_if(first, contour.end(), closed);
      const cv::Point middle = first[(last - first) / 2];
      const auto span = static_cast<float>(cv::norm(*first - last[-1]));
      rim.gaps.push_back(
          {middle, std::min(span + 2 * floor.margin, kWidestAcross * floor.clearance(middle)),
           beside_cut_wall(floor, seen, *first) && beside_cut_wall(floor, seen, last[-1])});
      first = std::find_if_not(last, contour.end(), closed);
    }
  }
  return rim;
}

std::vector<Gap> find_openings(const Floor& floor, const Blobs& pieces, const Rim& rim) {
  if (rim.gaps.empty()) return {};
  const double largest_notch = notch_area(floor, pieces[pieces.largest()].area);
  std::vector<Gap> gaps = rim.gaps;
  std::stable_sort(gaps.begin(), gaps.end(),
                   [](const Gap& a, const Gap& b) { return a.width > b.width; });
  std::vector<Gap> openings;
  for (const Gap& gap : gaps) {
    if (pieces[pieces.at(gap.at)].area < largest_notch) continue;
    const auto same = std::find_if(openings.begin(), openings.end(), [&](const Gap& known) {
      return are_one_opening(floor, known, gap);
    });
    if (same == openings.end()) {
      openings.push_back(gap);
    } else {
      same->width = std::max(same->width, std::min(same->width + gap.width, floor.pitch));
    }
  }
  constexpr float kNarrowest = 0.45F;  // corridors; anything less is a flaw
  std::erase_if(openings,
                [&](const Gap& gap) { return gap.width < kNarrowest * floor.corridor_width(); });
  for (Gap& opening : openings) opening.at = neck_of(floor, opening.at);
  return openings;
}

cv::Point doorstep_of(const Floor& floor, cv::Point opening) {
  constexpr float kBeyondAnyBay = 5;  // pitches
  const int depth = cvCeil(kBeyondAnyBay * floor.pitch);
  const cv::Rect near = around(opening, depth, floor.open.size());
  cv::Point within;
  int steps = 0;
  spread(floor.open(near), opening - near.tl(), [&](std::span<const cv::Point> wave) {
    within = wave.front();
    return ++steps < depth;
  });
  cv::Point step = opening;
  spread(floor.open(near), within, [&](std::span<const cv::Point> wave) {
    const auto on_outline = std::ranges::find_if(
        wave, [&](cv::Point pixel) { return !all_near(floor.inside, pixel + near.tl(), 1); });
    if (on_outline != wave.end()) step = *on_outline + near.tl();
    return on_outline == wave.end();
  });
  constexpr double kWidestBay = 2.5;  // pitches; anything further is another opening
  const double away = cv::norm(step - opening) / floor.pitch;
  return away > 1 && away < kWidestBay ? neck_of(floor, step) : opening;
}

}  // namespace mazesolve
