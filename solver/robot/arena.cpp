#include "robot/arena.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"
#include "network/labelling.hpp"
#include "read/reader.hpp"

namespace mazesolve {
namespace {

constexpr int kOuterWall = 2;  // pixels: the width of the wall round the outline

// Pitches across an arena.
constexpr float kFewestCells = 3;
constexpr float kUsualCells = 8;  // also for one without corridors
constexpr float kMostCells = 200;

/// One view of an arena, as the network labels it.
struct Look {
  MapLayout layout;
  cv::Mat1b luma;
  Labels labels;
  cv::Mat1b within;  ///< a mask of the arena, with a pixel for each of `luma`

  /// Whether the network sees a maze there. If not, it sees no walls either.
  [[nodiscard]] bool is_maze() const {
    return cv::mean(labels[Label::kInside], sampled(within, kLabelStep))[0] > level_of(0.6);
  }
};

Task<Look> look_at(const Image& frame, Candidate arena, int view, TimeSlicer& slicer) {
  const MapLayout layout = lay_out_for_labelling(frame, arena, view);
  co_await slicer.before(layout.size.area());
  const SheetPicture picture = take_picture(frame, layout.to_frame, layout.size);
  std::vector<cv::Point> outline;
  outline.reserve(arena.hull.size());
  for (const cv::Point2f corner : arena.hull) {
    outline.emplace_back(project(layout.to_frame.inv(), corner));
  }
  cv::Mat1b within(layout.size, 0);
  cv::fillConvexPoly(within, outline, 255);
  Labels labels = co_await label_sheet(picture, slicer);
  co_return Look{layout, picture.luma, std::move(labels), within};
}

/// Frame pixels for each of those of `look`.
float step_of(const Look& look, const Candidate& arena) {
  return std::sqrt(share(arena.area(), cv::countNonZero(look.within)));
}

/// In frame pixels.
float pitch_in(const Look& look, const Candidate& arena) {
  const auto side = static_cast<float>(std::sqrt(arena.area()));
  const cv::Mat1b inside =
      sampled(look.within, kLabelStep) & (look.labels[Label::kInside] > level_of(0.5));
  if (cv::countNonZero(inside) == 0) return arena.pitch;
  const auto level = static_cast<float>(cv::mean(look.labels[Label::kPitch], inside)[0]);
  return std::clamp(pitch_of_level(level) * step_of(look, arena), side / kMostCells,
                    side / kFewestCells);
}

/// A mask of the dark lines or of the light ones, whichever there are more of.
cv::Mat1b lines_in(const Look& look) {
  constexpr int kWidestLine = 15;  // pixels
  constexpr int kLeastInk = 60;
  std::array<cv::Mat1b, 2> lines;
  measure_ink(look.luma, Polarity::kDarkWalls, kWidestLine, lines[0]);
  measure_ink(look.luma, Polarity::kLightWalls, kWidestLine, lines[1]);
  for (cv::Mat1b& ink : lines) ink = (ink > kLeastInk) & look.within;
  return lines.at(cv::countNonZero(lines[1]) > cv::countNonZero(lines[0]) ? 1 : 0);
}

/// Makes the labels say what the user has: all within the outline is maze, and it is closed.
void add_outer_wall(Look& look, const Candidate& arena) {
  cv::Mat1b& wall = look.labels[Label::kWall];
  if (!look.is_maze()) {
    const cv::Mat1b marks = look.labels[Label::kMark] > level_of(0.5);
    wall |= lines_in(look) & ~enlarged(local_max(marks, 1), kLabelStep, {{}, wall.size()});
  }
  const cv::Mat1b walled = local_max(look.within, kOuterWall);
  wall = (wall | ~look.within) & walled;
  look.labels[Label::kInside] = local_max(sampled(walled, kLabelStep), 1);
  look.labels[Label::kDoor] = 0;
  look.labels[Label::kPitch] =
      cv::saturate_cast<uchar>(pitch_level(arena.pitch / step_of(look, arena)));
}

/// The mean of all views. It corrects the pitch of `arena`, which is a guess.
Task<SheetLabels> label_arena(const Image& frame, Candidate& arena, TimeSlicer& slicer) {
  constexpr int kMostGuesses = 4;
  constexpr float kNearEnough = 1.25F;  // times the pitch
  Look look = co_await look_at(frame, arena, 0, slicer);
  for (int guess = 1; guess < kMostGuesses; ++guess) {
    const float guessed = std::exchange(arena.pitch, pitch_in(look, arena));
    if (std::abs(std::log(arena.pitch / guessed)) < std::log(kNearEnough)) break;
    look = co_await look_at(frame, arena, 0, slicer);
  }
  add_outer_wall(look, arena);
  SheetLabels mean(look.labels, look.layout, arena);
  for (int view = 1; view < kViews; ++view) {
    look = co_await look_at(frame, arena, view, slicer);
    add_outer_wall(look, arena);
    mean.average_into(look.labels, look.layout, 1.0 / (view + 1));
    mean = SheetLabels(look.labels, look.layout, arena);
  }
  co_return mean;
}

/// Gives `reading` just the outline of `bounds`.
void close_outline(cv::Rect2f bounds, Reading& reading) {
  Floor& floor = reading.floor;
  const cv::Rect within = bounds + cv::Point2f(0.5F, 0.5F);
  floor.inside = cv::Mat1b(floor.walls.size(), 0);
  floor.inside(grown(within, kOuterWall, floor.walls.size())) = 255;
  cv::Mat1b walls = floor.inside.clone();
  floor.walls(within).copyTo(walls(within));
  floor.walls = walls;
  floor.measure();
  reading.bounds = bounds;

  constexpr double kInView = 0.98;
  constexpr int kDarkest = 20;  // grey levels; a camera that has just started shows nothing else
  const SheetPicture& picture = reading.picture;
  if (cv::countNonZero(picture.seen(within)) < kInView * within.area()) {
    reading.doubt = {Reason::kCropped};
  } else if (percentile(picture.luma, floor.inside, 0.99) < kDarkest) {
    reading.doubt = {Reason::kHidden};
  }
}

/// Fills in `reading` as `read_map` does. The fence is first drawn into a copy of the picture in
/// the walls' shade, since a wall without ink would spoil what is measured of them.
Task<Reading> read_fenced(const Image& frame, Reading reading, const SheetLabels& labels,
                          MapLayout map, GivenEnds given, TimeSlicer& slicer) {
  const cv::Rect2f bounds = reading.bounds;
  const cv::Rect within = bounds + cv::Point2f(0.5F, 0.5F);
  const cv::Mat1b luma = reading.picture.luma;
  cv::Mat1b add_outer_wall = labels.on(map, Label::kWall) > level_of(0.5);
  const cv::Rect inner = grown(within, -2 * kOuterWall, luma.size());
  const int shade = percentile(luma(inner), add_outer_wall(inner), 0.5);
  add_outer_wall(within) = 0;
  reading.picture.luma = luma.clone().setTo(shade, add_outer_wall);
  reading = co_await read_map(frame, std::move(reading), labels, map, given, slicer);
  reading.picture.luma = luma;
  close_outline(bounds, reading);
  co_return reading;
}

}  // namespace

Reading read_arena(const Image& frame, const std::array<cv::Point2f, 4>& corners,
                   std::optional<Millimetres> size, const GivenEnds& given) {
  Candidate arena{.hull = {corners.begin(), corners.end()}, .probability = 1};
  arena.pitch = static_cast<float>(std::sqrt(arena.area())) / kUsualCells;
  TimeSlicer slicer;
  const SheetLabels labels = slicer.finish(label_arena(frame, arena, slicer));

  constexpr double kLongest = 8;  // times its width; beyond it the map's pixels are not square
  constexpr float kBorder = 1;    // pitches
  const auto span = [&](int from, int to) {
    const cv::Point2f side = corners.at(to) - corners.at(from);
    return std::hypot(side.x * frame.pixel_aspect, side.y);
  };
  const double aspect = std::clamp(
      size ? size->width / size->height : (span(0, 1) + span(3, 2)) / (span(0, 3) + span(1, 2)),
      1 / kLongest, kLongest);
  const float scale = lay_out_map(frame, arena).scale;
  const double height = scale * std::sqrt(arena.area() / aspect);
  const int border = cvCeil(kBorder * arena.pitch * scale) + kOuterWall;
  const cv::Rect within(border, border, cvCeil(height * aspect), cvCeil(height));
  const cv::Rect2f bounds = cv::Rect2f(within) - cv::Point2f(0.5F, 0.5F);
  const MapLayout map{cv::getPerspectiveTransform(corners_of(bounds).data(), corners.data()),
                      within.size() + cv::Size(2 * border, 2 * border), scale};

  Reading reading;
  reading.pose.homography = map.to_frame;
  reading.picture = take_picture(frame, map.to_frame, map.size);
  const GivenEnds on_map = moved(given, [&](cv::Point2f at) { return reading.pose.to_map(at); });
  reading.bounds = bounds;
  return slicer.finish(read_fenced(frame, reading, labels, map, on_map, slicer));
}

Task<std::optional<Reading>> read_arena_again(Reading earlier, SheetPicture picture,
                                              GivenEnds given, TimeSlicer& slicer) {
  const Image image = as_image(picture);
  Candidate arena = candidate_of(earlier);
  const SheetLabels labels = co_await label_arena(image, arena, slicer);
  Reading reading;
  reading.pose = earlier.pose;
  reading.picture = picture;
  const MapLayout map{cv::Matx33d::eye(), picture.luma.size()};
  reading.bounds = earlier.bounds;
  co_return co_await read_fenced(image, std::move(reading), labels, map, given, slicer);
}

}  // namespace mazesolve
