#include "report/report.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "map/sheet_map.hpp"
#include "search/polyline.hpp"

namespace mazesolve {
namespace {

/// Pitches. Over a longer stretch, bent paper could take a straight line out of its corridor.
constexpr float kLongestChord = 3;

/// Pitches. A mark moves a little before the route is worked out again.
constexpr float kJustPassed = 0.25F;

State state_for(Reason reason) {
  switch (reason) {
    case Reason::kNone:
      return State::kSolved;
    case Reason::kNoEnds:
      return State::kNoEnds;
    case Reason::kBlocked:
    case Reason::kTooNarrow:
      return State::kUnsolvable;
    default:
      return State::kUnclear;
  }
}

std::optional<Point> in_frame(const Pose& pose, std::optional<cv::Point2f> map_point) {
  if (!map_point) return std::nullopt;
  const cv::Point2f point = pose.to_frame(*map_point);
  return Point{point.x, point.y};
}

void place_sheet(const Situation& situation, Result& result) {
  std::array<cv::Point2f, 4> frame;
  std::array<cv::Point2f, 4> sheet;
  const std::array<cv::Point2f, 4> corners = situation.axes.corners();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point on_sheet = situation.axes.to_sheet(corners[i]);
    sheet[i] = cv::Point2d(on_sheet.x, on_sheet.y);
    frame[i] = situation.pose.to_frame(corners[i]);
    result.corners[i] = {frame[i].x, frame[i].y};
  }
  const cv::Matx33d homography = cv::getPerspectiveTransform(frame.data(), sheet.data());
  std::ranges::copy(homography.val, result.homography.begin());
}

/// From the map to the frame.
void place_line(const Situation& situation, const Route& line, std::vector<Point>& placed) {
  const Pose& pose = situation.pose;
  const double longest = pose.bend.empty() ? HUGE_VAL : kLongestChord * situation.floor->pitch;
  Route points{line.front()};
  points.reserve(placed.capacity());
  for (std::size_t i = 1; i < line.size(); ++i) {
    const cv::Point2f chord = line[i] - line[i - 1];
    const int pieces = cvCeil(length(chord) / longest);
    for (int piece = 1; piece < pieces; ++piece) {
      points.push_back(line[i - 1] + chord * piece / pieces);
    }
    points.push_back(line[i]);
  }
  pose.move_to_frame(points);
  placed.clear();
  for (const cv::Point2f point : points) placed.push_back({point.x, point.y});
}

std::vector<Stretch> unseen_stretches(const SheetMap& map, const Route& route) {
  std::vector<Stretch> stretches;
  if (map.watch() == nullptr || !map.watch()->has_unseen()) return stretches;
  float along = 0;
  bool unseen = false;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const cv::Point2f chord = route[i] - route[i - 1];
    const int steps = cvCeil(cv::norm(chord) / kPatchSide);
    const auto step = static_cast<float>(cv::norm(chord) / std::max(steps, 1));
    for (int k = 0; k < steps; ++k, along += step) {
      const bool was_unseen = unseen;
      unseen = map.is_unseen(route[i - 1] + chord * ((k + 0.5) / steps));
      if (unseen && !was_unseen) stretches.push_back({.from = along});
      if (unseen) stretches.back().to = along + step;
    }
  }
  return stretches;
}

std::shared_ptr<Scene> scene_of(const Situation& situation) {
  auto scene = std::make_shared<Scene>();
  scene->pose = situation.pose;
  scene->bounds = situation.bounds;
  scene->to_sheet = situation.axes.to_sheet();
  scene->floor = situation.floor;
  scene->start = situation.plan.start;
  scene->goal = situation.plan.goal;
  scene->drawn_walls = situation.drawn_walls;
  if (situation.withheld != Reason::kNone) return scene;
  scene->route = situation.plan.route;
  scene->spot = situation.plan.spot;
  scene->trace = situation.plan.trace;
  scene->play = situation.play;
  if (scene->route && situation.map != nullptr) {
    scene->hidden = unseen_stretches(*situation.map, *scene->route);
  }
  return scene;
}

/// On the sheet, of the route's first `limit` map pixels.
double sheet_length(const Route& route, const SheetAxes& axes, double limit = HUGE_VAL) {
  double length = 0;
  for (std::size_t i = 1; i < route.size() && limit > 0; ++i) {
    const double pixels = cv::norm(route[i] - route[i - 1]);
    const Point from = axes.to_sheet(route[i - 1]);
    const Point to = axes.to_sheet(route[i]);
    length += std::hypot(to.x - from.x, to.y - from.y) * (pixels > limit ? limit / pixels : 1);
    limit -= pixels;
  }
  return length;
}

}  // namespace

const Result& Reporter::report(const Situation& situation, cv::Size frame, const Settings& settings,
                               double elapsed) {
  const Plan& plan = situation.plan;
  const bool withheld = situation.withheld != Reason::kNone;
  std::shared_ptr<Scene> scene = scene_of(situation);
  const bool new_maze = situation.maze_id != result_.maze_id || !result_.scene;
  // A stream's first frame has had the full effort, and may be a single picture.
  const double so_far = result_.width == 0 ? HUGE_VAL : new_maze ? 0 : pathless_seconds_ + elapsed;
  pathless_seconds_ = scene->route ? 0 : so_far;
  scene->pathless_seconds = pathless_seconds_;
  pace_search(*scene, settings.search_speed);

  if (!withheld) identify_route(situation);
  result_.reason = withheld ? situation.withheld : plan.reason;
  result_.state = state_for(result_.reason);
  result_.maze_id = situation.maze_id;
  result_.width = frame.width;
  result_.height = frame.height;
  result_.start =
      in_frame(situation.pose, situation.exact_start ? situation.exact_start : plan.start);
  result_.goal = in_frame(situation.pose, plan.goal);
  result_.spot = in_frame(situation.pose, scene->spot);
  result_.heading = situation.heading;
  result_.crosses_walls = scene->route && plan.crosses_walls;
  result_.expanded = plan.expanded;
  place_sheet(situation, result_);
  if (scene->route) {
    measure_route(situation);
    list_waypoints(situation);
    place_line(situation, *route_, result_.path);
    result_.seen_length = scene->hidden.empty()
                              ? result_.length
                              : sheet_length(*route_, situation.axes, scene->hidden.front().from);
  } else {
    clear_route();
  }
  result_.trail.clear();
  if (scene->play.trail) place_line(situation, *scene->play.trail, result_.trail);
  result_.trail_state = scene->play.state;
  result_.trail_progress = scene->play.progress;
  result_.scene = std::move(scene);
  return result_;
}

const Result& Reporter::report_nothing(cv::Size frame, Reason reason) {
  Result nothing;
  nothing.state = reason == Reason::kNone ? State::kSearching : State::kUnclear;
  nothing.reason = reason;
  nothing.maze_id = result_.maze_id;
  nothing.route_id = result_.route_id;
  nothing.width = frame.width;
  nothing.height = frame.height;
  result_ = std::move(nothing);
  steps_asked_ = 0;
  measured_.reset();
  return result_;
}

void Reporter::step() {
  ++steps_asked_;
}

void Reporter::restart_search() {
  trace_ = nullptr;
  steps_asked_ = 0;
}

void Reporter::identify_route(const Situation& situation) {
  const std::shared_ptr<const Route>& route = situation.plan.route;
  if (route == route_) return;
  const bool same = situation.maze_id == result_.maze_id && route && route_ && *route == *route_;
  result_.route_id += same ? 0 : 1;
  route_ = route;
  measured_.reset();
}

void Reporter::measure_route(const Situation& situation) {
  if (measured_ == situation.axes && measured_on_.lock() == situation.floor) return;
  measured_on_ = situation.floor;
  measured_ = situation.axes;
  result_.length = sheet_length(*route_, situation.axes);
  const bool as_found = situation.map == nullptr || situation.plan.crosses_walls;
  waypoints_ = as_found ? *route_ : waypoints(*situation.floor, *route_);
}

/// The first is where the robot is. If it has strayed too near a wall, it is led back to where the
/// route begins; otherwise it is not sent back to a point that it has just passed.
void Reporter::list_waypoints(const Situation& situation) {
  auto next = waypoints_.begin();
  result_.sheet_path.clear();
  if (const std::optional<cv::Point2f> here = situation.exact_start) {
    const Floor& floor = *situation.floor;
    const auto has_passed = [&] {
      return cv::norm(*here - next[0]) < kJustPassed * floor.pitch &&
             (*here - next[0]).dot(next[1] - next[0]) > 0;
    };
    if (floor.open(*here) != 0 && waypoints_.size() > 1) ++next;
    while (floor.open(*here) != 0 && next + 1 < waypoints_.end() && has_passed()) ++next;
    result_.sheet_path.push_back(situation.axes.to_sheet(*here));
  }
  for (; next != waypoints_.end(); ++next) {
    result_.sheet_path.push_back(situation.axes.to_sheet(*next));
  }
}

void Reporter::clear_route() {
  result_.path.clear();
  result_.sheet_path.clear();
  result_.length = 0;
  result_.seen_length = 0;
  measured_.reset();
}

void Reporter::pace_search(Scene& scene, int speed) {
  const int asked = std::exchange(steps_asked_, 0);
  if (scene.trace != trace_) revealed_steps_ = 0;
  trace_ = scene.trace;
  if (!trace_) return;
  const int left = trace_->steps - revealed_steps_;
  revealed_steps_ += speed == 0 ? left : std::min(left, speed < 0 ? asked : speed);
  scene.revealed_steps = revealed_steps_;
}

}  // namespace mazesolve
