// The kiosk's rules, with made-up sights and a made-up clock.

#include "kiosk/visit.hpp"

#include <opencv2/core.hpp>
#include <string>

#include "image/wrap.hpp"
#include "kiosk/board.hpp"
#include "kiosk/prompt.hpp"
#include "mazesolve/mazesolve.hpp"
#include "simulate/oracle.hpp"
#include "solver/suite.hpp"

namespace mazesolve::kiosk {
namespace {

const Sight kNothing{.live = true};

Sight maze(unsigned id, const char* trail_state = "none", double progress = 0) {
  return {true, id, "solved", trail_state, progress};
}

struct Exhibit {
  explicit Exhibit(Visit::Rules rules = {Seconds(90), Seconds(20)})
      : visit(rules, {.deal = [this](int dealt) { level = dealt; },
                      .reset = [this](Stage) { ++resets; },
                      .clear_trail = [this](Stage) { ++cleared; },
                      .replay = [] {},
                      .celebrate = [this] { ++celebrations; },
                      .farewell = [] {}}) {}

  void pass(double seconds, const Sight& camera, const Sight& board = maze(1)) {
    constexpr double kTick = 0.125;
    for (int tick = 0; tick * kTick < seconds; ++tick) visit.advance(Seconds(kTick), camera, board);
  }

  void press(Control control) {
    visit.touch(false);
    visit.press(control);
  }

  [[nodiscard]] Prompt prompt() const { return prompt_for(visit, {}); }

  int level = -1, resets = 0, cleared = 0, celebrations = 0;
  Visit visit;
};

START_TEST(the_time_runs_from_the_first_stroke_to_the_goal) {
  Exhibit exhibit;
  exhibit.pass(10, maze(1));
  exhibit.pass(60, maze(1, "on-route", 0.3));
  exhibit.pass(3, kNothing);
  exhibit.pass(2, maze(1, "astray", 0.5));
  exhibit.pass(10, maze(1, "finished", 1));
  ck_assert_int_eq(exhibit.celebrations, 1);
  ck_assert(exhibit.prompt() ==
            Prompt("finished", "You did it!", "You found the way in 65 seconds.", "1:05"));

  exhibit.press(Control::kAgain);
  exhibit.pass(1, maze(1));
  ck_assert(exhibit.cleared == 1 && exhibit.resets == 0 && exhibit.prompt().clock.empty());
  exhibit.press(Control::kAgain);
  ck_assert_int_eq(exhibit.resets, 1);
}
END_TEST

START_TEST(a_maze_that_comes_finished_is_given_no_time) {
  Exhibit exhibit;
  exhibit.pass(1, maze(1, "finished", 1));
  ck_assert(exhibit.prompt() == Prompt("finished", "You did it!", "", ""));
}
END_TEST

START_TEST(the_way_is_shown_only_on_the_maze_that_it_was_asked_for) {
  Exhibit exhibit;
  exhibit.pass(1, maze(1));
  exhibit.press(Control::kShowMe);
  exhibit.pass(2, kNothing);
  exhibit.pass(4, maze(1));
  ck_assert(exhibit.visit.game().path_progress == 1);
  exhibit.pass(0.1, _i == 0 ? maze(2) : Sight());
  ck_assert(!exhibit.visit.game().revealed && exhibit.visit.game().path_progress == 0);
}
END_TEST

START_TEST(a_passing_hand_does_not_change_the_prompt) {
  Exhibit exhibit;
  const Sight covered{.live = true, .maze = 1, .state = "unclear"};
  exhibit.pass(1, maze(1));
  exhibit.pass(0.5, covered);
  ck_assert(exhibit.prompt().name == "ready");
  exhibit.pass(1, covered);
  ck_assert(exhibit.prompt().name == "unclear");
}
END_TEST

START_TEST(it_tidies_up_after_a_visitor_and_then_demonstrates) {
  Exhibit exhibit;
  exhibit.pass(1, maze(1));
  exhibit.press(Control::kSearches);
  exhibit.press(Control::kDraw);
  exhibit.pass(4, kNothing);
  ck_assert(exhibit.visit.on_second_screen() && exhibit.resets == 0);
  exhibit.pass(2, kNothing);
  ck_assert(!exhibit.visit.on_second_screen() && exhibit.visit.tool() == Tool::kNone);
  ck_assert(exhibit.visit.stage() == Stage::kCamera && exhibit.resets == 1);
  exhibit.pass(20, kNothing);
  ck_assert(exhibit.visit.stage() == Stage::kDemonstration && exhibit.visit.game().revealed);
  exhibit.pass(14, kNothing);
  ck_assert(exhibit.visit.game().search != nullptr);
  exhibit.pass(0.1, maze(2));
  ck_assert(exhibit.visit.stage() == Stage::kCamera && exhibit.visit.game().search == nullptr);
}
END_TEST

START_TEST(a_pen_is_a_visitor_but_a_sheet_left_lying_is_not) {
  Exhibit exhibit;
  for (int step = 0; step < 300; ++step) {
    exhibit.pass(1, maze(1, "on-route", step * 0.002));
    ck_assert(exhibit.visit.stage() == Stage::kCamera);
  }
  exhibit.pass(100, maze(1, "on-route", 0.6));
  ck_assert(exhibit.visit.stage() == Stage::kDemonstration);
  exhibit.visit.touch(false);
  ck_assert(exhibit.visit.stage() == Stage::kCamera);
}
END_TEST

START_TEST(a_maze_held_up_does_not_interrupt_a_game_on_the_screen) {
  Exhibit exhibit;
  exhibit.press(Control::kNewMaze);
  exhibit.pass(2, maze(1));
  ck_assert(exhibit.visit.stage() == Stage::kBoard);
  exhibit.pass(30, kNothing);
  ck_assert(exhibit.visit.stage() == Stage::kBoard);
  exhibit.pass(1, maze(2));
  ck_assert(exhibit.visit.stage() == Stage::kCamera);
}
END_TEST

START_TEST(mazes_grow_with_success_and_shrink_for_the_next_visitor) {
  Exhibit exhibit({.idle = Seconds(90), .demonstration = {}, .has_camera = false});
  exhibit.press(Control::kNewMaze);
  ck_assert_int_eq(exhibit.level, 0);
  exhibit.pass(1, {}, maze(1, "finished", 1));
  exhibit.press(Control::kNewMaze);
  ck_assert_int_eq(exhibit.level, 1);
  exhibit.pass(100, {});
  ck_assert(exhibit.visit.stage() == Stage::kBoard && exhibit.level == 0);
}
END_TEST

START_TEST(every_maze_on_the_screen_is_read_rightly) {
  cv::RNG random(_i + 1);
  const int cells = _i % 4 == 0 ? random.uniform(14, 37) : random.uniform(5, 14);
  const sim::Sheet board = draw_board(cells, random, _i % 2 == 0 ? 480 : 900);
  const Result result = Solver().process(wrap(board.picture()));
  ck_assert_msg(sim::check_path(board, result.path) == sim::Verdict::kRight, "%d cells: %s %s",
                cells, name(result.state).data(), name(result.reason).data());
}
END_TEST

int run_tests() {
  return test::run_suite("kiosk-rules",
                         {{the_time_runs_from_the_first_stroke_to_the_goal},
                          {a_maze_that_comes_finished_is_given_no_time},
                          {the_way_is_shown_only_on_the_maze_that_it_was_asked_for, 2},
                          {a_passing_hand_does_not_change_the_prompt},
                          {it_tidies_up_after_a_visitor_and_then_demonstrates},
                          {a_pen_is_a_visitor_but_a_sheet_left_lying_is_not},
                          {a_maze_held_up_does_not_interrupt_a_game_on_the_screen},
                          {mazes_grow_with_success_and_shrink_for_the_next_visitor},
                          {every_maze_on_the_screen_is_read_rightly, 24}});
}

}  // namespace
}  // namespace mazesolve::kiosk

int main() {
  return mazesolve::kiosk::run_tests();
}
