#include "play/player.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "image/geometry.hpp"
#include "mask/morphology.hpp"
#include "play/pen_line.hpp"

namespace mazesolve {
namespace {

// In pitches:
constexpr float kAtGoal = 0.75F;  // of way left
constexpr float kShift = 0.75F;   // of a start that is only nudged, or read again
constexpr float kShortestTrail = 0.5F;
constexpr float kShortestPenLine = 1.5F;  // less may be a part of the start's mark
constexpr float kBacktrack = 0.7F;        // that the way on shares with a trail that is astray

constexpr int kStridesUnderBridge = 7;

/// Whether the way on from the tip of `trail` leads back along it.
bool leads_back(const Trail::Line& trail, const Trail::Line& way_on, float pitch) {
  const Trail::Line back(trail.rbegin(), trail.rend());
  const float along = kBacktrack * pitch;
  return length(back) >= along &&
         distance(first_part(back, along).back(), first_part(way_on, along).back()) < along / 2;
}

/// Whether `ink` lies beside nearly all of `way`.
bool is_inked(const Trail::Line& way, const cv::Mat1b& ink, const Floor& floor) {
  constexpr int kMostBare = 2;  // strides in a row
  if (way.empty()) return false;
  const int strides = cvFloor(length(way) / (kStride * floor.pitch));
  for (int stride = 0, bare = 0; stride <= strides; ++stride) {
    const cv::Point2f point = first_part(way, stride * kStride * floor.pitch).back();
    bare = any_near(ink, point, floor.corridor_width() / 2) ? 0 : bare + 1;
    if (bare > kMostBare) return false;
  }
  return true;
}

}  // namespace

const Play& Player::update(std::optional<Course> course) {
  static const Play kNoPlay;
  paused_ = !course;
  if (paused_) return kNoPlay;
  take(std::move(*course));
  if (!play_) play_ = judge();
  return *play_;
}

void Player::take(Course course) {
  const std::optional<Course> before = std::exchange(course_, std::move(course));
  const Course& now = *course_;
  const bool new_floor = !before || before->floor != now.floor;
  const bool new_start = before && before->start != now.start;
  if (!new_floor && !new_start && before->goal == now.goal) return;
  play_.reset();
  if (new_floor) {
    guide_.reset();
    if (trail_) trail_ = trail_->moved_to(now.floor, std::identity());
  }
  const bool other_start = new_start && !now.start_is_counter &&
                           distance(before->start, now.start) > kShift * now.floor->pitch;
  if (other_start) {
    trail_.reset();
    ink_.release();
    tool_ = Tool::kPen;
  }
  if (new_start && now.start_is_counter) move_counter(before->start, now.start);
  if (new_floor || other_start) read_ink();
}

void Player::carry(const std::shared_ptr<const Floor>& floor, const Mapping& to_new_map) {
  if (!course_) return;
  if (trail_) trail_ = trail_->moved_to(floor, to_new_map);
  course_ = {.floor = nullptr, .start = to_new_map(course_->start), .goal = {}};
  paused_ = true;
  ink_.release();
}

Trail& Player::trail_by(Tool tool) {
  tool_ = tool;
  play_.reset();
  if (!trail_) trail_.emplace(course_->floor, course_->start);
  return *trail_;
}

void Player::trace(cv::Point2f from, cv::Point2f to) {
  if (paused_ || (trail_ && tool_ == Tool::kFinger && is_at_goal())) return;
  const Tool earlier = tool_;
  Trail& trail = trail_by(Tool::kFinger);
  bool moved = from == to && trail.resume(to);
  const int strides = cvCeil(distance(from, to) / (kStride * course_->floor->pitch));
  for (int stride = 1; stride <= strides; ++stride) {
    if (!trail.follow(from + (to - from) * stride / strides)) continue;
    moved = true;
    if (is_at_goal()) break;
  }
  if (!moved) tool_ = earlier;
}

void Player::clear() {
  trail_.reset();
  play_.reset();
  tool_ = Tool::kNone;
}

/// A hand hides a counter as it moves it, so the counter is taken to have gone the shortest way.
/// Only a short hop with a long way round is through a wall.
void Player::move_counter(cv::Point from, cv::Point to) {
  constexpr float kShortHop = 1.5F;  // pitches
  constexpr float kLongWay = 3.5F;   // times the hop
  const float pitch = course_->floor->pitch;
  if (tool_ != Tool::kCounter || !trail_) {
    const cv::Point origin = trail_ ? trail_->start() : from;
    if (trail_ && distance(origin, to) <= kShift * pitch) return;
    trail_.emplace(course_->floor, origin);
  }
  Trail& trail = trail_by(Tool::kCounter);
  const std::optional<cv::Point> end = trail.place(to);
  if (!end || trail.resume(to)) return;
  Trail::Line way = trail.way(trail.tip(), *end);
  const float hop = distance(from, to);
  if (way.empty() || (hop < kShortHop * pitch && length(way) > kLongWay * hop)) {
    trail.leap(*end, true);
  } else {
    trail.extend(std::move(way));
  }
}

/// The pen is where the ink is newest. Of ink that is seen all at once, it is at the furthest end.
void Player::read_ink() {
  const Course& course = *course_;
  const Floor& floor = *course.floor;
  const cv::Mat1b known = std::exchange(ink_, {});
  if (course.read_ink.empty() && course.new_ink.empty()) return;
  ink_ = either(course.read_ink, course.new_ink) & ~floor.walls;
  const cv::Mat1b fresh = known.empty() ? cv::Mat1b() : ink_ & ~local_max(known, 1);
  const bool added = !fresh.empty() && cv::countNonZero(fresh) > 0;
  const bool anew = known.empty() || cv::countNonZero(ink_) < cv::countNonZero(known);
  if (!added && !(anew && tool_ == Tool::kPen)) return;
  const std::vector<cv::Point> line =
      pen_line(floor, ink_, added ? fresh : ink_, course.start, course.goal);
  // A row of printed numbers is mostly gaps.
  const auto inked = std::ranges::count_if(line, [&](cv::Point pixel) { return ink_(pixel) != 0; });
  const bool is_line = inked >= kShortestPenLine * floor.pitch && 2 * inked > std::ssize(line);
  if (is_line || !added) trail_.reset();
  if (is_line) follow_pen(line);
}

void Player::follow_pen(std::span<const cv::Point> line) {
  const Floor& floor = *course_->floor;
  Trail& trail = trail_by(Tool::kPen);
  const auto goes_round_to = [&](cv::Point pixel) {
    Trail::Line way = trail.way(trail.tip(), trail.place(pixel).value_or(pixel));
    const bool inked = is_inked(way, ink_, floor);
    if (inked) trail.extend(std::move(way));
    return inked;
  };
  const int stride = cvCeil(kStride * floor.pitch);
  const int look_ahead = kStridesUnderBridge + cvCeil(longest_of(floor.tunnels)) / stride;
  const auto after = [&](auto pixel) { return std::ranges::next(pixel, stride, line.end() - 1); };
  for (auto here = line.begin(); here != line.end() - 1;) {
    const auto next = after(here);
    auto reached = next;
    bool found = trail.follow(*next) || goes_round_to(*next);
    // Under a bridge, the line seems to cross a wall and is then within reach again.
    for (int more = 0; !found && more < look_ahead; ++more)
      found = goes_round_to(*(reached = after(reached)));
    if (const std::optional<cv::Point> beyond = trail.place(*next); !found && beyond) {
      const auto first = std::ranges::prev(here, stride, line.begin());
      trail.leap(*beyond, meets_wall(floor, {first, after(next)}));
    }
    here = found ? reached : next;
  }
}

bool Player::is_at_goal() {
  const float near = kAtGoal * course_->floor->pitch;
  if (distance(trail_->tip(), course_->goal) > near) return false;
  const Trail::Line way = trail_->way(trail_->tip(), course_->goal);
  return !way.empty() && length(way) <= near;
}

Play Player::judge() {
  if (!trail_) return {};
  const Floor& floor = *course_->floor;
  Trail::Line line = trail_->line();
  if (length(line) < kShortestTrail * floor.pitch) return {};
  if (!guide_) guide_.emplace(floor);
  guide_->solve(floor, trail_->start(), course_->goal);
  const float whole = length(guide_->path());
  guide_->solve(floor, trail_->tip(), course_->goal);
  Trail::Line way_on = guide_->path();

  Play play{.state = TrailState::kOnRoute, .trail = {}, .way_on = {}};
  if (is_at_goal()) {
    line.append_range(std::span(way_on).subspan(1));
    way_on = {course_->goal};
    play.state = TrailState::kFinished;
  } else if (way_on.empty() || leads_back(line, way_on, floor.pitch)) {
    play.state = TrailState::kAstray;
  }
  if (trail_->crosses_wall()) play.state = TrailState::kThroughWall;
  if (!way_on.empty() && whole > 0) play.progress = std::max(1 - length(way_on) / whole, 0.F);
  play.trail = std::make_shared<Trail::Line>(std::move(line));
  play.way_on = std::make_shared<Trail::Line>(std::move(way_on));
  play.by_finger = tool_ == Tool::kFinger;
  return play;
}

}  // namespace mazesolve
