#include "find/every_maze.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <utility>

#include "find/finder.hpp"
#include "find/survey.hpp"
#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/rgb.hpp"
#include "image/sample.hpp"
#include "image/wrap.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"
#include "network/labelling.hpp"
#include "read/rectify.hpp"

namespace mazesolve {
namespace {

constexpr float kFringe = 0.3F;  // pitches by which a maze's ink may reach beyond its hull

/// A frame's pixels in colour, which may be painted on.
struct Copy {
  cv::Mat3b rgb;
  double pixel_aspect = 1;

  [[nodiscard]] Image image() const {
    Image image = wrap(rgb);
    std::swap(image.channels.front(), image.channels.back());
    image.pixel_aspect = pixel_aspect;
    return image;
  }
};

/// Adds `group` to `groups`, joined with all that it overlaps.
void join_into(std::vector<Candidate>& groups, Candidate group) {
  const auto meets = [&](const Candidate& other) { return overlap(group, other) > 0; };
  for (auto other = groups.begin(); (other = std::ranges::find_if(groups, meets)) != groups.end();
       groups.erase(other)) {
    if (other->area() > group.area()) group.pitch = other->pitch;
    other->hull.append_range(group.hull);
    cv::convexHull(other->hull, group.hull);
  }
  groups.push_back(std::move(group));
}

/// Whether most of `stroke` is on `samples`. A rule or a title between mazes may be taken for a
/// wall, but has little sure floor beside it.
bool lies_on(const cv::Mat1b& samples, const Blobs& strokes, int stroke) {
  constexpr float kMost = 0.7F;
  int pixels = 0;
  for (const Run& run : strokes.runs(stroke)) {
    for (int x = run.begin; x < run.end; ++x) {
      pixels += samples(run.y / kLabelStep, x / kLabelStep) != 0 ? 1 : 0;
    }
  }
  return share(pixels, strokes[stroke].area) > kMost;
}

/// The walls of one maze interlock, so their convex hulls overlap, whereas a straight gutter runs
/// between two mazes however close they are. All is in the pixels that were labelled.
std::vector<Candidate> group_walls(const Labels& labels, float pitch) {
  constexpr float kNarrowest = 2.5F;  // pitches: less is a letter, or a wall that has come loose
  const Blobs strokes(labels[Label::kWall] > level_of(0.5), Blobs::Joining::kCorners);
  const cv::Mat1b near_floor = local_max(labels[Label::kInside] > level_of(0.9), 1);
  std::vector<Candidate> groups;
  for (int stroke = 0; stroke < strokes.size(); ++stroke) {
    if (strokes[stroke].extent() <= pitch || !lies_on(near_floor, strokes, stroke)) continue;
    const std::vector<cv::Point> hull = strokes.hull(std::array{stroke});
    if (hull.size() > 2) join_into(groups, {.hull = {hull.begin(), hull.end()}});
  }
  for (Candidate& group : groups) {
    std::vector<cv::Point> samples(group.hull.begin(), group.hull.end());
    for (cv::Point& corner : samples) corner /= kLabelStep;
    cv::Mat1b within(labels[Label::kPitch].size(), 0);
    cv::fillConvexPoly(within, samples, 255);
    within &= labels[Label::kInside] > level_of(0.5);
    if (cv::countNonZero(within) == 0) continue;
    group.pitch = pitch_of_level(static_cast<float>(cv::mean(labels[Label::kPitch], within)[0]));
  }
  std::erase_if(groups, [](const Candidate& group) {
    const cv::Size2f size = cv::minAreaRect(group.hull).size;
    return group.pitch == 0 || std::min(size.width, size.height) < kNarrowest * group.pitch;
  });
  return groups;
}

/// Whether `part` is in one of `mazes`, or is those seen at far too coarse a pitch.
bool is_among(const Candidate& part, const std::vector<Candidate>& mazes) {
  return std::ranges::any_of(mazes, [&](const Candidate& maze) {
    constexpr double kNearlyAll = 0.85;
    return overlap(part, maze) > kNearlyAll &&
           (maze.area() > kNearlyAll * part.area() || part.pitch > 3 * maze.pitch);
  });
}

/// Adds the mazes in `candidate` to `mazes`: the survey takes those that lie close together for
/// one. Each is labelled again until it is seen whole and at its own pitch, since a part of a maze
/// may have a route that the whole has not.
void tell_apart(const Image& frame, const Candidate& candidate, std::vector<Candidate>& mazes,
                int looks_left = 4, float zoom_out = 1) {
  constexpr float kFiner = 1.25F;    // times the scale, which is then worth another look
  constexpr float kWidening = 1.6F;  // for a maze that runs off the labelled picture
  Candidate view = candidate;
  view.shaped = true;
  const cv::Point2f middle = centre_of(cv::boundingRect(view.hull));
  for (cv::Point2f& corner : view.hull) corner = middle + (corner - middle) * zoom_out;
  const MapLayout layout = lay_out_for_labelling(frame, view);
  const SheetPicture picture = take_picture(frame, layout.to_frame, layout.size);
  TimeSlicer slicer;
  const Labels labels = slicer.finish(label_sheet(picture, slicer));

  for (Candidate& maze : group_walls(labels, candidate.pitch * layout.scale)) {
    const bool is_cut =
        !clear_of_edge(grown(cv::boundingRect(maze.hull), kLabelStep, layout.size), layout.size);
    for (cv::Point2f& corner : maze.hull) corner = project(layout.to_frame, corner);
    maze.pitch /= layout.scale;
    maze.shaped = true;
    if (overlap(maze, candidate) < 0.5 || is_among(maze, mazes)) continue;
    const bool is_coarse = lay_out_for_labelling(frame, maze).scale > kFiner * layout.scale;
    if (looks_left > 1 && (is_cut || is_coarse)) {
      tell_apart(frame, maze, mazes, looks_left - 1, is_cut ? kWidening : 1);
    } else {
      join_into(mazes, std::move(maze));
    }
  }
}

/// A mask of `maze` and so many `pitches` round it, over `area` of the frame.
cv::Mat1b mask_of(const Candidate& maze, float pitches, cv::Rect area) {
  std::vector<cv::Point> hull(maze.hull.begin(), maze.hull.end());
  for (cv::Point& corner : hull) corner -= area.tl();
  cv::Mat1b mask(area.size(), 0);
  cv::fillConvexPoly(mask, hull, 255);
  cv::polylines(mask, hull, true, 255, cvCeil(2 * pitches * maze.pitch));
  return mask;
}

/// The part of a frame that has `maze`, with room for its arrows and words.
cv::Rect surroundings_of(const Candidate& maze, cv::Size frame) {
  constexpr float kRoom = 3;          // pitches
  constexpr float kRoomShare = 0.2F;  // of its longer side
  const cv::Rect box = cv::boundingRect(maze.hull);
  const auto side = static_cast<float>(std::max(box.width, box.height));
  return grown(box, cvCeil(std::max(kRoom * maze.pitch, kRoomShare * side)), frame);
}

/// The usual colour just outside `maze`.
cv::Scalar paper_round(const Candidate& maze, const cv::Mat3b& rgb) {
  std::array<Histogram, 3> levels;
  cv::Point2f from = maze.hull.back();
  for (const cv::Point2f to : maze.hull) {
    // A hull runs clockwise where y runs down.
    const cv::Point2f out =
        cv::Point2f(to.y - from.y, from.x - to.x) * share(kFringe * maze.pitch, distance(from, to));
    cv::LineIterator side(rgb, from + out, to + out);
    for (int step = 0; step < side.count; ++step, ++side) {
      for (std::size_t i = 0; i < levels.size(); ++i) levels.at(i).add((*side)[i]);
    }
    from = to;
  }
  return {levels[0].median(), levels[1].median(), levels[2].median()};
}

/// Where there may be mazes; no two overlap. Those that are found are painted out and the rest is
/// surveyed again, since beside a coarse maze a fine one is labelled at the wrong pitch.
std::vector<Candidate> locate_mazes(const Copy& frame) {
  constexpr int kMostSurveys = 3;
  const Copy rest{frame.rgb.clone(), frame.pixel_aspect};
  std::vector<Candidate> mazes;
  for (int round = 0; round < kMostSurveys; ++round) {
    const std::size_t known = mazes.size();
    const Image unexplained = rest.image();
    TimeSlicer slicer;
    for (const Candidate& candidate : slicer.finish(survey(unexplained, {}, slicer))) {
      // After the first survey, a candidate is of what is left, whatever its hull takes in.
      if (round > 0 || !is_among(candidate, mazes)) tell_apart(frame.image(), candidate, mazes);
    }
    if (mazes.size() == known) break;
    for (const Candidate& maze : mazes) {
      const cv::Rect area = surroundings_of(maze, rest.rgb.size());
      rest.rgb(area).setTo(paper_round(maze, frame.rgb), mask_of(maze, kFringe, area));
    }
  }
  return mazes;
}

/// Reads `maze` from a picture of its surroundings, in which the other `mazes` are painted out.
std::optional<Reading> read_alone(const Copy& frame, const Candidate& maze,
                                  const std::vector<Candidate>& mazes) {
  const cv::Rect area = surroundings_of(maze, frame.rgb.size());
  if (std::min(area.width, area.height) < kMinFrameSide) return std::nullopt;
  Copy alone{frame.rgb(area).clone(), frame.pixel_aspect};
  const cv::Scalar paper = paper_round(maze, frame.rgb);
  const cv::Mat1b beyond = ~mask_of(maze, kFringe / 2, area);
  for (const Candidate& other : mazes) {
    if (&other != &maze) alone.rgb.setTo(paper, mask_of(other, kFringe, area) & beyond);
  }
  std::optional<Reading> reading = find_maze(alone.image(), {});
  if (!reading) return std::nullopt;
  reading->pose.homography = scaling(1, 1, area.tl()) * reading->pose.homography;
  const cv::Point2f middle = reading->pose.to_frame(centre_of(reading->bounds));
  return cv::pointPolygonTest(maze.hull, middle, false) > 0 ? reading : std::nullopt;
}

/// A row is the highest maze that is left, and those whose top is above its middle.
void sort_into_rows(std::vector<Candidate>& mazes) {
  const auto box = [](const Candidate& maze) { return cv::boundingRect(maze.hull); };
  std::ranges::sort(mazes, {}, [&](const Candidate& maze) { return box(maze).y; });
  for (auto row = mazes.begin(); row != mazes.end();) {
    const int middle = box(*row).y + box(*row).height / 2;
    const auto next = std::find_if(row + 1, mazes.end(),
                                   [&](const Candidate& maze) { return box(maze).y > middle; });
    std::ranges::sort(row, next, {}, [&](const Candidate& maze) { return box(maze).x; });
    row = next;
  }
}

}  // namespace

std::vector<Reading> find_several_mazes(const Image& frame) {
  Copy copy{.rgb = {}, .pixel_aspect = frame.pixel_aspect};
  read_rgb(frame, copy.rgb);
  std::vector<Candidate> mazes = locate_mazes(copy);
  if (mazes.size() < 2) return {};
  sort_into_rows(mazes);
  std::vector<Reading> readings;
  for (const Candidate& maze : mazes) {
    if (std::optional<Reading> reading = read_alone(copy, maze, mazes)) {
      readings.push_back(std::move(*reading));
    }
  }
  if (readings.size() < 2) readings.clear();
  return readings;
}

std::optional<Reading> find_maze_among_several(const Image& frame, cv::Point2f point) {
  if (frame.lens != nullptr) return std::nullopt;
  const auto has_point = [&](const Candidate& maze) {
    return cv::pointPolygonTest(maze.hull, point, true) > -kFringe * maze.pitch;
  };
  TimeSlicer slicer;
  if (std::ranges::none_of(slicer.finish(survey(frame, {}, slicer)), has_point))
    return std::nullopt;
  Copy copy{.rgb = {}, .pixel_aspect = frame.pixel_aspect};
  read_rgb(frame, copy.rgb);
  const std::vector<Candidate> mazes = locate_mazes(copy);
  const auto maze = std::ranges::find_if(mazes, has_point);
  return mazes.size() < 2 || maze == mazes.end() ? std::nullopt : read_alone(copy, *maze, mazes);
}

}  // namespace mazesolve
