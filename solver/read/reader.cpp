#include "read/reader.hpp"

#include <algorithm>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/sample.hpp"
#include "mask/morphology.hpp"
#include "network/labelling.hpp"
#include "read/bridges.hpp"
#include "read/colour.hpp"
#include "read/decision.hpp"
#include "read/ends.hpp"
#include "read/hue.hpp"
#include "read/polarity.hpp"
#include "read/unseen.hpp"

namespace mazesolve {
namespace {

constexpr double kPassesToSample = 0.4;

bool is_near(const cv::Mat1b& unseen, cv::Point point, float pixels) {
  return !unseen.empty() && any_near(unseen, point, pixels);
}

/// Whether nothing hides a part of the outline.
bool is_in_sight(const Reading& reading) {
  const cv::Mat1b& inside = reading.floor.inside;
  return reading.unseen.empty() ||
         cv::countNonZero(reading.unseen & local_max(inside, 2) & ~local_min(inside, 2)) == 0;
}

/// Sets the floor of `reading`, and all else that follows from its walls. Returns
/// `Covers::figures`.
cv::Mat1b lay_floor(const SheetLabels& labels, const MapLayout& map, const WallEvidence& walls,
                    const cv::Mat1b& inside, const GivenEnds& given, Reading& reading) {
  constexpr float kFlaw = 0.1F;  // corridors: a narrower gap in a wall is no way through
  Floor& floor = reading.floor;
  floor.wall_width = walls.width;
  floor.inside = inside;
  const Covers covers = find_covers(labels, map, reading.picture.luma, given, floor);
  reading.unseen = covers.unseen;
  if (!reading.unseen.empty()) floor.walls |= reading.unseen & floor.inside;
  floor.margin = std::max(1.F, floor.margin_closing(kFlaw));
  floor.measure();
  reading.bounds = cv::Rect2f(cv::boundingRect(floor.inside)) - cv::Point2f(0.5F, 0.5F);
  reading.polarity = walls.polarity;
  reading.plain_ink = walls.ink_agreement > kInked;
  reading.ink_window = walls.ink_window;
  return covers.figures;
}

/// See `Reading::attempt`. The label fades where a line nears a wall or a mark, and ink fills in.
cv::Mat1b find_attempt(const SheetLabels& labels, const MapLayout& map, const cv::Mat1b& strokes,
                       std::span<const Mark> marks, const Floor& floor) {
  constexpr float kBlurredMark = 1.4F;  // radii
  if (labels.cells_of(Label::kAttempt, 0.5) == 0) return {};
  const cv::Mat1b labelled = labels.on(map, Label::kAttempt) > level_of(0.5);
  cv::Mat1b loose_ink = strokes & ~local_max(floor.walls, 1);
  for (const Mark& mark : marks)
    cv::circle(loose_ink, mark.centre, cvCeil(kBlurredMark * mark.radius), 0, cv::FILLED);
  return (labelled | (loose_ink & local_max(labelled, cvCeil(floor.pitch)))) & floor.inside;
}

/// Whether the network would see the maze much better with the layout that `labels` suggest.
bool is_ill_framed(const Image& frame, const SheetLabels& labels, const Candidate& maze) {
  constexpr float kFiner = 1.25F;  // times the scale
  constexpr float kCoarser = 1.7F;
  const float ratio = lay_out_for_labelling(frame, maze).scale / labels.layout().scale;
  return labels.is_cut() || ratio > kFiner || ratio < 1 / kCoarser;
}

/// Room for a maze that has run off its picture.
Candidate widened(Candidate maze) {
  constexpr float kGrowth = 1.7F;
  const cv::Point2f middle = centre_of(cv::boundingRect(maze.hull));
  for (cv::Point2f& corner : maze.hull) corner = middle + (corner - middle) * kGrowth;
  maze.shaped = true;
  return maze;
}

/// `seen`, unless it is empty, is a mask of the pixels of `frame` that are known.
Task<Labels> label_view(const Image& frame, const MapLayout& layout, bool negative,
                        TimeSlicer& slicer, cv::Mat1b seen = {}) {
  co_await slicer.before(kPassesToSample * layout.size.area());
  SheetPicture picture = take_picture(frame, layout.to_frame, layout.size);
  if (!seen.empty()) picture.seen &= warped(seen, layout.to_frame, layout.size) > level_of(0.5);
  if (negative) picture.luma = ~picture.luma;
  co_return co_await label_sheet(picture, slicer);
}

}  // namespace

Task<std::optional<SheetLabels>> label_candidate(const Image& frame, Candidate candidate,
                                                 TimeSlicer& slicer) {
  constexpr int kMostLooks = 4;
  constexpr float kHopeless = 0.6F;  // probability
  for (int look = 1;; ++look) {
    const MapLayout layout = lay_out_for_labelling(frame, candidate);
    SheetLabels labels(co_await label_view(frame, layout, candidate.negative, slicer), layout,
                       candidate);
    const std::optional<Candidate> maze = labels.maze();
    if (!maze || maze->probability < kHopeless) co_return std::nullopt;
    if (look == kMostLooks || !is_ill_framed(frame, labels, *maze)) co_return labels;
    candidate = labels.is_cut() && look > 1 ? widened(*maze) : *maze;
  }
}

Task<SheetLabels> label_again(const Image& frame, const SheetLabels& earlier, int view,
                              TimeSlicer& slicer) {
  const Candidate maze = earlier.maze().value_or(Candidate());
  const MapLayout layout = lay_out_for_labelling(frame, maze, view);
  Labels labels = co_await label_view(frame, layout, maze.negative, slicer);
  co_await slicer.before(layout.size.area());
  earlier.average_into(labels, layout, 1.0 / (view + 1));
  co_return SheetLabels(std::move(labels), layout, maze);
}

Task<Reading> read_map(const Image& frame, Reading reading, const SheetLabels& labels,
                       MapLayout map, GivenEnds given, TimeSlicer& slicer) {
  constexpr float kConnected = 0.25F;  // of the floor
  constexpr float kSharp = 2.5F;       // map pixels of edge
  // A fingertip looks like a mark, and a wall that runs under a cover seems to end there. Pitches.
  constexpr float kMarkAtCover = 0.5F;
  constexpr float kDoorAtCover = 1.2F;
  const Candidate maze = labels.maze().value_or(Candidate());
  const Work pass = map.size.area();
  Floor& floor = reading.floor;
  floor.pitch = maze.pitch * map.scale;

  co_await slicer.before(pass);
  const cv::Mat1b inside = labels.on(map, Label::kInside) & reading.picture.seen;
  const cv::Mat1b other_ink = labels.other_ink(map);
  WallEvidence walls =
      weigh_walls(labels.on(map, Label::kWall), other_ink, inside, reading.picture, floor.pitch);

  co_await slicer.before(pass);
  const cv::Mat1b residual =
      colour_residual(reading.picture, walls.odds > kEvenOdds, inside > level_of(0.3), floor.pitch);
  sort_strokes_by_hue(residual, labels, map, floor.pitch, walls);
  floor.walls = walls.odds > kEvenOdds;
  const Enclosure enclosure =
      enclose(floor.walls, walls.strokes, inside, reading.picture.seen, floor.pitch);
  const cv::Mat1b figures = lay_floor(labels, map, walls, enclosure.inside, given, reading);
  if (reading.bounds.empty()) co_return reading;

  co_await slicer.before(pass);
  std::vector<Mark> marks = co_await find_marks(frame, labels, map, reading.picture,
                                                find_colour_spots(residual, floor), floor, slicer);
  std::erase_if(marks, [&](const Mark& mark) {
    return is_near(reading.unseen, mark.centre, kMarkAtCover * floor.pitch);
  });
  if (walls.polarity == Polarity::kDarkWalls && reading.plain_ink)
    restore_hairlines(frame, map, marks, floor);
  const Bridges bridges = co_await read_bridges(labels, map, given, marks, walls, reading, slicer);
  if (!floor.tunnels.empty() || hangs_together(floor, kConnected) || (given.start && given.goal) ||
      seems_inverted(floor, given))
    reading.confidence = maze.probability;

  const bool woven = !floor.tunnels.empty();
  Floor corridors = floor;
  corridors.open = woven ? bridges.with_marked : corridors_of(floor);
  const Rim rim = trace_rim(woven ? corridors : floor, reading.picture.seen);
  const std::vector<Gap> openings = find_openings(corridors, rim);
  cv::Mat1b wall_ink = walls.strokes & (other_ink < level_of(0.5));
  if (woven) wall_ink &= floor.walls;  // which has all that may be
  std::vector<Door> doors = find_doors(labels, map, corridors, openings, wall_ink);
  std::erase_if(doors, [&](const Door& door) {
    return is_near(reading.unseen, door.at, kDoorAtCover * floor.pitch);
  });
  const Outline outline{.shape = rim.shape,
                        .in_sight = is_in_sight(reading),
                        .clean = walls.edge_width < kSharp && reading.plain_ink &&
                                 (reading.confidence > kPlainMaze || enclosure.framed),
                        .walled = is_walled_in(rim, floor)};
  if (const std::optional<ShownEnds> ends = choose_ends(corridors, outline, doors, marks)) {
    reading.start = ends->start;
    reading.goal = ends->goal;
  }
  decide({walls, inside, rim, static_cast<int>(openings.size()), bridges, marks, figures}, given,
         reading);
  reading.attempt = find_attempt(labels, map, walls.strokes, marks, floor);
  reading.unsure = floor.walls & (walls.odds <= kEvenOdds + kDoubtfulLogits * kLevelsPerLogit);
  co_return reading;
}

Task<Reading> read_maze(const Image& frame, const SheetLabels& labels, const GivenEnds& given,
                        TimeSlicer& slicer) {
  const MapLayout map = lay_out_map(frame, labels.maze().value_or(Candidate()));
  co_await slicer.before(kPassesToSample * map.size.area());
  Reading reading;
  reading.pose.homography = map.to_frame;
  reading.picture = take_picture(frame, map.to_frame, map.size);
  const GivenEnds on_map =
      moved(given, [&](cv::Point2f point) { return reading.pose.to_map(point); });
  co_return co_await read_map(frame, std::move(reading), labels, map, on_map, slicer);
}

Candidate candidate_of(const Reading& reading) {
  const auto corners = corners_of(reading.bounds);
  return {.hull = {corners.begin(), corners.end()},
          .pitch = reading.floor.pitch,
          .shaped = true,
          .negative = reading.polarity == Polarity::kLightWalls && has_alike_widths(reading.floor)};
}

Task<std::optional<Reading>> read_again(Reading earlier, SheetPicture picture, GivenEnds given,
                                        TimeSlicer& slicer) {
  const Candidate candidate = candidate_of(earlier);
  const Image image = as_image(picture);
  const MapLayout layout = lay_out_for_labelling(image, candidate);
  const SheetLabels labels(
      co_await label_view(image, layout, candidate.negative, slicer, picture.seen), layout,
      candidate);
  if (!labels.maze()) co_return std::nullopt;
  Reading reading;
  reading.pose = earlier.pose;
  reading.picture = picture;
  const MapLayout map{cv::Matx33d::eye(), picture.luma.size()};
  reading = co_await read_map(image, std::move(reading), labels, map, given, slicer);
  if (reading.confidence < kMazeLike) co_return std::nullopt;
  co_return reading;
}

}  // namespace mazesolve
