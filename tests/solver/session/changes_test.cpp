// What happens to a sheet in view: edits, objects, hands, and coming and going.
#include <algorithm>

#include "draw/scene.hpp"
#include "rig.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

using sim::Ends;

sim::Sheet with_loops(unsigned seed, int cells = 10, Ends ends = Ends::kOpenings) {
  return sim::Sheet({.cells = cells, .seed = seed, .ends = ends, .loops = 0.08});
}

sim::Hand hand_on(const Rig& rig, int door) {
  return {.palm = rig.wall(door).middle()};
}

START_TEST(an_edit_shows_within_ten_frames_at_any_size) {
  constexpr std::array<int, 3> kCells{6, 25, 70};
  Rig rig{with_loops(3, kCells[_i])};
  if (_i == 2) rig.shot = {.size = {1280, 960}, .fill = 0.9};
  rig.play(2 + _i);
  ck_assert(rig.is_right());
  const unsigned first_route = rig.result.route_id;
  const int door = rig.sheet.door_with_detour().value();

  rig.sheet.set_wall(door, true);
  rig.play(kNotice);
  ck_assert(rig.is_right());
  const double detour = rig.result.length;
  rig.sheet.set_wall(door, false);
  rig.play(kNotice);
  ck_assert(rig.is_right());
  ck_assert_double_lt(rig.result.length, detour);
  ck_assert_uint_gt(rig.result.route_id, first_route);
  ck_assert_uint_eq(rig.result.maze_id, 1);
}
END_TEST

START_TEST(a_wall_in_another_pen_blocks_the_way) {
  const std::array<cv::Vec3b, 3> pens{{{40, 40, 200}, {170, 70, 30}, {150, 150, 150}}};
  Rig rig{sim::Sheet({.cells = 10})};
  rig.play();
  const sim::Line line = rig.wall(rig.middle_door()).line;
  sim::Stroke stroke = rig.sheet.pen_stroke(line.front(), line.back());
  stroke.color = pens[_i];
  const sim::Sheet bare = rig.sheet;
  rig.sheet.add(stroke);
  ck_assert(rig.play(kNotice).state == State::kUnsolvable);
  ck_assert(rig.result.reason == Reason::kBlocked && rig.result.path.empty());
  rig.sheet = bare;
  rig.play(kNotice);
  ck_assert(rig.is_right());
}
END_TEST

START_TEST(an_opening_that_is_closed_is_no_way_in) {
  Rig rig{sim::Sheet({.cells = 10})};
  rig.play();
  for (const sim::Wall& wall : std::vector(rig.sheet.maze().walls)) {
    if (wall.other == sim::kOutside && cv::norm(wall.middle() - rig.sheet.start()) < 1) {
      rig.sheet.add(rig.sheet.pen_stroke(wall.line.front(), wall.line.back()));
    }
  }
  ck_assert(!rig.sheet.added().empty());
  rig.play(kNotice + 5);
  ck_assert(rig.result.path.empty() ||
            rig.pitches_between(rig.result.path.front(), rig.sheet.start()) > 2);
}
END_TEST

START_TEST(an_object_blocks_a_corridor_until_it_is_taken_away) {
  const std::array<cv::Vec3b, 4> colours{
      {{30, 30, 30}, {60, 230, 240}, {40, 40, 200}, {110, 110, 110}}};
  Rig rig{sim::Sheet({.cells = 10})};
  rig.gray = _i == 3;
  rig.settings.maze_size = {1000, 1000};
  rig.settings.clearance = _i == 2 ? 5 : 0;
  rig.play();
  const sim::Sheet bare = rig.sheet;
  const cv::Point2f place = rig.wall(rig.middle_door()).middle();
  // The red one is so large that it hides walls, and bars only a robot's way.
  const float width = rig.sheet.pitch() * (_i == 2 ? 1.8F : 0.75F);
  rig.sheet.add({.from = place, .to = place, .width = width, .color = colours[_i]});
  ck_assert(rig.play(2 * kNotice).reason == Reason::kObstructed);
  ck_assert(rig.play(40).reason == Reason::kObstructed && rig.result.state == State::kUnclear);
  ck_assert_double_lt(rig.pitches_between(rig.result.spot.value(), place), 1.5);
  rig.sheet = bare;
  rig.play(kNotice);
  ck_assert(rig.is_right());
  ck_assert_double_eq(rig.result.seen_length, rig.result.length);
}
END_TEST

START_TEST(an_object_that_goes_out_of_view_is_remembered) {
  Rig rig{sim::Sheet({.cells = 10})};
  rig.play();
  const cv::Point2f place = rig.wall(rig.middle_door()).middle();
  rig.sheet.add(
      {.from = place, .to = place, .width = 0.75F * rig.sheet.pitch(), .color = {150, 84, 36}});
  rig.play(2 * kNotice);
  const double step = rig.in_frame(place).y < rig.shot.size.height / 2. ? -0.01 : 0.01;
  const cv::Rect2f frame({}, cv::Size2f(rig.shot.size));
  for (int beyond = 0; beyond < 6; beyond += frame.contains(as_cv(rig.in_frame(place))) ? 0 : 1) {
    rig.shot.shift.y += step;
    ck_assert(rig.play().reason == Reason::kObstructed);
  }
}
END_TEST

START_TEST(a_ball_that_rolls_along_the_route_is_no_obstacle_and_leaves_no_trace) {
  Rig rig{sim::Sheet({.cells = 8})};
  const unsigned route = rig.play().route_id;
  const sim::Sheet bare = rig.sheet;
  for (int i = 0; i < 60; ++i) {
    const float rolled = bare.pitch() * (3 + 0.05F * static_cast<float>(i));
    const cv::Point2f place = first_part(bare.route(), rolled).back();
    rig.sheet = bare;
    rig.sheet.add(
        {.from = place, .to = place, .width = 0.35F * bare.pitch(), .color = {30, 130, 220}});
    ck_assert_uint_eq(rig.play().route_id, route);
  }
}
END_TEST

START_TEST(a_soft_blot_beside_a_wall_leaves_no_wall_behind) {
  Rig rig{sim::Sheet({.cells = 8})};
  const double length = rig.play().length;
  const sim::Sheet bare = rig.sheet;
  const sim::Line door = rig.wall(rig.middle_door()).line;
  for (const float width : {0.08F, 0.16F, 0.24F, 0.32F}) {
    rig.sheet.add({.from = door.front(),
                   .to = door.back(),
                   .width = width * bare.pitch(),
                   .color = {90, 90, 90},
                   .opacity = 0.2F});
  }
  ck_assert(rig.play(kNotice).state == State::kUnsolvable);
  rig.sheet = bare;
  ck_assert_double_eq_tol(rig.play(kNotice).length, length, 0.01 * length);
}
END_TEST

START_TEST(a_resting_hand_hides_the_route_and_does_not_change_it) {
  Rig rig{sim::Sheet({.cells = 12, .seed = 5})};
  rig.gray = _i == 1;
  const Result clear = rig.play();
  ck_assert_double_eq(clear.seen_length, clear.length);
  rig.shot.hand = hand_on(rig, rig.middle_door());
  rig.play(kNotice);
  for (int i = 0; i < 70; ++i) {
    rig.play();
    ck_assert_uint_eq(rig.result.route_id, clear.route_id);
    ck_assert_double_lt(rig.result.seen_length, 0.55 * clear.length);
    ck_assert(!rig.result.scene->hidden.empty());
  }
  rig.shot.hand.reset();
  ck_assert_double_eq(rig.play(kNotice).seen_length, clear.length);
}
END_TEST

START_TEST(an_edit_shows_while_a_hand_rests_elsewhere) {
  Rig rig{sim::Sheet({.cells = 16, .seed = 2})};
  rig.play();
  const cv::Point2f corner = rig.sheet.bounds().br();
  rig.shot.hand = sim::Hand{.palm = corner, .size = 0.2};
  rig.play(kNotice);
  const std::vector<int> doors = rig.sheet.doors_on_route();
  rig.sheet.set_wall(
      *std::ranges::max_element(
          doors, {}, [&](int door) { return cv::norm(rig.wall(door).middle() - corner); }),
      true);
  ck_assert(rig.play(kNotice).state == State::kUnsolvable);
}
END_TEST

START_TEST(occlusion_block_leads_no_route_under_a_hand) {
  Rig rig{sim::Sheet({.cells = 12, .seed = 5})};
  rig.settings.occlusion = Occlusion::kBlock;
  ck_assert(rig.play(3).state == State::kSolved);
  rig.shot.hand = hand_on(rig, rig.middle_door());
  ck_assert(rig.play(kNotice).state == State::kUnclear);
  ck_assert(rig.result.reason == Reason::kHidden && rig.result.path.empty());
  rig.settings.occlusion = Occlusion::kRemember;
  rig.play();
  ck_assert(rig.is_right());
  rig.settings.occlusion = Occlusion::kBlock;
  rig.shot.hand.reset();
  rig.play(kNotice);
  ck_assert(rig.is_right());
}
END_TEST

START_TEST(glare_at_rest_is_neither_eraser_nor_object) {
  constexpr std::array<double, 2> kRadii{0.04, 0.12};
  Rig rig{
      sim::Sheet({.cells = 12, .seed = 7}, {.pen = _i < 2 ? sim::Pen::kPrint : sim::Pen::kChalk})};
  const unsigned route = rig.play().route_id;
  const Point place = rig.in_frame(rig.wall(rig.sheet.wall_with_shortcut().value()).middle());
  rig.shot.glare = {
      .strength = 1.2,
      .centre = {place.x / rig.shot.size.width - 0.5, place.y / rig.shot.size.height - 0.5},
      .radius = kRadii[_i % 2]};
  ck_assert_uint_eq(rig.play(40).route_id, route);
  ck_assert(rig.is_right());
}
END_TEST

START_TEST(the_route_runs_from_wherever_the_mark_is_put) {
  Rig rig{sim::Sheet({.cells = 10, .seed = 4, .ends = Ends::kMarks},
                     {.mark_width = _i == 0 ? 0.56F : 0.88F})};
  rig.play();
  const std::vector<int> doors = rig.sheet.doors_on_route();
  const sim::Line cells = rig.sheet.maze().cells;
  cv::Point2f here = rig.sheet.start();
  for (int step = 0; step < 6; ++step) {
    const sim::Wall& door = rig.wall(doors[step]);
    here = cv::norm(cells[door.cell] - here) < 1 ? cells[door.other] : cells[door.cell];
    rig.sheet.move_start(here);
    ck_assert_double_lt(rig.pitches_between(*rig.play().start, here), 0.1);
    ck_assert(rig.is_right());
  }
  const cv::Point2f far = cells[rig.wall(doors[doors.size() - 4]).cell];
  rig.sheet.move_start(far);
  ck_assert_double_lt(rig.pitches_between(*rig.play(kNotice).start, far), 0.1);
  ck_assert(rig.is_right());
}
END_TEST

START_TEST(a_covered_mark_is_not_found_in_a_blotch_on_the_cover) {
  Rig rig{sim::Sheet({.cells = 10, .ends = Ends::kMarks})};
  const Point goal = rig.play(3).goal.value();
  const float pitch = rig.sheet.pitch();
  const cv::Point2f blotch = rig.sheet.route().end()[-9];
  rig.sheet = sim::Sheet({.cells = 10, .ends = Ends::kNone});  // its marks would lie on top
  rig.sheet.add({rig.sheet.start(), rig.sheet.start(), 0.56F * pitch, {66, 170, 36}});
  rig.sheet.add({rig.sheet.goal(), blotch, 2.5F * pitch, {152, 162, 197}});
  rig.sheet.add({blotch, blotch, pitch / 2, {125, 135, 205}});
  for (int i = 0; i < 30; ++i) ck_assert_double_lt(distance(rig.play().goal.value(), goal), 3);
}
END_TEST

START_TEST(another_maze_is_never_shown_the_old_route) {
  Rig rig{sim::Sheet({.cells = 10, .seed = 1})};
  rig.play(3);
  rig.sheet = sim::Sheet({.cells = 10, .seed = 2});
  for (int i = 0; i < kNotice; ++i) ck_assert(rig.play().path.empty() || rig.is_right());
  ck_assert(rig.is_right());
  ck_assert_uint_eq(rig.result.maze_id, 2);
}
END_TEST

START_TEST(a_sheet_that_returns_soon_keeps_its_id_its_ends_and_its_axes) {
  Rig rig{sim::Sheet({.cells = 10, .ends = Ends::kNone})};
  rig.play();
  rig.solver.pick_end(rig.in_frame(rig.sheet.start()), false);
  rig.solver.pick_end(rig.in_frame(rig.sheet.goal()), false);
  const Result before = rig.play();
  ck_assert(rig.is_right());

  rig.shot.sheet_present = false;
  ck_assert(rig.play().state == State::kSearching);
  ck_assert(rig.result.path.empty() && !rig.result.scene);
  rig.timing.elapsed = _i == 0 ? 0.2 : 5;
  rig.play(5);
  rig.timing = {};
  rig.shot = {.fill = 0.6, .shift = {0.1, 0}, .roll = 100, .tilt = 20};
  rig.play(kNotice);
  if (_i == 0) {
    ck_assert(rig.is_right());
    ck_assert_uint_eq(rig.result.maze_id, before.maze_id);
    ck_assert_double_lt(distance(rig.result.sheet_path.front(), before.sheet_path.front()), 0.02);
  } else {
    ck_assert(rig.result.state == State::kNoEnds);
    ck_assert_uint_ne(rig.result.maze_id, before.maze_id);
  }
}
END_TEST

START_TEST(an_edit_made_during_a_gap_leaves_no_stale_route) {
  Rig rig{with_loops(3)};
  rig.play(3);
  rig.sheet.set_wall(rig.sheet.door_with_detour().value(), true);
  rig.solver.expect_jump();
  for (int i = 0; i < kNotice; ++i) ck_assert(rig.play().path.empty() || rig.is_right());
  ck_assert(rig.is_right());
}
END_TEST

START_TEST(a_stream_that_is_always_late_still_sees_changes) {
  Rig rig{with_loops(3)};
  rig.timing.late = true;
  rig.play();
  rig.sheet.set_wall(rig.sheet.door_with_detour().value(), true);
  rig.play(4 * kNotice);
  ck_assert(rig.is_right());
}
END_TEST

START_TEST(a_picture_that_is_repeated_keeps_its_answer) {
  // Corridors and walls of one pixel, as maze programs write them.
  const sim::Sheet sheet({.cells = 150, .seed = 9});
  cv::Mat1b bitmap(301, 301, uchar{0});
  for (const sim::Wall& wall : sheet.maze().walls) {
    const auto pixel = [&](cv::Point2f point) -> uchar& {
      return bitmap(cv::Point((point - sheet.bounds().tl()) * 2 / sheet.pitch()));
    };
    pixel(sheet.maze().cells[wall.cell]) = 255;
    if (!wall.standing) pixel(wall.middle()) = 255;
  }
  Solver solver;
  const Result first = solver.process(wrap(bitmap));
  ck_assert(first.state == State::kSolved);
  for (int i = 0; i < 20; ++i) {
    const Result& again = solver.process(wrap(bitmap));
    ck_assert_uint_eq(again.expanded, 0);
    ck_assert_uint_eq(again.route_id, first.route_id);
    ck_assert_double_eq(again.seen_length, first.length);
    ck_assert_double_lt(distance(again.path.back(), first.path.back()), 0.01);
  }
}
END_TEST

}  // namespace
}  // namespace mazesolve::test

int main() {
  using namespace mazesolve::test;  // NOLINT(google-build-using-namespace)
  return run_suite("changes",
                   {{an_edit_shows_within_ten_frames_at_any_size, 3},
                    {a_wall_in_another_pen_blocks_the_way, 3},
                    {an_opening_that_is_closed_is_no_way_in},
                    {an_object_blocks_a_corridor_until_it_is_taken_away, 4},
                    {an_object_that_goes_out_of_view_is_remembered},
                    {a_ball_that_rolls_along_the_route_is_no_obstacle_and_leaves_no_trace},
                    {a_soft_blot_beside_a_wall_leaves_no_wall_behind},
                    {a_resting_hand_hides_the_route_and_does_not_change_it, 2},
                    {an_edit_shows_while_a_hand_rests_elsewhere},
                    {occlusion_block_leads_no_route_under_a_hand},
                    {glare_at_rest_is_neither_eraser_nor_object, 4},
                    {the_route_runs_from_wherever_the_mark_is_put, 2},
                    {a_covered_mark_is_not_found_in_a_blotch_on_the_cover},
                    {another_maze_is_never_shown_the_old_route},
                    {a_sheet_that_returns_soon_keeps_its_id_its_ends_and_its_axes, 2},
                    {an_edit_made_during_a_gap_leaves_no_stale_route},
                    {a_stream_that_is_always_late_still_sees_changes},
                    {a_picture_that_is_repeated_keeps_its_answer}});
}
