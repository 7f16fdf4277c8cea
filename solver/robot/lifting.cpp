#include "robot/lifting.hpp"

#include <algorithm>
#include <utility>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "map/background_model.hpp"
#include "map/discs.hpp"
#include "map/guide_line.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "revise/preference.hpp"

namespace mazesolve {
namespace {

void clear_walls(cv::Rect area, const cv::Mat1b& mask, Reading& reading) {
  reading.floor = reading.floor.clone();
  cv::Mat1b cleared = mask.clone();
  if (!reading.unseen.empty()) cleared.setTo(0, reading.unseen(area));
  reading.floor.walls(area).setTo(0, cleared);
  reading.floor.measure(area);
}

void take_off(const Body& body, Reading& reading) {
  constexpr float kFringe =
      0.12F;  // pitches round it, in which the network sees walls that are not
  paint_out(body, reading.picture);
  const cv::Mat1b near = local_max(body.mask, cvCeil(kFringe * reading.floor.pitch));
  clear_walls(body.area, body.mask | (near & ~local_max(body.others, 1)), reading);
}

/// It stays in the picture, so it is no news later.
void take_off(const Marker& marker, Reading& reading) {
  constexpr float kWithMargin = 1.3F;
  std::vector<cv::Point> outline;
  outline.reserve(marker.corners.size());
  for (const cv::Point2f corner : marker.corners) {
    outline.emplace_back(marker.centre() + (corner - marker.centre()) * kWithMargin);
  }
  const cv::Rect area = grown(cv::boundingRect(outline), 1, reading.floor.walls.size());
  if (area.empty()) return;
  for (cv::Point& corner : outline) corner -= area.tl();
  cv::Mat1b mask(area.size(), 0);
  cv::fillConvexPoly(mask, outline, 255);
  clear_walls(area, mask, reading);
}

bool is_at(const std::optional<End>& end, cv::Point2f point, float reach) {
  return end && distance(end->radius > 0 ? end->centre : cv::Point2f(end->at), point) < reach;
}

/// The coloured mark that the robot may carry.
std::optional<End> start_mark_of(const Reading& reading, bool is_arena) {
  const bool is_marked = reading.start && reading.start->radius > 0;
  if (!is_arena && !is_marked) return std::nullopt;
  // To the reader, a disc and its chassis may be one mark.
  std::optional<End> green = only_disc(reading, Hue::kGreen);
  if (green && (is_arena || is_at(reading.start, green->centre, reading.floor.pitch / 2)))
    return green;
  const bool coloured =
      is_movable(reading.start, reading) && cv::norm(reading.start->tint) > kLeastColourChange;
  return coloured ? reading.start : std::nullopt;
}

/// The reader pairs the ends that it sees, and may have taken the robot for either or for none.
/// Returns whether they are other places now.
bool sort_out_ends(cv::Point2f robot, float reach, const std::optional<End>& mark, bool is_arena,
                   Reading& reading) {
  if (is_at(reading.goal, robot, reach)) std::swap(reading.start, reading.goal);
  const bool was_start = is_at(reading.start, robot, reach);
  // Only a coloured mark is still to be found on a robot.
  if (was_start && cv::norm(reading.start->tint) <= kLeastColourChange) {
    reading.start->kind = End::Kind::kSign;
  }
  if (mark) reading.start = mark;
  const std::optional<End> red = is_arena ? only_disc(reading, Hue::kRed) : std::nullopt;
  const bool new_goal = red && distance(red->centre, robot) > reach &&
                        !is_at(reading.goal, red->centre, reading.floor.pitch);
  if (new_goal) reading.goal = red;
  return new_goal || (mark && !was_start);
}

/// `picture` with floor in place of the lines of a mask.
SheetPicture without_lines(SheetPicture picture, const cv::Mat1b& lines, const Floor& floor) {
  const int reach = cvCeil(floor.wall_width) + 2;
  const cv::Mat1b paper = local_min(local_max(picture.luma, reach), reach);
  picture.luma = picture.luma.clone();
  paper.copyTo(picture.luma, local_max(lines, 1) & ~(floor.walls & ~lines));
  return picture;
}

/// Reads `picture` again with the ends that it now has, and takes that if it says otherwise.
bool test_again(const SheetPicture& picture, GivenEnds given, Reread reread, Reading& reading) {
  const auto [start, goal] = reading.ends_under(given);
  const Reason doubt = reading.doubt.reason;
  if (!start || !goal || doubt == Reason::kCropped || doubt == Reason::kTooSmall) return false;
  given = {*start, *goal};
  TimeSlicer slicer;
  std::optional<Reading> later = slicer.finish(reread(reading, picture, given, slicer));
  if (later && (grade_of(*later, given) != grade_of(reading, given) ||
                (later->unseen.empty() && !reading.unseen.empty()))) {
    later->start = reading.start;
    later->goal = reading.goal;
    later->picture = reading.picture;
    later->age = reading.age;
    reading = std::move(*later);
  }
  return true;
}

/// Makes obstacles of the holes that are no end. Returns whether there were any.
bool close_holes(const GivenEnds& given, bool has_ball, Reading& reading) {
  const auto [start, goal] = reading.ends_under(given);
  std::vector<Hole> holes = find_holes(reading);
  std::erase_if(holes, [&](const Hole& hole) {
    const auto is_in = [&](std::optional<cv::Point2f> end) {
      return end && distance(*end, hole.centre) < hole.radius;
    };
    return is_in(given.start) || is_in(given.goal) || is_in(start) || is_in(goal);
  });
  if (holes.empty()) return false;
  const Floor bare = reading.floor;
  // A ball is about as large as a hole, and passes one only where its middle clears the rim. If
  // that leaves no way, it is smaller.
  constexpr float kWithBall = 1.9F;  // times a hole's radius
  for (const auto& [times, margins] : {std::pair(kWithBall, 2.F), {1, 0}, {1, 1}}) {
    if (times > 1 && !has_ball) continue;
    reading.floor = bare.clone();
    for (const Hole& hole : holes) {
      cv::circle(reading.floor.walls, hole.centre,
                 std::max(cvRound(times * hole.radius - margins * bare.margin), 1), 255,
                 cv::FILLED);
    }
    reading.floor.measure();
    if (!start || !goal || reading.floor.joins(*start, *goal)) return true;
  }
  if (!reading.doubt && bare.joins(*start, *goal)) reading.doubt = {Reason::kObstructed};
  return true;
}

}  // namespace

Occupants Occupants::moved(const Mapping& to_new_map) const {
  Occupants other = *this;
  for (std::optional<Seed>* seed : {&other.start, &other.goal}) {
    if (!*seed) continue;
    const cv::Point2f at = to_new_map((*seed)->at);
    const float scale = distance(to_new_map((*seed)->at + cv::Point2f(1, 0)), at);
    **seed = {at, (*seed)->radius * scale, (*seed)->play * scale, (*seed)->may_be_slight};
  }
  for (Marker& marker : other.markers) {
    for (cv::Point2f& corner : marker.corners) corner = to_new_map(corner);
  }
  return other;
}

std::optional<Lifted> lift(Reading reading, const Occupants& occupants, const GivenEnds& given,
                           Reread reread) {
  const std::optional<End> mark =
      given.start ? std::nullopt : start_mark_of(reading, occupants.is_arena);
  std::optional<Seed> seed = occupants.start;
  if (mark) seed = {.at = mark->centre, .radius = mark->radius};
  const auto body_at = [&](const Seed& at) {
    return find_body(reading.picture, reading.floor, at);
  };

  std::optional<Body> robot = seed.and_then(body_at);
  if (robot && mark && robot->radius < kMarkBlur * mark->radius + 2) robot.reset();  // a bare disc
  if (robot) take_off(*robot, reading);
  const std::optional<Body> goal = occupants.goal.and_then(body_at);
  if (goal) take_off(*goal, reading);
  for (const Marker& marker : occupants.markers) take_off(marker, reading);
  const bool took_off = robot || goal || !occupants.markers.empty();
  if (!took_off && !occupants.is_arena) return std::nullopt;

  const float reach = robot ? robot->reach + distance(robot->centre, seed->at) : 0;
  const bool was_tested = reading.start && !given.start && !given.goal;
  const bool new_ends = seed && sort_out_ends(seed->at, std::max(reach, reading.floor.pitch / 2),
                                              mark, occupants.is_arena, reading);
  const bool in_question = took_off && (!was_tested || reading.doubt || !reading.unseen.empty());
  SheetPicture bare = reading.picture;
  const cv::Mat1b guide =
      occupants.has_ball ? find_guide_line(reading, find_holes(reading)) : cv::Mat1b();
  if (!guide.empty()) {
    bare = without_lines(bare, guide, reading.floor);
    clear_walls({{}, guide.size()}, guide, reading);
  }
  const bool tested =
      (new_ends || in_question || !guide.empty()) && test_again(bare, given, reread, reading);
  for (std::optional<End>* end : {&reading.start, &reading.goal}) {
    if (*end && (*end)->radius > 0) {
      (*end)->at = reading.floor.snap((*end)->centre, (*end)->radius).value_or((*end)->at);
    }
  }
  const bool holed = occupants.minds_holes && close_holes(given, occupants.has_ball, reading);
  if (!took_off && !new_ends && !mark && !holed && guide.empty()) return std::nullopt;
  return Lifted{std::move(reading), reach, tested};
}

}  // namespace mazesolve
