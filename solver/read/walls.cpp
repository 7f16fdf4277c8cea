#include "read/walls.hpp"

#include <algorithm>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"
#include "read/group.hpp"
#include "read/outline.hpp"

namespace mazesolve {
namespace {

constexpr float kShortestMaze = 12;  // pitches of wall

cv::Mat1b strokes_at(const SheetInk& ink, const Sketch& sketch, const cv::Mat1b& level) {
  constexpr float kGrain = 0.07F;  // corridors: half the widest hole in a chalked or hatched stroke
  constexpr float kRagged = 0.25F;  // wall widths by which a stroke's edge wanders
  const int grain =
      cvFloor(std::min(kGrain * (sketch.pitch - sketch.wall_width), kRagged * sketch.wall_width));
  cv::Mat1b strokes = (ink.ink > level) & ~ink.colour.cover;
  if (sketch.fence.dark) strokes |= ink.filled & ~ink.colour.cover;
  if (sketch.fence.hull) {
    cv::Mat1b within(strokes.size(), uchar{0});
    cv::fillConvexPoly(within, sketch.hull, 255);
    strokes &= local_max(within, cvCeil(kRagged * sketch.wall_width));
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

/// Whether only a pinhole parts a long stroke from one of `others`, as where a hairline fades.
bool is_broken_off(const Blobs& blobs, int blob, std::span<const int> others, float pitch) {
  constexpr float kLong = 3;         // pitches: no arrow or letter reaches so far
  constexpr int kAcrossPinhole = 2;  // pixels
  if (blobs[blob].extent() < kLong * pitch) return false;
  cv::Mat1b own(blobs.mask_size(), uchar{0});
  cv::Mat1b rest = own.clone();
  blobs.paint(blob, own, 255);
  const cv::Rect near = grown(blobs[blob].box, kAcrossPinhole, own.size());
  for (const int other : others) {
    if (!(blobs[other].box & near).empty()) blobs.paint(other, rest, 255);
  }
  return cv::countNonZero(local_max(own(near), kAcrossPinhole) & rest(near)) > 0;
}

/// Draws the outline round the group's main strokes and those lesser ones that carry it on, and
/// returns them all. Arrows, labels and cartoons reach further out, and are left outside.
std::vector<int> draw_outline(const Blobs& blobs, const Group& group, Floor& floor) {
  constexpr float kLesserStroke = 0.04F;   // of the group's length, each
  constexpr float kLesserStrokes = 0.12F;  // and together
  constexpr float kCarriesOn = 0.9F;       // pitches from the outline: one more corridor at most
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
    if (!hugs(blobs, blob, floor.inside, kCarriesOn * group.pitch) &&
        !is_broken_off(blobs, blob, members, group.pitch))
      continue;
    members.push_back(blob);
    grew = grew || !hugs(blobs, blob, floor.inside, 0);
  }
  if (grew) floor.inside = enclose(blobs, members, group.pitch);
  std::sort(members.begin(), members.end());
  return members;
}

/// What is left of a mark's rim, when its colour has been taken away.
bool is_rim_of_mark(const Blobs& blobs, int blob, const SheetInk& ink, float pitch) {
  constexpr float kColourBleed = 2 * kChromaStep;
  return blobs[blob].extent() < pitch && hugs(blobs, blob, ink.colour.cover, kColourBleed);
}

/// A faint speck, or anything outside the maze.
bool is_stray(const Blob& blob, const SheetInk& ink, const Floor& floor) {
  constexpr float kSpeckPitches = 0.2F;
  constexpr float kSpeckWallWidths = 1.2F;  // a post that stands alone is no speck
  constexpr float kFaint = 0.6F;            // of a wall's ink
  const float speck = std::max(kSpeckPitches * floor.pitch, kSpeckWallWidths * floor.wall_width);
  return (blob.extent() < speck && ink.beside(cv::Point(blob.centre)) < kFaint * ink.wall_ink) ||
         !any_near(floor.inside, blob.centre, floor.wall_width);
}

/// A short stroke by the outline of a maze that is `side` across.
bool may_be_plug(const Blob& blob, const Floor& floor, float side) {
  constexpr float kMostPitches = 2.5F;  // as a word has
  constexpr float kMostSides = 0.25F;
  return blob.extent() < std::min(kMostPitches * floor.pitch, kMostSides * side) &&
         !all_near(floor.inside, blob.centre, (floor.pitch + blob.extent()) / 2);
}

/// Rubs out specks and what lies outside, and takes stock of the strokes that remain.
void sort_strokes(const Blobs& blobs, const Group& group, const SheetInk& ink, Walls& walls) {
  // A stroke reaches further than a letter does, by either measure.
  constexpr Ramp kManyPitches{2, 6};
  constexpr Ramp kMuchOfTheSide{0.1F, 0.3F};
  constexpr int kHolesPerScrap = 4;  // most holes are the grain of a stroke
  Floor& floor = walls.floor;
  const cv::Rect box = cv::boundingRect(walls.hull);
  const auto side = static_cast<float>(std::max(box.width, box.height));
  float all = 0;
  float coherent = 0;
  for (int index = 0; index < blobs.size(); ++index) {
    const Blob& blob = blobs[index];
    if (is_rim_of_mark(blobs, index, ink, floor.pitch) ||
        (!group.has(index) && is_stray(blob, ink, floor))) {
      blobs.paint(index, floor.walls, 0);
      continue;
    }
    if (may_be_plug(blob, floor, side)) {
      walls.plugs.insert(walls.plugs.end(), blobs.runs(index).begin(), blobs.runs(index).end());
    }
    all += blob.length;
    coherent += blob.length * std::max(kManyPitches(blob.extent() / floor.pitch),
                                       kMuchOfTheSide(blob.extent() / side));
    walls.scraps += 1 + blob.holes / kHolesPerScrap;
  }
  walls.coherent = share(coherent, all);
}

/// The strokes of the drawing that was sketched.
std::vector<int> seeds_of(const Blobs& blobs, const Sketch& sketch) {
  constexpr float kShortestWall = 0.8F;  // pitches
  // Of a stroke's ink, within the hull. Walls that run into the dark are mostly outside it.
  constexpr float kMostly = 0.5F;
  constexpr float kPartly = 0.1F;
  return strokes_within(blobs, sketch.hull, kShortestWall * sketch.pitch,
                        sketch.fence.dark ? kPartly : kMostly);
}

void measure(const SheetInk& ink, Walls& walls) {
  Floor& floor = walls.floor;
  floor.clearance = distances_to(floor.walls, cvRound(floor.reach()));
  walls.texture = measure_texture(ink, floor, cv::boundingRect(walls.hull));
}

}  // namespace

std::optional<Walls> read_walls(const SheetInk& ink, const Sketch& sketch, InkLevel level,
                                const cv::Mat1b& within) {
  Walls walls;
  Floor& floor = walls.floor;
  floor.walls = strokes_at(ink, sketch, ink.wall_level(level));
  if (!within.empty()) floor.walls &= within;
  const Blobs blobs(floor.walls, Blobs::Joining::kCorners);
  const std::vector<int> seeds = seeds_of(blobs, sketch);
  if (seeds.empty()) return std::nullopt;
  const Group drawing = Gatherer(blobs).gather({}, seeds);
  if (drawing.length < kShortestMaze * drawing.pitch) return std::nullopt;
  Group group;
  group.add(blobs, draw_outline(blobs, drawing, floor));
  walls.hull = group.hull;
  walls.length = group.length;
  floor.wall_width = group.wall_width();
  floor.pitch = std::max(share(cv::countNonZero(floor.inside), group.length), floor.wall_width + 1);
  sort_strokes(blobs, group, ink, walls);
  floor.walls |= ink.filled & floor.inside & ~ink.colour.cover;
  measure(ink, walls);
  return walls;
}

Walls unplugged(const SheetInk& ink, const Walls& walls) {
  Walls open = walls;
  open.floor.walls = walls.floor.walls.clone();
  paint(walls.plugs, open.floor.walls, 0);
  measure(ink, open);
  return open;
}

}  // namespace mazesolve
