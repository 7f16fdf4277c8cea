// Pictures that must give no route, or no wrong one.

#include <array>
#include <functional>
#include <string>

#include "stills.hpp"

namespace mazesolve::test {
namespace {

START_TEST(shows_no_route_through_a_hairline_that_a_mark_hides) {
  const Sheet sheet({.cells = 10, .seed = seed(_i), .ends = Ends::kMarks},
                    {.pitch = 60, .wall_width = 0.03F});
  cv::Mat3b picture = sheet.picture();
  const auto fill_cell = [&](cv::Point middle, const cv::Scalar& colour) {
    picture(cv::Rect(middle - cv::Point(29, 29), cv::Size(59, 59))).setTo(colour);
  };
  fill_cell(sheet.start(), {30, 120, 20});
  fill_cell(sheet.goal(), {20, 20, 230});
  expect_route(sheet, picture);

  cv::GaussianBlur(picture, picture, {}, 1.5);
  const Result result = solve(picture);
  ck_assert(result.state != State::kSearching);
  if (result.state == State::kSolved) expect_right(sim::check_path(sheet, result.path), result);
}
END_TEST

START_TEST(says_why_there_is_no_route) {
  const Sheet closed({.cells = 8, .seed = seed(_i), .ends = Ends::kNone}, {.title = "No way in"});
  expect_state(closed.picture(), State::kNoEnds);
  expect_route(closed, closed.picture(), given_ends(closed));

  Sheet sheet({.seed = seed(_i)});
  const sim::Shot half_out{.shift = {0.3, 0}};
  ck_assert_str_eq(name(solve(sim::Camera().film(sheet, half_out)).reason).data(), "cropped");
  sheet.set_wall(sheet.doors_on_route()[sheet.doors_on_route().size() / 2], true);
  expect_state(sheet.picture(), State::kUnsolvable);
}
END_TEST

START_TEST(shows_no_wrong_route_through_a_hand_or_a_blur) {
  const Sheet sheet({.shape = static_cast<Shape>(_i % 3),
                     .seed = seed(_i),
                     .ends = _i % 2 == 0 ? Ends::kMarks : Ends::kOpenings},
                    {.pen = static_cast<Pen>(_i / 3 % 3)});
  const cv::Point2f palm = sheet.route()[sheet.route().size() * (_i % 4 + 1) / 5];
  for (const sim::Shot& shot : {sim::Shot{.hand = sim::Hand{.palm = palm, .direction = 40.0 * _i}},
                                sim::Shot{.defocus = 3 + _i % 4 * 1.5}}) {
    const Result result = solve(sim::Camera().film(sheet, shot));
    ck_assert(result.state != State::kUnsolvable);
    if (result.state == State::kSolved)
      expect_right(sim::check_path(sheet, shot, result.path), result);
  }
  // A hand that holds the sheet by its margin, and a slight blur, are no reason to refuse.
  const cv::Rect2f maze = sheet.bounds();
  const sim::Hand holding{.palm = {maze.br().x + 0.55F * maze.width, centre_of(maze).y},
                          .direction = 0};
  expect_route(sheet, {.hand = holding, .defocus = 1});
}
END_TEST

/// Things with lines, cells or blocks that are not mazes.
cv::Mat3b decoy(int kind, cv::RNG& random) {
  cv::Mat3b picture(480, 640);
  picture.setTo(kWhite);
  const auto grid = [&](int count, int side, const std::function<void(cv::Rect, int, int)>& draw) {
    for (int i = 0; i < count * count; ++i) {
      draw({100 + i % count * side, 40 + i / count * side, side + 1, side + 1}, i % count,
           i / count);
    }
  };
  const auto box = [&](cv::Rect cell, bool filled) {
    cv::rectangle(picture, cell, kBlack, filled ? cv::FILLED : 2);
  };
  const auto letters = [&](int count, cv::Point at) {
    std::string text;
    for (int i = 0; i < count; ++i)
      text += i % 6 == 5 ? ' ' : static_cast<char>(random.uniform('a', 'z'));
    cv::putText(picture, text, at, cv::FONT_HERSHEY_SIMPLEX, 0.7, kBlack, 2);
  };
  const std::array<std::function<void()>, 8> kinds{
      [&] {
        grid(9, 44, [&](cv::Rect cell, int, int) {
          box(cell, false), letters(random.uniform(0, 2), cell.tl() + cv::Point(15, 30));
        });
      },
      [&] { grid(13, 30, [&](cv::Rect cell, int, int) { box(cell, random.uniform(0, 5) == 0); }); },
      [&] {
        grid(8, 50, [&](cv::Rect cell, int x, int y) {
          if ((x + y) % 2 == 0) box(cell, true);
        });
      },
      [&] {
        grid(29, 13, [&](cv::Rect cell, int, int) {
          if (random.uniform(0, 2) == 0) box(cell, true);
        });
      },
      [&] {
        for (int y = 40; y < 460; y += 24) letters(44, {30, y});
      },
      [&] {
        grid(9, 44,
             [&](cv::Rect cell, int, int y) { box(cell + cv::Point(y % 2 * 22, 0), false); });
      },
      [&] {
        for (int x = 120; x < 500; x += random.uniform(10, 22))
          box({x, 100, random.uniform(2, 8), 250}, true);
      },
      [&] {
        picture = sim::Camera().film(
            Sheet(),
            {.size = {1280, 720}, .roll = random.uniform(0.0, 90.0), .sheet_present = false});
      }};
  kinds.at(kind)();
  return picture;
}

START_TEST(refuses_what_is_not_a_maze) {
  cv::RNG random(seed(_i));
  expect_state(decoy(_i % 8, random), State::kSearching);
}
END_TEST

}  // namespace

int run() {
  return run_suite("find-refusal", {{shows_no_route_through_a_hairline_that_a_mark_hides, 6},
                                    {says_why_there_is_no_route, 4},
                                    {shows_no_wrong_route_through_a_hand_or_a_blur, 36},
                                    {refuses_what_is_not_a_maze, 24}});
}

}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
