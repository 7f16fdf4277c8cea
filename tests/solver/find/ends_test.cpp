// Which places a picture means as its ends.

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "stills.hpp"

namespace mazesolve::test {
namespace {

START_TEST(takes_marks_of_any_colour) {
  const std::array<std::array<cv::Scalar, 2>, 3> colours{
      {{{{200, 60, 30}, {40, 40, 210}}}, {{kBlack, kBlack}}, {{{30, 70, 20}, {0, 140, 255}}}}};
  const Sheet sheet({.seed = seed(_i), .ends = Ends::kNone});
  cv::Mat3b picture = sheet.picture();
  const int radius = _i < 3 ? 9 : 15;  // clear of the walls, or touching them
  cv::circle(picture, sheet.start(), radius, colours.at(_i % 3)[0], cv::FILLED, cv::LINE_AA);
  cv::circle(picture, sheet.goal(), radius, colours.at(_i % 3)[1], cv::FILLED, cv::LINE_AA);
  Result result = solve(picture);
  if (_i % 3 == 1 && result.start &&
      std::hypot(result.start->x - sheet.start().x, result.start->y - sheet.start().y) > 64) {
    std::reverse(result.path.begin(), result.path.end());  // two black marks have no order
  }
  expect_right(sim::check_path(sheet, result.path), result);
}
END_TEST

void write(const std::string& text, cv::Point2f centre, double scale, cv::Mat3b& picture) {
  const cv::Size size = cv::getTextSize(text, cv::FONT_HERSHEY_DUPLEX, scale, 2, nullptr);
  cv::putText(picture, text, cv::Point(centre) + cv::Point(-size.width, size.height) / 2,
              cv::FONT_HERSHEY_DUPLEX, scale, kBlack, 2, cv::LINE_AA);
}

void expect_way(const Result& result, cv::Point2f from, cv::Point2f to, float within) {
  ck_assert_str_eq(name(result.state).data(), "solved");
  ck_assert(std::hypot(result.path.front().x - from.x, result.path.front().y - from.y) < within);
  ck_assert(std::hypot(result.path.back().x - to.x, result.path.back().y - to.y) < within);
}

START_TEST(runs_the_way_that_letters_and_words_say) {
  const std::array<std::array<std::string, 2>, 4> signs{
      {{"S", "E"}, {"O", "X"}, {"START", "END"}, {"START", "FINISH"}}};
  const auto& [first, last] = signs.at(_i / 2);
  const bool words = first.size() > 1;
  const Sheet sheet({.cells = 7, .seed = seed(_i), .ends = words ? Ends::kOpenings : Ends::kNone},
                    {.pitch = 60, .wall_width = 0.08F, .margin = 0.3F});
  std::array ends{sheet.start(), sheet.goal()};
  const cv::Point2f outward(0, words ? 36 : 0);  // the openings are at the top and the bottom
  std::array places{ends[0] - outward, ends[1] + outward};
  if (_i % 2 == 1) {
    std::ranges::reverse(ends);
    std::ranges::reverse(places);
  }
  cv::Mat3b picture = sheet.picture();
  write(first, places[0], words ? 1.2 : 1.5, picture);
  write(last, places[1], words ? 1.2 : 1.5, picture);
  expect_way(solve(picture), ends[0], ends[1], sheet.pitch());
}
END_TEST

START_TEST(runs_the_way_that_arrows_point) {
  const Sheet sheet({.cells = 8 + _i, .seed = seed(_i), .ends = Ends::kArrows});
  cv::Mat3b picture;
  cv::flip(sheet.picture(), picture, -1);  // against the order of reading
  const cv::Point2f last = cv::Point(picture.cols - 1, picture.rows - 1);
  expect_way(solve(picture), last - sheet.start(), last - sheet.goal(), sheet.pitch());
}
END_TEST

START_TEST(a_dark_green_dot_is_the_start_among_other_counters) {
  const Sheet sheet({.cells = 6, .seed = seed(_i), .ends = Ends::kNone}, {.pitch = 60});
  cv::Mat3b picture = sheet.picture();
  cv::circle(picture, sheet.goal(), 17, {35, 65, 25}, cv::FILLED, cv::LINE_AA);
  cv::circle(picture, sheet.start(), 17, {40, 40, 210}, cv::FILLED, cv::LINE_AA);
  cv::circle(picture, sheet.maze().cells[14], 17, {200, 80, 30}, cv::FILLED, cv::LINE_AA);
  expect_way(solve(picture), sheet.goal(), sheet.start(), sheet.pitch() / 2);
}
END_TEST

START_TEST(sees_past_letters_in_the_openings) {
  const Sheet sheet({.seed = seed(_i)});
  cv::Mat3b picture = sheet.picture();
  for (const cv::Point end : {sheet.start(), sheet.goal()}) {
    cv::putText(picture, "S", end + cv::Point(-7, 7), cv::FONT_HERSHEY_SIMPLEX, 0.7, kBlack, 2);
  }
  expect_route(sheet, picture);
}
END_TEST

/// Two spurs make a bay of the outline, and in it a patch of mottled grey lies by the exit.
cv::Mat3b with_a_pale_picture(const Sheet& sheet, cv::RNG& random) {
  cv::Mat3b picture = sheet.picture();
  const cv::Rect maze = sheet.bounds();
  cv::line(picture, maze.br(), maze.br() + cv::Point(90, 90), kBlack, 4);
  cv::line(picture, {maze.x, maze.br().y}, {maze.x - 90, maze.br().y + 90}, kBlack, 4);
  cv::Mat1b grain(picture.size() / 3);
  random.fill(grain, cv::RNG::UNIFORM, 0, 256);
  cv::resize(grain, grain, picture.size());
  cv::Mat1b patch(picture.size(), uchar{0});
  const cv::Point beside{random.uniform(-70, 70), random.uniform(-70, 70)};
  cv::circle(patch, cv::Point(sheet.goal()) + beside, random.uniform(60, 110), 255, cv::FILLED);
  patch(cv::boundingRect(sheet.wall_mask())) = 0;
  cv::Mat3b mottled;
  cv::min(picture, cv::Scalar::all(165), mottled);
  mottled.copyTo(picture, patch & (grain > 120));
  return picture;
}

START_TEST(a_pale_picture_by_an_opening_is_no_part_of_the_maze) {
  constexpr int kSheets = 120;
  int solved = 0;
  for (int i = 0; i < kSheets; ++i) {
    const Sheet sheet({.cells = 10, .seed = seed(i)}, {.margin = 0.5F});
    cv::RNG random(seed(i));
    Result result = solve(with_a_pale_picture(sheet, random));
    if (result.state != State::kSolved) continue;
    // It may go on into the picture, once it has left by the right way.
    const double bottom = sheet.goal().y;
    const auto out = std::ranges::find_if(result.path, [&](Point at) { return at.y > bottom; });
    if (out != result.path.begin() && out != result.path.end()) {
      const Point in = out[-1];
      *out = {std::lerp(in.x, out->x, (bottom - in.y) / (out->y - in.y)), bottom};
      result.path.erase(out + 1, result.path.end());
    }
    expect_right(sim::check_path(sheet, result.path), result);
    ++solved;
  }
  ck_assert_int_ge(solved, kSheets * 2 / 5);
}
END_TEST

START_TEST(a_pinhole_does_not_cut_off_a_stretch_of_the_outer_wall) {
  const Sheet sheet({.cells = 40, .seed = seed(_i)}, {.pitch = 12, .wall_width = 0.15F});
  cv::Mat3b picture = sheet.picture();
  const cv::Point door = sheet.start();
  const int away = door.x < picture.cols / 2 ? 66 : -66;
  picture(cv::Rect(door.x + away, door.y - 3, 1, 7)).setTo(kWhite);
  expect_route(sheet, picture);
}
END_TEST

/// Rubs out `cells` of the left or right wall of a square maze, from `row` down.
void open_side(const Sheet& sheet, cv::Mat3b& picture, bool left, int row, int cells) {
  const cv::Rect maze = sheet.bounds();
  const int pitch = cvRound(sheet.pitch());
  picture(
      cv::Rect((left ? maze.x : maze.br().x) - 4, maze.y + row * pitch + 3, 9, cells * pitch - 6))
      .setTo(kWhite);
}

START_TEST(a_third_door_is_no_flaw_though_two_are_wider) {
  const Sheet sheet({.seed = seed(_i), .ends = Ends::kNone});
  cv::Mat3b picture = sheet.picture();
  open_side(sheet, picture, true, 1, 2);
  open_side(sheet, picture, false, 8, 2);
  expect_state(picture, State::kSolved);
  open_side(sheet, picture, true, 8, 1);
  expect_state(picture, State::kNoEnds);
}
END_TEST

START_TEST(two_near_spots_in_a_broken_outline_are_ends_only_if_green_and_red) {
  const Sheet sheet({.seed = seed(_i)});
  cv::Mat3b picture = sheet.picture();
  open_side(sheet, picture, true, 5, 1);
  const auto put_spot = [&](float pitches, const cv::Scalar& colour) {
    const cv::Point spot = first_part(sheet.route(), pitches * sheet.pitch()).back();
    cv::circle(picture, spot, 7, colour, cv::FILLED);
  };
  for (const float pitches : {2.F, 5.F}) put_spot(pitches, {40, 40, 220});
  ck_assert(solve(picture).state != State::kSolved);
  put_spot(2, {40, 170, 40});
  expect_state(picture, State::kSolved);
}
END_TEST

START_TEST(a_figure_at_an_opening_outweighs_a_stain) {
  const Sheet sheet({.seed = seed(_i)}, {.margin = 0.3F});
  cv::Mat3b picture = sheet.picture();
  cv::circle(picture, sheet.start() - cv::Point2f(0, sheet.pitch()), 12, {40, 170, 40}, cv::FILLED);
  const cv::Point stain = sheet.maze().cells[65];
  const cv::Vec3b paper = picture(stain);
  cv::circle(picture, stain, 11, cv::Scalar(paper) - cv::Scalar(22 + 2 * _i, 22 + 2 * _i, 0),
             cv::FILLED);
  expect_route(sheet, picture);
}
END_TEST

START_TEST(the_ends_of_a_margin_are_no_openings) {
  const Sheet sheet({.cells = 8, .seed = seed(_i), .ends = Ends::kNone}, {.margin = 0.3F});
  const cv::Rect maze = sheet.bounds();
  cv::Mat3b picture = sheet.picture();
  // A line beside the maze, as of the paper's edge, and a door from the margin between them.
  cv::line(picture, maze.tl() - cv::Point(30, 0), {maze.x - 30, maze.br().y}, kBlack, 4);
  open_side(sheet, picture, true, 3, 1);
  ck_assert(solve(picture).state != State::kSolved);
}
END_TEST

}  // namespace

int run() {
  return run_suite("find-ends",
                   {{takes_marks_of_any_colour, 6},
                    {runs_the_way_that_letters_and_words_say, 8},
                    {runs_the_way_that_arrows_point, 4},
                    {a_dark_green_dot_is_the_start_among_other_counters, 3},
                    {sees_past_letters_in_the_openings, 3},
                    {a_pale_picture_by_an_opening_is_no_part_of_the_maze},
                    {a_pinhole_does_not_cut_off_a_stretch_of_the_outer_wall, 20},
                    {a_third_door_is_no_flaw_though_two_are_wider, 3},
                    {two_near_spots_in_a_broken_outline_are_ends_only_if_green_and_red, 3},
                    {a_figure_at_an_opening_outweighs_a_stain, 8},
                    {the_ends_of_a_margin_are_no_openings, 3}});
}

}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
