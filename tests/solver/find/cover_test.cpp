// Single pictures with things on the maze. Each kind is also put where it does no harm, so that
// refusing them all would fail.

#include <array>

#include "../props.hpp"
#include "image/wrap.hpp"
#include "stills.hpp"

namespace mazesolve::test {
namespace {

constexpr int kCovers = 5;

Sheet assorted(int repeat) {
  return Sheet({.shape = static_cast<Shape>(repeat % 3), .cells = 14, .seed = seed(repeat)},
               {.pen = repeat % 2 == 0 ? Pen::kPrint : Pen::kSketch});
}

sim::Shot held() {
  return {.size = {800, 600}, .fill = 0.85, .roll = 4, .tilt = 10, .exposure = 0.85};
}

/// A white or a yellow note, a lid, a pen, or glare.
Result solve_covered(const Sheet& sheet, int kind, cv::Point2f at) {
  const cv::Point2f half_pen = cv::Point2f(1.3F, 0.9F) * sheet.pitch();
  const std::array<Strokes, kCovers> covers{
      note(sheet, at, {250, 250, 250}), note(sheet, at, {120, 235, 250}),
      Strokes{{at, at, 2.2F * sheet.pitch(), {60, 50, 40}}},
      Strokes{{at - half_pen, at + half_pen, 0.7F * sheet.pitch(), {160, 70, 30}}}, Strokes()};
  sim::Shot shot = held();
  if (covers.at(kind).empty()) shot.glare = glare_on(sheet, shot, at);
  return solve(sim::Camera().film(with(sheet, covers.at(kind)), shot));
}

void expect_right_in(const Sheet& sheet, const Result& result) {
  expect_right(sim::check_path(sheet, held(), result.path), result);
}

START_TEST(a_cover_on_the_route_is_named_and_pointed_at) {
  const Sheet sheet = assorted(_i / kCovers);
  const cv::Point2f at = sheet.route()[sheet.route().size() / 2];
  const Result result = solve_covered(sheet, _i % kCovers, at);
  ck_assert_str_eq(name(result.reason).data(), _i % kCovers == kCovers - 1 ? "glare" : "hidden");
  ck_assert(result.state == State::kUnclear && result.spot);
  const cv::Point2f spot = cv::Point2d(result.spot->x, result.spot->y);
  ck_assert_float_lt(distance(sim::Projection(sheet, held()).to_sheet(spot), at),
                     2 * sheet.pitch());
}
END_TEST

START_TEST(no_route_cuts_through_a_covered_wall) {
  const Sheet sheet = assorted(_i / kCovers);
  const Result result = solve_covered(sheet, _i % kCovers, tempting_wall(sheet));
  if (result.state != State::kUnclear) expect_right_in(sheet, result);
}
END_TEST

START_TEST(no_route_cuts_through_a_bold_wall_that_fades_in_glare) {
  const Sheet sheet({.cells = 14, .seed = seed(_i)}, {.pen = Pen::kBold});
  const Result result = solve_covered(sheet, kCovers - 1, tempting_wall(sheet));
  if (result.reason != Reason::kGlare) expect_right_in(sheet, result);
}
END_TEST

START_TEST(a_cover_away_from_the_route_does_no_harm) {
  const Sheet sheet = assorted(_i / kCovers);
  const sim::Line route = sheet.route();
  const auto room = [&](cv::Point2f cell) {
    float least = 2 * static_cast<float>(cv::pointPolygonTest(sheet.maze().outline, cell, true));
    for (const cv::Point2f point : route) least = std::min(least, distance(point, cell));
    return least;
  };
  const cv::Point2f at = std::ranges::max(sheet.maze().cells, {}, room);
  ck_assert_float_gt(room(at), 2.5F * sheet.pitch());
  expect_right_in(sheet, solve_covered(sheet, _i % kCovers, at));
}
END_TEST

START_TEST(an_attempt_is_no_wall) {
  const Sheet sheet({.shape = static_cast<Shape>(_i / 4), .seed = seed(_i)});
  const std::array attempts{
      attempt(sheet, {110, 110, 110}, 0.05F), attempt(sheet, {160, 70, 40}, 0.05F, 0.4F),
      attempt(sheet, {50, 60, 220}, 0.2F), attempt(sheet, {60, 200, 90}, 0.3F)};
  expect_right_in(sheet, solve(sim::Camera().film(with(sheet, attempts.at(_i % 4)), held())));
}
END_TEST

START_TEST(thin_walls_stand_beside_a_bold_attempt) {
  const Sheet sheet({.cells = 14, .seed = seed(_i)}, {.pen = Pen::kSketch, .wall_width = 0.05F});
  const Strokes crayon = attempt(sheet, {50, 50, 210}, 0.22F);
  expect_right_in(sheet, solve(sim::Camera().film(with(sheet, crayon), held())));
}
END_TEST

START_TEST(a_picture_that_it_has_drawn_on_is_solved_again) {
  const Sheet sheet({.shape = static_cast<Shape>(_i), .seed = seed(_i)});
  sim::Frame frame(sim::Camera().film(sheet, held()), sim::Format::kI420);
  Painter().draw(frame.image(), Solver().process(frame.image()));
  expect_right_in(sheet, Solver().process(frame.image()));
}
END_TEST

START_TEST(a_stain_is_no_wall) {
  const Sheet sheet = assorted(_i);
  cv::Mat3b picture = sim::Camera().film(sheet, held());
  cv::Mat3b ring(picture.size(), cv::Vec3b::all(255));
  cv::circle(ring, cv::Point(picture.size() / 2), 120, {140, 185, 215}, 6, cv::LINE_AA);
  cv::GaussianBlur(ring, ring, {}, 1.5);
  cv::multiply(picture, ring, picture, 1. / 255);
  expect_right_in(sheet, solve(picture));
}
END_TEST

START_TEST(a_narrow_gap_in_a_wall_is_no_way) {
  const Sheet sheet = assorted(_i);
  const cv::Point2f at = tempting_wall(sheet);
  const float width = (_i % 3 == 2 ? 0.3F : 0.4F) * (sheet.pitch() - sheet.wall_width());
  const Result result =
      solve(sim::Camera().film(with(sheet, {{at, at, width, sheet.drawing().paper}}), held()));
  if (result.reason != Reason::kGap && result.reason != Reason::kFaint)
    expect_right_in(sheet, result);
}
END_TEST

START_TEST(a_gap_that_is_nearly_as_wide_as_narrow_doors_is_no_way) {
  const Sheet sheet({.shape = Shape::kHexagonal, .cells = 14, .seed = seed(_i)});
  expect_right_in(sheet, solve(sim::Camera().film(sheet, held())));
  const cv::Point2f at = tempting_wall(sheet);
  const Strokes gap{{at, at, 0.4F * sheet.pitch(), sheet.drawing().paper}};
  const Result result = solve(sim::Camera().film(with(sheet, gap), held()));
  if (result.reason != Reason::kGap) expect_right_in(sheet, result);
}
END_TEST

START_TEST(a_stroke_in_the_centre_chamber_leaves_it_the_goal) {
  const Sheet sheet({.shape = Shape::kCircular, .seed = seed(_i), .ends = Ends::kChamber});
  const cv::Point2f half = cv::Point2f(sim::heading(_i)) * (0.4F * sheet.pitch());
  const Strokes tip{
      {sheet.goal() - half, sheet.goal() + half, 0.06F * sheet.pitch(), {70, 70, 70}}};
  expect_right_in(sheet, solve(sim::Camera().film(with(sheet, tip), held())));
}
END_TEST

START_TEST(two_coins_are_no_ends) {
  const Sheet sheet = assorted(_i);
  Strokes coins;
  for (const std::size_t fifth : {1, 4}) {
    const cv::Point2f at = sheet.maze().cells[sheet.maze().cells.size() * fifth / 5 + 5];
    coins.push_back({at, at, sheet.pitch() / 2, {70, 160, 205}});
  }
  expect_right_in(sheet, solve(sim::Camera().film(with(sheet, coins), held())));
}
END_TEST

START_TEST(a_single_picture_gets_its_caption_and_its_ring) {
  const Sheet sheet = assorted(0);
  const cv::Point2f at = sheet.route()[sheet.route().size() / 2];
  cv::Mat3b picture = with(sheet, note(sheet, at, {90, 90, 90})).picture();
  const Result result = Solver().process(wrap(picture));
  ck_assert(result.reason == Reason::kHidden);
  Painter().draw(wrap(picture), result);
  cv::Mat1b amber;
  cv::inRange(picture, cv::Scalar(0, 130, 200), cv::Scalar(110, 220, 255), amber);
  ck_assert_int_gt(cv::countNonZero(amber(around(at, cvCeil(2 * sheet.pitch()), amber.size()))),
                   100);
}
END_TEST

}  // namespace

int run() {
  return run_suite("find-cover", {{a_cover_on_the_route_is_named_and_pointed_at, 3 * kCovers},
                                  {no_route_cuts_through_a_covered_wall, 6 * kCovers},
                                  {no_route_cuts_through_a_bold_wall_that_fades_in_glare, 8},
                                  {a_cover_away_from_the_route_does_no_harm, 3 * kCovers},
                                  {an_attempt_is_no_wall, 12},
                                  {a_picture_that_it_has_drawn_on_is_solved_again, 3},
                                  {a_stain_is_no_wall, 6},
                                  {thin_walls_stand_beside_a_bold_attempt, 9},
                                  {a_narrow_gap_in_a_wall_is_no_way, 9},
                                  {a_gap_that_is_nearly_as_wide_as_narrow_doors_is_no_way, 6},
                                  {a_stroke_in_the_centre_chamber_leaves_it_the_goal, 3},
                                  {two_coins_are_no_ends, 3},
                                  {a_single_picture_gets_its_caption_and_its_ring}});
}

}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
