// A first impression is revised, and what comes onto the sheet later does not spoil a good one.
#include <array>

#include "../props.hpp"
#include "revise/lock_state.hpp"
#include "rig.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

const cv::Vec3b kWhite{250, 250, 250};
const cv::Vec3b kDarkSkin{45, 60, 85};

Rig rig_for(int repeat) {
  return {sim::Sheet({.shape = static_cast<sim::Shape>(repeat % 3), .seed = 30U + repeat}),
          {.size = {800, 600}, .fill = 0.8, .roll = 3, .tilt = 10, .exposure = 0.85}};
}

/// Plays the rig's sheet with `strokes` on it, in which no frame may say what is not so.
void play_with(Rig& rig, const Strokes& strokes, int frames) {
  const sim::Sheet shown = with(rig.sheet, strokes);
  for (int i = 0; i < frames; ++i) {
    ++rig.shot.noise_seed;
    const Result& result = rig.show(shown, rig.shot);
    ck_assert(result.state != State::kUnsolvable);
    ck_assert(result.path.empty() || rig.is_right());
  }
}

START_TEST(ten_clear_frames_give_the_answer_whatever_came_first) {
  Rig rig = rig_for(_i / 5);
  const sim::Sheet& sheet = rig.sheet;
  const cv::Point2f below =
      centre_of(sheet.bounds()) + cv::Point2f(0, 0.8F * sheet.bounds().height);
  const float page = 1.3F * sheet.bounds().width / sheet.pitch();
  const std::array<Strokes, 5> covers{
      finger(sheet, sheet.goal(), kDarkSkin, 1.8F), note(sheet, tempting_wall(sheet), kWhite),
      note(sheet, below, {235, 238, 240}, page), note(sheet, below, {0, 130, 0}, page), Strokes()};
  if (_i % 5 == 4) rig.shot.glare = glare_on(sheet, rig.shot, tempting_wall(sheet));
  play_with(rig, covers.at(_i % 5), _i % 2 == 0 ? 1 : 70);
  rig.shot.glare = {};
  play_with(rig, {}, kNotice);
  ck_assert_msg(rig.is_right(), "%s", name(rig.result.reason).data());
}
END_TEST

START_TEST(a_cover_that_only_moves_is_seen_round) {
  Rig rig = rig_for(_i);
  const sim::Line route = rig.sheet.route();
  const cv::Point2f first = route[route.size() / 4];
  const auto away = [&](cv::Point2f point) { return mazesolve::distance(point, first); };
  const cv::Point2f second =
      std::ranges::max(std::span(route).subspan(6, route.size() - 12), {}, away);
  play_with(rig, note(rig.sheet, first, {200, 150, 90}), 5);
  ck_assert(rig.result.reason == Reason::kHidden);
  play_with(rig, note(rig.sheet, second, {200, 150, 90}), 2 * kNotice);
  ck_assert_msg(rig.is_right(), "%s", name(rig.result.reason).data());
}
END_TEST

START_TEST(what_is_put_over_a_solved_maze_leaves_its_route) {
  Rig rig = rig_for(_i / 4);
  const sim::Sheet& sheet = rig.sheet;
  const cv::Point2f on_route = sheet.route()[sheet.route().size() / 2];
  const std::array covers{note(sheet, tempting_wall(sheet), kWhite),
                          note(sheet, on_route, {120, 235, 250}),
                          finger(sheet, tempting_wall(sheet), {235, 238, 240}, 1.5F),
                          finger(sheet, on_route, {160, 70, 30}, 0.6F)};
  rig.play(3);
  for (int i = 0; i < 40; ++i) {
    play_with(rig, covers.at(_i % 4), 1);
    ck_assert_msg(rig.is_right(), "frame %d: %s", i, name(rig.result.reason).data());
  }
}
END_TEST

START_TEST(a_damaged_slice_of_video_is_no_edit) {
  Rig rig = rig_for(_i);
  rig.play(3);
  for (int i = 0; i < 20; ++i) {
    cv::Mat3b picture = rig.camera.film(rig.sheet, rig.shot);
    const int top = 200 + 30 * _i;
    cv::repeat(picture.row(top - 1), 64, 1, picture.rowRange(top, top + 64));
    rig.result = rig.solver.process(wrap(picture));
    ck_assert(rig.is_right());
  }
  rig.play(kNotice);
  ck_assert(rig.is_right());
}
END_TEST

START_TEST(a_damaged_first_frame_is_soon_forgotten) {
  Rig rig = rig_for(_i);
  cv::Mat3b picture = rig.camera.film(rig.sheet, rig.shot);
  const cv::Range rows = _i % 2 == 0 ? cv::Range(180 + 25 * _i, 244 + 25 * _i)
                                     : cv::Range(260 + 20 * _i, picture.rows);
  cv::repeat(picture.row(rows.start - 1), rows.size(), 1, picture.rowRange(rows));
  rig.result = rig.solver.process(wrap(picture));
  ck_assert(rig.result.state != State::kUnsolvable);
  rig.play(kNotice);
  ck_assert_msg(rig.is_right(), "%s", name(rig.result.reason).data());
}
END_TEST

START_TEST(counters_that_are_taken_away_are_no_longer_the_ends) {
  Rig rig = rig_for(_i);
  const sim::Line& cells = rig.sheet.maze().cells;
  const auto counter = [&](std::size_t cell, const cv::Vec3b& colour) {
    return sim::Stroke{cells[cell], cells[cell], rig.sheet.pitch() / 2, colour};
  };
  const sim::Sheet laid = with(rig.sheet, {counter(cells.size() / 4 + 3, {60, 170, 40}),
                                           counter(cells.size() * 3 / 4 + 3, {40, 40, 210})});
  for (int i = 0; i < 3; ++i) ck_assert(rig.show(laid, rig.shot).state == State::kSolved);
  ck_assert(!rig.is_right());
  rig.play(kNotice);
  ck_assert_msg(rig.is_right(), "%s", name(rig.result.state).data());
}
END_TEST

START_TEST(several_walls_that_are_rubbed_out_at_once_are_gone) {
  Rig rig = rig_for(_i);
  rig.play(3);
  const cv::Point2f at = tempting_wall(rig.sheet);
  const std::vector<sim::Wall> walls = rig.sheet.maze().walls;
  for (int wall = 0; wall < std::ssize(walls); ++wall) {
    if (walls[wall].other != sim::kOutside &&
        mazesolve::distance(walls[wall].middle(), at) < 1.05F * rig.sheet.pitch())
      rig.sheet.set_wall(wall, false);
  }
  rig.play(kNotice);
  ck_assert(rig.is_right());
}
END_TEST

START_TEST(a_line_along_the_corridors_is_an_attempt_and_one_across_is_a_wall) {
  Rig rig = rig_for(_i / 3);
  constexpr std::array kWidths{0.05F, 0.07F, 0.25F};
  const std::array<cv::Vec3b, 3> colours{{{90, 90, 90}, {160, 60, 40}, {50, 60, 220}}};
  const auto traced = [&](float share) {
    return attempt(rig.sheet, colours.at(_i % 3), kWidths.at(_i % 3), share);
  };
  const unsigned maze = rig.play().maze_id;
  for (int tenths = 2; tenths <= 10; tenths += 2) {
    play_with(rig, traced(static_cast<float>(tenths) / 10), kNotice);
    ck_assert_msg(rig.is_right(), "%d: %s", tenths, name(rig.result.reason).data());
  }
  if (_i / 3 == 2) return;  // an attempt and the tracker's slack fill a hexagon's narrow door
  sim::Sheet walled = with(rig.sheet, traced(1));
  const sim::Line door = rig.wall(rig.middle_door()).line;
  walled.add(walled.pen_stroke(door.front(), door.back()));
  rig.sheet = walled;
  ck_assert_str_eq(name(rig.play(kNotice).reason).data(), "blocked");
  ck_assert_uint_eq(rig.result.maze_id, maze);
}
END_TEST

using Phase = LockState::Phase;

int searched_frames(LockState& state, int frames, bool answered) {
  int searched = 0;
  for (int i = 0; i < frames; ++i) {
    if (state.advance(false).search && ++searched % 4 == 0) state.note_search_ended();
    state.note_outcome(answered, false);
  }
  return searched;
}

START_TEST(a_lock_works_only_while_something_is_against_it) {
  LockState state;
  ck_assert_int_eq(searched_frames(state, 200, true), 0);
  state.note_change();
  ck_assert(state.phase() == Phase::kChanged);
  ck_assert_int_eq(searched_frames(state, 200, true), 8);
  ck_assert(state.phase() == Phase::kTrusted);
  ck_assert_int_ge(searched_frames(state, 40, false), 39);
  ck_assert(state.phase() == Phase::kDoubted);
  const int later = searched_frames(state, 900, false);
  ck_assert(later > 0 && later < 120);
  state.note_change();
  ck_assert_int_eq(searched_frames(state, 10, false), 10);
}
END_TEST

START_TEST(a_route_waits_a_few_frames_at_most_after_a_loss) {
  LockState state;
  state.lose();
  state.note_outcome(true, false);
  ck_assert(state.phase() == Phase::kLost);
  state.find();
  int waited = 0;
  for (; state.phase() == Phase::kReturned; ++waited) {
    ck_assert(!state.advance(false).search);
    state.note_outcome(true, true);
  }
  ck_assert(waited > 1 && waited < kNotice && state.phase() == Phase::kTrusted);
}
END_TEST

START_TEST(one_lucky_reading_does_not_lift_a_doubt) {
  LockState state;
  for (int i = 0; i < 30; ++i) ck_assert(!state.vote(i % 3 == 0));
  int needed = 1;
  while (!state.vote(true)) ++needed;
  ck_assert_int_le(needed, 4);
  state.note_replaced();
  for (int i = 0; i < 9; ++i) state.vote(false);
  state.note_change();
  ck_assert(!state.vote(true));
  ck_assert(state.vote(true));
}
END_TEST

}  // namespace
}  // namespace mazesolve::test

int main() {
  using namespace mazesolve::test;  // NOLINT(google-build-using-namespace)
  return run_suite("revision",
                   {{ten_clear_frames_give_the_answer_whatever_came_first, 15},
                    {a_cover_that_only_moves_is_seen_round, 3},
                    {what_is_put_over_a_solved_maze_leaves_its_route, 12},
                    {a_damaged_slice_of_video_is_no_edit, 6},
                    {a_damaged_first_frame_is_soon_forgotten, 6},
                    {counters_that_are_taken_away_are_no_longer_the_ends, 3},
                    {several_walls_that_are_rubbed_out_at_once_are_gone, 6},
                    {a_line_along_the_corridors_is_an_attempt_and_one_across_is_a_wall, 9},
                    {a_lock_works_only_while_something_is_against_it},
                    {a_route_waits_a_few_frames_at_most_after_a_loss},
                    {one_lucky_reading_does_not_lift_a_doubt}});
}
