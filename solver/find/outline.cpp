#include "find/outline.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "find/morphology.hpp"
#include "find/statistics.hpp"

namespace mazesolve {
namespace {

/// Pitches. The disc follows the shape of a large maze; a small one has wider doors than bays.
float disc_radius(float side_in_pitches) {
  constexpr float kLargeMazeRadius = 1.2F;
  constexpr float kLargeMazeSide = 14;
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
  const cv::Rect around = grown({point, cv::Size(1, 1)}, reach, seen.size());
  return !all_near(seen, point, static_cast<float>(reach)) &&
         cv::countNonZero(floor.walls(around) & ~local_min(seen(around), 1)) > 0;
}

/// An arrow or a letter in an opening splits it into gaps that join just behind it.
bool are_one_opening(const Floor& floor, const Gap& a, const Gap& b) {
  constexpr float kWidestSplit = 1.5F;  // pitches
  if (cv::norm(a.at - b.at) > (a.width + b.width) / 2 + kWidestSplit * floor.pitch) return false;
  const cv::Rect around = grown(cv::Rect(a.at, b.at), cvCeil(floor.pitch), floor.open.size());
  const Blobs pieces(floor.open(around), Blobs::Joining::kSides);
  return pieces.at(a.at - around.tl()) == pieces.at(b.at - around.tl());
}

/// Where a jagged outer wall makes a funnel, the opening is its neck and not its `mouth`.
cv::Point neck_of(const Floor& floor, cv::Point mouth) {
  constexpr float kNarrower = 0.8F;
  const cv::Rect around = grown({mouth, cv::Size(1, 1)}, cvCeil(floor.pitch), floor.open.size());
  const Distances clearance{floor.clearance.steps(around)};
  cv::Point neck = mouth;
  float least = kNarrower * floor.clearance(mouth);
  float steps = 0;
  spread(floor.open(around), mouth - around.tl(), [&](std::span<const cv::Point> wave) {
    const cv::Point middle =
        *std::max_element(wave.begin(), wave.end(),
                          [&](cv::Point a, cv::Point b) { return clearance(a) < clearance(b); });
    if (clearance(middle) < least) {
      least = clearance(middle);
      neck = middle + around.tl();
    }
    return ++steps < 0.8F * floor.pitch;
  });
  return neck;
}

}  // namespace

cv::Mat1b enclose(const Blobs& strokes, std::span<const int> walls, float pitch) {
  const cv::Rect box = strokes.box(walls);
  const float side = static_cast<float>(std::max(box.width, box.height)) / pitch;
  const int radius = std::clamp(cvRound(disc_radius(side) * pitch), 2, kMaxReach - 1);
  const int pad = radius + 2;
  cv::Mat1b canvas(box.size() + cv::Size(2 * pad, 2 * pad), uchar{0});
  for (const int wall : walls)
    paint(strokes.runs(wall), canvas, 255, cv::Point(pad, pad) - box.tl());
  const Blobs places_for_disc(further_than(canvas, radius), Blobs::Joining::kSides);
  canvas = 0;
  places_for_disc.paint(0, canvas, 255);  // the first one is the outside
  cv::Mat1b inside(strokes.mask_size(), uchar{0});
  further_than(canvas, radius)(cv::Rect({pad, pad}, box.size())).copyTo(inside(box));
  return inside;
}

Rim trace_rim(const Floor& floor, const cv::Mat1b& seen) {
  std::vector<std::vector<cv::Point>> contours;
  cv::findContours(floor.inside, contours, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
  const int depth = cvCeil(0.25F * floor.pitch) + 2;  // within which the outline follows the edge
  // A sliver of floor that the outline crosses aslant is no wider for that.
  constexpr float kWidestAcross = 5;  // times the clearance
  Rim rim;
  for (std::vector<cv::Point>& contour : contours) {
    const auto closed = [&](cv::Point point) { return floor.open(point) == 0; };
    std::rotate(contour.begin(), std::find_if(contour.begin(), contour.end(), closed),
                contour.end());
    for (const cv::Point point : contour) {
      rim.length += 1;
      rim.open_length +=
          ramp((floor.clearance(point) - 0.5F) / floor.corridor_width(), 0.28F, 0.52F);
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

}  // namespace mazesolve
