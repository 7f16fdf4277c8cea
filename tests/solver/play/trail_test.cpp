// A player's trail, by finger, pen and counter, against the simulator's own routes.
#include <algorithm>
#include <array>
#include <ranges>

#include "../props.hpp"
#include "../session/rig.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

#define ASSERT_TRAIL(rig, state) ck_assert_str_eq(name((rig).result.trail_state).data(), state)

constexpr double kNearly = 0.06;  // of the whole way
const cv::Vec3b kCrayon{50, 60, 220};
const cv::Vec3b kBallpoint{160, 60, 40};

Rig rig_for(int repeat, double loops = 0) {
  return {sim::Sheet({.shape = static_cast<sim::Shape>(repeat % 3),
                      .cells = 10,
                      .seed = 70U + repeat,
                      .ends = sim::Ends::kMarks,
                      .loops = loops}),
          {.size = {800, 600}, .fill = 0.8, .roll = 3, .tilt = 10}};
}

sim::Line share_of(const sim::Line& line, float share) {
  return first_part(line, share * length(line));
}

sim::Line reversed(const sim::Line& line) {
  return {line.rbegin(), line.rend()};
}

/// From the start to the cell that is furthest off the route, short of the goal.
sim::Line wrong_way(const sim::Sheet& sheet) {
  const auto detour = [&](cv::Point2f cell) {
    const float there = length(sheet.route(sheet.start(), cell));
    const float on = length(sheet.route(cell, sheet.goal()));
    const bool passes_goal = there - on > length(sheet.route()) - 3 * sheet.pitch();
    return passes_goal ? 0 : there + on;
  };
  return sheet.route(sheet.start(), std::ranges::max(sheet.maze().cells, {}, detour));
}

/// From the start to the goal, through the wall that saves most of those well away from both.
sim::Line cheat(sim::Sheet sheet) {
  sim::Line best = sheet.route();
  for (const auto [index, wall] : std::views::enumerate(sim::Maze(sheet.maze()).walls)) {
    const double away =
        std::min(cv::norm(wall.middle() - sheet.start()), cv::norm(wall.middle() - sheet.goal()));
    if (!wall.standing || wall.other == sim::kOutside || away < 2 * sheet.pitch()) continue;
    sheet.set_wall(index, false);
    if (length(sheet.route()) < length(best)) best = sheet.route();
    sheet.set_wall(index, true);
  }
  return best;
}

/// Drags a finger along a line of the sheet.
void drag(Rig& rig, const sim::Line& line) {
  rig.solver.trace(rig.in_frame(line.front()), rig.in_frame(line.front()));
  for (const auto [from, to] : std::views::pairwise(line))
    rig.solver.trace(rig.in_frame(from), rig.in_frame(to));
  rig.play();
}

void show_drawn(Rig& rig, const sim::Line& line, int frames, const cv::Vec3b& colour = kBallpoint,
                float pitches = 0.07F) {
  sim::Sheet shown = rig.sheet;
  for (const auto [from, to] : std::views::pairwise(line))
    shown.add({from, to, pitches * shown.pitch(), colour});
  for (int i = 0; i < frames; ++i) {
    ++rig.shot.noise_seed;
    rig.show(shown, rig.shot);
  }
}

sim::Line trail_on_sheet(const Rig& rig) {
  const sim::Projection projection(rig.sheet, rig.shot);
  sim::Line line;
  for (const Point point : rig.result.trail) line.push_back(projection.to_sheet(as_cv(point)));
  return line;
}

/// That the trail is as good as `line`, and crosses no wall.
void assert_trail_is(const Rig& rig, const sim::Line& line) {
  const sim::Line trail = trail_on_sheet(rig);
  const sim::Sheet& sheet = rig.sheet;
  ck_assert_msg(!trail.empty(), "no trail; reason: %s", name(rig.result.reason).data());
  ck_assert(!sheet.blocks(trail));
  ck_assert_double_lt(cv::norm(trail.front() - line.front()), sheet.pitch());
  ck_assert_double_lt(cv::norm(trail.back() - line.back()), sheet.pitch());
  ck_assert_float_eq_tol(length(trail), length(line), 0.25F * length(line) + sheet.pitch());
  const double left = length(sheet.route(line.back(), sheet.goal()));
  const double whole = length(sheet.route(line.front(), sheet.goal()));
  ck_assert_double_eq_tol(rig.result.trail_progress, std::max(1 - left / whole, 0.0), kNearly);
}

START_TEST(a_finger_goes_on_goes_back_strays_and_finishes) {
  Rig rig = rig_for(_i);
  const sim::Line route = rig.sheet.route();
  const sim::Line wrong = wrong_way(rig.sheet);
  const unsigned route_id = rig.play().route_id;
  ASSERT_TRAIL(rig, "none");

  drag(rig, wrong);
  ASSERT_TRAIL(rig, "astray");
  assert_trail_is(rig, wrong);

  const sim::Line half = share_of(route, 0.5F);
  drag(rig, rig.sheet.route(wrong.back(), half.back()));
  rig.shot.roll += 2;  // it stays on the paper
  rig.play();
  ASSERT_TRAIL(rig, "on-route");
  assert_trail_is(rig, half);

  drag(rig, share_of(reversed(half), 0.5F));
  assert_trail_is(rig, share_of(route, 0.25F));
  drag(rig, reversed(share_of(reversed(route), 0.75F)));
  ASSERT_TRAIL(rig, "finished");
  ck_assert_double_eq(rig.result.trail_progress, 1);
  assert_trail_is(rig, route);
  ck_assert_uint_eq(rig.result.route_id, route_id);

  rig.solver.clear_trail();
  ck_assert(rig.play().trail.empty());
  ASSERT_TRAIL(rig, "none");
}
END_TEST

START_TEST(no_finger_takes_the_trail_through_a_wall) {
  Rig rig = rig_for(_i, 0.1);
  cv::RNG random(_i + 1);
  const float pitch = rig.sheet.pitch();
  rig.play();
  drag(rig, share_of(rig.sheet.route(), 0.3F));
  for (int i = 0; i < 20 && rig.result.trail_state != TrailState::kNone; ++i) {
    sim::Line scrawl{trail_on_sheet(rig).back()};
    while (scrawl.size() < 10) {
      const cv::Point2f step(random.uniform(-2.F, 2.F), random.uniform(-2.F, 2.F));
      scrawl.push_back(scrawl.back() + step * pitch);
    }
    drag(rig, scrawl);
    ck_assert(!rig.sheet.blocks(trail_on_sheet(rig)));
    ck_assert(rig.result.trail_state != TrailState::kThroughWall);
  }
}
END_TEST

START_TEST(a_touch_takes_up_the_trail_only_where_it_is) {
  Rig rig = rig_for(_i);
  const sim::Line route = rig.sheet.route();
  rig.play();
  drag(rig, share_of(reversed(route), 0.1F));
  ASSERT_TRAIL(rig, "none");
  drag(rig, share_of(route, 0.7F));
  drag(rig, {share_of(route, 0.2F).back()});
  assert_trail_is(rig, share_of(route, 0.2F));
}
END_TEST

START_TEST(a_new_wall_cuts_the_trail_and_a_new_start_ends_it) {
  Rig rig = rig_for(0, 0.15);
  const sim::Line door = rig.wall(rig.sheet.door_with_detour().value()).line;
  rig.play();
  drag(rig, rig.sheet.route());
  ASSERT_TRAIL(rig, "finished");
  rig.solver.add_wall(rig.in_frame(door.front()), rig.in_frame(door.back()));
  rig.play();
  rig.sheet.add(rig.sheet.pen_stroke(door.front(), door.back()));
  ASSERT_TRAIL(rig, "on-route");
  ck_assert(!rig.sheet.blocks(trail_on_sheet(rig)));
  ck_assert_double_lt(rig.pitches_between(rig.result.trail.back(), door.front()), 3);

  rig.settings.start = rig.in_frame(share_of(rig.sheet.route(), 0.5F).back());
  rig.play();
  ASSERT_TRAIL(rig, "none");
}
END_TEST

START_TEST(a_pen_line_is_read_in_a_single_picture) {
  constexpr int kSheets = 9;
  constexpr std::array kWidths{0.05F, 0.07F, 0.2F};
  const std::array<cv::Vec3b, 3> colours{{{110, 110, 110}, kBallpoint, kCrayon}};
  int right = 0;
  for (int i = 0; i < kSheets; ++i) {
    Rig rig = rig_for(i);
    const int pen = (i + i / 3) % 3;
    const std::array<std::pair<sim::Line, TrailState>, 5> attempts{
        {{{}, TrailState::kNone},
         {share_of(rig.sheet.route(), 0.5F), TrailState::kOnRoute},
         {wrong_way(rig.sheet), TrailState::kAstray},
         {cheat(rig.sheet), TrailState::kThroughWall},
         {rig.sheet.route(), TrailState::kFinished}}};
    for (const auto& [line, expected] : attempts) {
      rig.solver.reset();
      show_drawn(rig, line, 1, colours.at(pen), kWidths.at(pen));
      const TrailState state = rig.result.trail_state;
      right += state == expected ? 1 : 0;
      // Where the ink is missed the trail is shorter, but it is never made up.
      ck_assert(state == expected || (!line.empty() && state <= TrailState::kAstray));
    }
  }
  ck_assert_int_ge(right, 4 * kSheets);
}
END_TEST

START_TEST(lines_from_both_ends_do_not_join_over_a_wall) {
  Rig rig = rig_for(_i);
  const sim::Line route = rig.sheet.route();
  const sim::Line back = share_of(reversed(route), 0.4F);
  for (const auto [from, to] : std::views::pairwise(back))
    rig.sheet.add({from, to, 0.2F * rig.sheet.pitch(), kCrayon});
  show_drawn(rig, share_of(route, 0.4F), 1, kCrayon, 0.2F);
  ASSERT_TRAIL(rig, "on-route");
  ck_assert_double_eq_tol(rig.result.trail_progress, 0.4, kNearly);
}
END_TEST

START_TEST(a_trail_waits_for_a_sheet_that_is_away_unless_it_is_cleared) {
  Rig rig = rig_for(0);
  rig.play();
  drag(rig, share_of(rig.sheet.route(), 0.5F));
  const cv::Mat3b desk(rig.shot.size, cv::Vec3b(99, 99, 99));
  ck_assert(rig.solver.process(wrap(desk)).trail.empty());
  if (_i == 1) rig.solver.clear_trail();
  ck_assert(rig.play(kNotice).state == State::kSolved);
  ASSERT_TRAIL(rig, _i == 1 ? "none" : "on-route");
}
END_TEST

START_TEST(a_pen_is_followed_as_it_draws) {
  Rig rig = rig_for(_i);
  const sim::Line route = rig.sheet.route();
  rig.play();
  for (const float share : {0.25F, 0.5F, 0.75F}) {
    show_drawn(rig, share_of(route, share), kNotice);
    ASSERT_TRAIL(rig, "on-route");
    assert_trail_is(rig, share_of(route, share));
  }
  rig.solver.clear_trail();
  show_drawn(rig, share_of(route, 0.75F), kNotice);
  ASSERT_TRAIL(rig, "none");
  show_drawn(rig, route, kNotice);
  ASSERT_TRAIL(rig, "finished");

  rig.solver.reset();
  rig.play();
  show_drawn(rig, cheat(rig.sheet), kNotice);
  ASSERT_TRAIL(rig, "through-wall");
}
END_TEST

START_TEST(a_counter_leaves_a_trail) {
  Rig rig = rig_for(_i);
  const sim::Sheet bare = rig.sheet;
  const auto slide = [&](const sim::Line& line) {
    const float stride = 0.4F * bare.pitch();
    for (int i = 0; i <= cvCeil(length(line) / stride) + 1; ++i) {
      rig.sheet.move_start(first_part(line, static_cast<float>(i) * stride).back());
      rig.play();
    }
  };
  const sim::Line third = share_of(bare.route(), 0.3F);
  slide(third);
  ASSERT_TRAIL(rig, "on-route");
  assert_trail_is(rig, third);

  const sim::Line most = share_of(bare.route(), 0.7F);
  rig.sheet.move_start(most.back());  // under a hand
  rig.play(kNotice);
  assert_trail_is(rig, most);

  rig.sheet = bare;
  rig.play(kNotice);
  ASSERT_TRAIL(rig, "none");
  slide(share_of(cheat(bare), 0.95F));
  ASSERT_TRAIL(rig, "through-wall");
}
END_TEST

START_TEST(a_nudged_start_mark_leaves_a_fingers_trail) {
  Rig rig = rig_for(0);
  const sim::Line half = share_of(rig.sheet.route(), 0.5F);
  const Point start = rig.play().start.value();
  drag(rig, half);
  rig.sheet.move_start(first_part(half, 0.4F * rig.sheet.pitch()).back());
  ck_assert_double_gt(distance(rig.play(kNotice).start.value(), start), 8);
  assert_trail_is(rig, half);
}
END_TEST

START_TEST(a_finger_plays_when_the_frame_is_the_maze) {
  const sim::Sheet sheet({.cells = 8, .ends = sim::Ends::kMarks});
  const cv::Mat3b picture = sheet.picture();
  Settings settings;
  settings.detect = Detect::kFrame;
  Solver solver;
  solver.process(wrap(picture), settings);
  const sim::Line route = sheet.route();
  for (const auto [from, to] : std::views::pairwise(route))
    solver.trace(as_point(from), as_point(to));
  const Result& result = solver.process(wrap(picture), settings);
  ck_assert(result.trail_state == TrailState::kFinished);
  ck_assert(sim::check_path(sheet, result.trail) == sim::Verdict::kRight);
}
END_TEST

}  // namespace
}  // namespace mazesolve::test

int main() {
  using namespace mazesolve::test;  // NOLINT(google-build-using-namespace)
  return run_suite("trail", {{a_finger_goes_on_goes_back_strays_and_finishes, 6},
                             {no_finger_takes_the_trail_through_a_wall, 3},
                             {a_touch_takes_up_the_trail_only_where_it_is, 3},
                             {a_new_wall_cuts_the_trail_and_a_new_start_ends_it},
                             {a_pen_line_is_read_in_a_single_picture},
                             {lines_from_both_ends_do_not_join_over_a_wall, 3},
                             {a_trail_waits_for_a_sheet_that_is_away_unless_it_is_cleared, 2},
                             {a_pen_is_followed_as_it_draws, 3},
                             {a_counter_leaves_a_trail, 3},
                             {a_nudged_start_mark_leaves_a_fingers_trail},
                             {a_finger_plays_when_the_frame_is_the_maze}});
}
