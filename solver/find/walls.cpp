#include "find/walls.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "find/group.hpp"
#include "find/morphology.hpp"
#include "find/outline.hpp"
#include "find/statistics.hpp"

namespace mazesolve {
namespace {

constexpr float kShortestMaze = 12;  // pitches of wall

cv::Mat1b strokes_at(const SheetInk& ink, const Sketch& sketch, const cv::Mat1b& level) {
  constexpr float kGrain = 0.07F;  // corridors: half the widest hole in a chalked or hatched stroke
  const int grain =
      cvFloor(std::min(kGrain * (sketch.pitch - sketch.wall_width), sketch.wall_width / 4));
  cv::Mat1b strokes = (ink.ink > level) & ~ink.colour.cover;
  if (sketch.fence.dark) strokes |= ink.filled & ~ink.colour.cover;
  if (sketch.fence.hull) {
    cv::Mat1b within(strokes.size(), uchar{0});
    cv::fillConvexPoly(within, sketch.hull, 255);
    strokes &= local_max(within, cvCeil(sketch.wall_width / 4));
  }
  return grain > 0 ? local_min(local_max(strokes, grain), grain) : strokes;
}

/// Whether `mask` is set within `distance` of both ends of each of a blob's runs.
bool hugs(const Blobs& blobs, int blob, const cv::Mat1b& mask, float distance) {
  const std::span<const Run> runs = blobs.runs(blob);
  return std::all_of(runs.begin(), runs.end(), [&](const Run& run) {
    const auto near = [&](int x) {
      return mask(run.y, x) != 0 || any_near(mask, {x, run.y}, distance);
    };
    return near(run.begin) && near(run.end - 1);
  });
}

/// Draws the outline round the group's main strokes and those lesser ones that carry it on, and
/// returns them all. Arrows, labels and cartoons reach further out, and are left outside.
std::vector<int> draw_outline(const Blobs& blobs, const Group& group, Floor& floor) {
  constexpr float kLesserStroke = 0.04F;   // of the group's length, each
  constexpr float kLesserStrokes = 0.12F;  // and together
  std::vector<int> members = group.members;
  blobs.sort_longest_first(members);
  std::vector<int> lesser;
  for (float taken = 0;; members.pop_back()) {
    const float part = blobs[members.back()].length / group.length;
    taken += part;
    if (part > kLesserStroke || taken > kLesserStrokes) break;
    lesser.push_back(members.back());
  }
  floor.inside = enclose(blobs, members, group.pitch);

  bool grew = false;
  for (const int blob : lesser) {
    if (!hugs(blobs, blob, floor.inside, 0.9F * group.pitch)) continue;
    members.push_back(blob);
    grew = grew || !hugs(blobs, blob, floor.inside, 0);
  }
  if (grew) floor.inside = enclose(blobs, members, group.pitch);
  std::sort(members.begin(), members.end());
  return members;
}

/// Rubs out specks and what lies outside, and takes stock of the strokes that remain.
void sort_strokes(const Blobs& blobs, const std::vector<int>& members, const SheetInk& ink,
                  Walls& walls) {
  constexpr float kFaintSpeck = 0.6F;   // of a wall's ink
  constexpr float kLargestPlug = 2.5F;  // pitches
  Floor& floor = walls.floor;
  const float speck = std::max(0.2F * floor.pitch, 1.2F * floor.wall_width);
  const cv::Rect box = cv::boundingRect(walls.hull);
  const auto side = static_cast<float>(std::max(box.width, box.height));
  float all = 0;
  float coherent = 0;
  for (int index = 0; index < blobs.size(); ++index) {
    const Blob& blob = blobs[index];
    if (blob.extent() < floor.pitch && hugs(blobs, index, ink.colour.cover, 2 * kChromaStep)) {
      blobs.paint(index, floor.walls, 0);  // what is left of a mark's rim
      continue;
    }
    const bool member = std::binary_search(members.begin(), members.end(), index);
    if (!member && ((blob.extent() < speck &&
                     ink.beside(cv::Point(blob.centre)) < kFaintSpeck * ink.wall_ink) ||
                    !any_near(floor.inside, blob.centre, floor.wall_width))) {
      blobs.paint(index, floor.walls, 0);
      continue;
    }
    if (blob.extent() < std::min(kLargestPlug * floor.pitch, side / 4) &&
        !all_near(floor.inside, blob.centre, (floor.pitch + blob.extent()) / 2)) {
      walls.plugs.insert(walls.plugs.end(), blobs.runs(index).begin(), blobs.runs(index).end());
    }
    all += blob.length;
    coherent += blob.length * std::max(ramp(blob.extent() / floor.pitch, 2, 6),
                                       ramp(blob.extent() / side, 0.1F, 0.3F));
    walls.scraps += 1 + blob.holes / 4;  // most holes are the grain of a stroke
  }
  walls.coherent = share(coherent, all);
}

void measure_distances(Walls& walls) {
  constexpr float kDeepest = 3;  // wall widths
  Floor& floor = walls.floor;
  floor.clearance = distances_to(floor.walls, cvRound(floor.reach()));
  walls.depth = distances_to(~floor.walls, cvCeil(kDeepest * floor.wall_width));
}

}  // namespace

std::optional<Walls> read_walls(const SheetInk& ink, const Sketch& sketch, InkLevel level) {
  Walls walls;
  Floor& floor = walls.floor;
  floor.walls = strokes_at(ink, sketch, ink.wall_level(level));
  const Blobs blobs(floor.walls, Blobs::Joining::kCorners);
  std::vector<int> seeds =
      strokes_within(blobs, sketch.hull, 0.8F * sketch.pitch, sketch.fence.dark ? 0.1F : 0.5F);
  if (seeds.empty()) return std::nullopt;
  const Group drawing = gather(blobs, std::move(seeds));
  if (drawing.length < kShortestMaze * drawing.pitch) return std::nullopt;
  const std::vector<int> members = draw_outline(blobs, drawing, floor);

  const Group group = group_of(blobs, members);
  walls.hull = group.hull;
  walls.length = group.length;
  floor.wall_width = group.wall_width();
  floor.pitch = std::max(share(cv::countNonZero(floor.inside), group.length), floor.wall_width + 1);
  sort_strokes(blobs, members, ink, walls);
  floor.walls |= ink.filled & floor.inside & ~ink.colour.cover;
  measure_distances(walls);
  return walls;
}

Walls unplugged(const Walls& walls) {
  Walls open = walls;
  open.floor.walls = walls.floor.walls.clone();
  paint(walls.plugs, open.floor.walls, 0);
  measure_distances(open);
  return open;
}

}  // namespace mazesolve
