// The classic searches on generated sheets, and the whole frame as a maze.
#include "search/classic.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "image/wrap.hpp"
#include "plan/whole_frame.hpp"
#include "search/line_of_sight.hpp"
#include "simulate/oracle.hpp"
#include "simulate/sheet.hpp"

#include "../suite.hpp"

namespace mazesolve {
namespace {

constexpr std::array kShapes{sim::Shape::kSquare, sim::Shape::kCircular, sim::Shape::kHexagonal,
                             sim::Shape::kTriangular};
constexpr std::array kAlgorithms{
    Algorithm::kBfs,       Algorithm::kDfs,        Algorithm::kAstar,      Algorithm::kDijkstra,
    Algorithm::kWavefront, Algorithm::kMorphology, Algorithm::kIncremental};

Settings settings_for(Algorithm algorithm, Cost cost = Cost::kWalls) {
  Settings settings;
  settings.algorithm = algorithm;
  settings.cost = cost;
  settings.show_search = true;
  return settings;
}

// A sheet as a perfect reading of it would be.
struct Read {
  explicit Read(const sim::Sheet& sheet) {
    floor.walls = sheet.wall_mask();
    floor.inside = sheet.inside_mask();
    floor.pitch = sheet.pitch();
    floor.wall_width = sheet.wall_width();
    floor.margin = floor.corridor_width() / 6;
    floor.measure();
    cv::cvtColor(sheet.picture(), picture.luma, cv::COLOR_BGR2GRAY);
    start = floor.snap(sheet.start(), floor.pitch);
    goal = floor.snap(sheet.goal(), floor.pitch);
  }
  [[nodiscard]] SearchOutcome search(const Settings& settings) const {
    return search_sheet(floor, picture, settings, start, goal);
  }

  Floor floor;
  SheetPicture picture;
  std::optional<cv::Point> start, goal;
};

void check_right(const sim::Sheet& sheet, const std::vector<cv::Point2f>& path) {
  const sim::Verdict verdict = sim::check_path(sheet, path);
  ck_assert_msg(verdict == sim::Verdict::kRight, "%s", name(verdict).data());
}

// A four-connected path is longer than the middle line of a slanting corridor.
void check_right_in_steps(const sim::Sheet& sheet, const std::vector<cv::Point2f>& path) {
  if (sim::check_path(sheet, path) != sim::Verdict::kTooLong) check_right(sheet, path);
}

void check_clear(const Floor& floor, const std::vector<cv::Point2f>& path) {
  for (std::size_t i = 1; i < path.size(); ++i)
    ck_assert(in_sight(floor.open, path[i - 1], path[i]));
}

START_TEST(every_algorithm_solves_a_sheet_clear_of_its_walls) {
  const sim::Sheet sheet({.shape = kShapes.at(_i % 4), .cells = 10, .seed = 1U + _i},
                         {.pitch = 16});
  const Read read(sheet);
  for (const Algorithm algorithm : std::span(kAlgorithms).first(6)) {
    const SearchOutcome outcome = read.search(settings_for(algorithm));
    check_right(sheet, outcome.path);
    check_clear(read.floor, outcome.path);
    const Trace& trace = *outcome.trace;
    double last = 0;
    cv::minMaxIdx(trace.reached, nullptr, &last);
    ck_assert_int_lt(last, trace.steps);
    ck_assert_int_eq(cv::countNonZero((trace.reached >= 0) & ~read.floor.open), 0);
    ck_assert(trace.from_goal.empty() != (algorithm == Algorithm::kWavefront));
  }
}
END_TEST

START_TEST(every_cost_solves_a_sheet) {
  const sim::Sheet sheet({.cells = 8, .seed = 1U + _i}, {.pitch = 16});
  const Read read(sheet);
  for (const Cost cost :
       {Cost::kSoftWalls, Cost::kGradient, Cost::kColorStrict, Cost::kColorFuzzy}) {
    Settings settings = settings_for(Algorithm::kAstar, cost);
    settings.wall_cost = 1000;
    const SearchOutcome outcome = read.search(settings);
    ck_assert(!outcome.path.empty());
    for (const cv::Point point : outcome.path) ck_assert(read.floor.inside(point) != 0);
    if (cost == Cost::kGradient) continue;  // by which a wall may well be worth crossing
    ck_assert(!outcome.crosses_walls);
    check_right(sheet, outcome.path);
    check_clear(read.floor, outcome.path);
  }
}
END_TEST

START_TEST(colour_costs_leave_marks_and_bear_with_noise) {
  const sim::Sheet sheet({.cells = 16, .seed = 1U + _i, .ends = sim::Ends::kMarks}, {.pitch = 16});
  Read read(sheet);
  cv::Mat1s noise(read.picture.luma.size());
  cv::RNG(1).fill(noise, cv::RNG::NORMAL, 0, 6);
  cv::add(read.picture.luma, noise, read.picture.luma, cv::noArray(), CV_8U);
  const cv::Mat3b clean = sheet.picture();
  for (const Cost cost : {Cost::kColorStrict, Cost::kColorFuzzy}) {
    const Settings settings = settings_for(Algorithm::kAstar, cost);
    check_right(sheet, read.search(settings).path);
    check_right_in_steps(sheet, WholeFrame().solve(wrap(clean), settings, {}).outcome.path);
  }
}
END_TEST

START_TEST(a_blocked_sheet_shows_what_was_reached) {
  sim::Sheet sheet({.cells = 8}, {.pitch = 16});
  const std::vector<int> doors = sheet.doors_on_route();
  sheet.set_wall(doors[doors.size() / 2], true);
  const Read read(sheet);
  for (const Algorithm algorithm : std::span(kAlgorithms).first(5)) {
    const SearchOutcome outcome = read.search(settings_for(algorithm));
    ck_assert(outcome.path.empty() && outcome.reason == Reason::kBlocked);
    ck_assert_int_ge(outcome.trace->reached(*read.start), 0);
    ck_assert((outcome.trace->reached(*read.goal) >= 0) == (algorithm == Algorithm::kWavefront));
  }
  ck_assert(read.search(settings_for(Algorithm::kMorphology)).reason == Reason::kNotPerfect);
  ck_assert(read.search(settings_for(Algorithm::kDijkstra, Cost::kSoftWalls)).crosses_walls);
}
END_TEST

START_TEST(morphology_refuses_a_maze_with_loops) {
  const sim::Sheet sheet({.shape = kShapes.at(_i), .cells = 10, .loops = 0.15}, {.pitch = 16});
  const SearchOutcome outcome = Read(sheet).search(settings_for(Algorithm::kMorphology));
  ck_assert(outcome.path.empty() && outcome.reason == Reason::kNotPerfect);
}
END_TEST

START_TEST(a_frame_shows_its_own_ends) {
  const sim::Ends ends = _i / 4 % 2 == 0 ? sim::Ends::kOpenings : sim::Ends::kMarks;
  const sim::Sheet sheet({.shape = kShapes.at(_i % 4), .cells = 10, .seed = 1U + _i, .ends = ends},
                         {.pitch = 16});
  const cv::Mat3b picture = sheet.picture();
  WholeFrame whole;
  for (const Algorithm algorithm : kAlgorithms) {
    const SearchOutcome& outcome = whole.solve(wrap(picture), settings_for(algorithm), {}).outcome;
    if (algorithm == Algorithm::kMorphology && ends == sim::Ends::kMarks) {
      ck_assert(outcome.reason == Reason::kNotPerfect);
    } else {
      check_right_in_steps(sheet, outcome.path);
    }
  }
}
END_TEST

// The sheet's walls, with a caption, and with outlined green and red dots `away` pixels outside its
// openings.
cv::Mat3b page_of(const sim::Sheet& sheet, const sim::Line& route, int radius, float away) {
  const cv::Mat1b walls = sheet.wall_mask();
  cv::Mat3b page(walls.rows + 80, walls.cols, cv::Vec3b::all(255));
  page.rowRange(0, walls.rows).setTo(0, walls);
  cv::putText(page, "A maze", {10, page.rows - 10}, cv::FONT_HERSHEY_SIMPLEX, 1, 0, 2);
  const auto dot = [&](cv::Point2f opening, cv::Point2f cell, const cv::Scalar& color) {
    const cv::Point2f out = opening - cell;
    const cv::Point2f centre = opening + out * (away / cv::norm(out));
    cv::circle(page, centre, radius, 0, cv::FILLED);
    cv::circle(page, centre, radius - 1, color, cv::FILLED);
  };
  dot(route.front(), route[1], {0, 200, 0});
  dot(route.back(), route.end()[-2], {0, 0, 255});
  return page;
}

START_TEST(marks_outside_a_maze_do_not_lead_round_it) {
  sim::Sheet sheet(
      {.shape = kShapes.at(_i % 4), .cells = 14, .seed = 1U + _i, .ends = sim::Ends::kOpenings},
      {.pitch = 16});
  const sim::Line route = sheet.route();
  const auto solve = [&](Algorithm algorithm) {
    const cv::Mat3b page = page_of(sheet, route, 5, sheet.pitch());
    return WholeFrame().solve(wrap(page), settings_for(algorithm), {}).outcome;
  };
  check_right_in_steps(sheet, solve(Algorithm::kBfs).path);
  check_right_in_steps(sheet, solve(Algorithm::kIncremental).path);
  const std::vector<int> doors = sheet.doors_on_route();
  sheet.set_wall(doors[doors.size() / 2], true);
  ck_assert(solve(Algorithm::kBfs).reason == Reason::kBlocked);
}
END_TEST

START_TEST(the_outline_of_a_mark_is_no_wall) {
  const sim::Sheet sheet({.cells = 10, .seed = 1U + _i, .ends = sim::Ends::kOpenings},
                         {.pitch = 20, .wall_width = 0.25F});
  const cv::Mat3b page = page_of(sheet, sheet.route(), 10, 5);  // the dots plug the openings
  check_right_in_steps(
      sheet, WholeFrame().solve(wrap(page), settings_for(Algorithm::kBfs), {}).outcome.path);
}
END_TEST

START_TEST(marks_on_a_map_lead_round_its_obstacles) {
  cv::Mat3b map(100, 100, cv::Vec3b::all(255));
  map(cv::Rect(40, 20, 20, 60)).setTo(0);
  cv::circle(map, {30, 50}, 2, {0, 200, 0}, cv::FILLED);
  cv::circle(map, {70, 50}, 2, {0, 0, 255}, cv::FILLED);
  const auto path = WholeFrame().solve(wrap(map), settings_for(Algorithm::kBfs), {}).outcome.path;
  ck_assert(!path.empty());
  ck_assert(path.front() == cv::Point2f(30, 50) && path.back() == cv::Point2f(70, 50));
}
END_TEST

// One pixel a wall or corridor, with no margin and openings at the top and bottom.
cv::Mat1b bitmap() {
  constexpr std::array<std::string_view, 9> kRows{"# #######", "#     # #", "##### # #",
                                                  "#   #   #", "# # ### #", "# #     #",
                                                  "# ##### #", "#   #   #", "### #####"};
  cv::Mat1b picture(9, 9);
  for (auto pixel = picture.begin(); pixel != picture.end(); ++pixel) {
    *pixel = kRows.at(pixel.pos().y).at(pixel.pos().x) == '#' ? 0 : 255;
  }
  return picture;
}

START_TEST(a_bitmap_is_solved_pixel_for_pixel) {
  const cv::Mat1b picture = bitmap();
  const std::vector<cv::Point2f> expected{{1, 0}, {1, 1}, {5, 1}, {5, 3}, {7, 3}, {7, 5},
                                          {3, 5}, {3, 3}, {1, 3}, {1, 7}, {3, 7}, {3, 8}};
  for (const Algorithm algorithm : std::span(kAlgorithms).first(6)) {
    WholeFrame whole;
    ck_assert(whole.solve(wrap(picture), settings_for(algorithm), {}).outcome.path == expected);
  }
}
END_TEST

START_TEST(a_half_dark_line_is_a_wall) {
  cv::Mat1b picture = bitmap();
  picture(1, 3) = 140;
  const Settings settings = settings_for(Algorithm::kBfs);
  const GivenEnds given{cv::Point2f(1, 0), cv::Point2f(3, 8)};
  ck_assert(WholeFrame().solve(wrap(picture), settings, given).outcome.reason == Reason::kBlocked);
}
END_TEST

START_TEST(a_frame_is_searched_only_when_it_matters) {
  cv::Mat1b picture = bitmap();
  Settings settings = settings_for(_i == 0 ? Algorithm::kBfs : Algorithm::kIncremental);
  GivenEnds given{cv::Point2f(1, -50), cv::Point2f(3, 8)};
  Scribbles drawn;
  WholeFrame whole;
  const auto solve = [&]() -> const FrameSolution& {
    return whole.solve(wrap(picture), settings, given, drawn);
  };
  ck_assert(solve().start == cv::Point(1, 0));
  const auto floor = solve().floor;
  picture(1, 1) = 240;
  settings.search_speed = 5;
  ck_assert(!solve().searched && solve().outcome.expanded == 0 && solve().floor == floor);

  given.goal = cv::Point2f(8, 1);
  ck_assert(solve().searched && solve().goal == cv::Point(7, 1) && !solve().outcome.path.empty());
  picture(1, 3) = 0;
  ck_assert(solve().outcome.reason == Reason::kBlocked && solve().floor != floor);
  picture(1, 3) = 255;
  ck_assert(!solve().outcome.path.empty());
  drawn.draw(*floor, {3, 0}, {3, 2});
  ck_assert(solve().outcome.reason == Reason::kBlocked);
}
END_TEST

START_TEST(a_plain_frame_has_no_ends_and_a_black_one_no_way) {
  for (const Algorithm algorithm : std::span(kAlgorithms).first(5)) {
    WholeFrame whole;
    const Settings settings = settings_for(algorithm);
    const GivenEnds given{cv::Point2f(2, 2), cv::Point2f(3, 2)};
    const cv::Mat1b white(10, 12, 255);
    const cv::Mat1b black(10, 12, uchar{0});
    ck_assert(whole.solve(wrap(white), settings, {}).outcome.reason == Reason::kNoEnds);
    ck_assert_uint_eq(whole.solve(wrap(white), settings, given).outcome.path.size(), 2);
    ck_assert_uint_eq(
        whole.solve(wrap(white), settings, {given.start, given.start}).outcome.path.size(), 1);
    ck_assert(whole.solve(wrap(black), settings, given).outcome.reason == Reason::kBlocked);
  }
}
END_TEST

int run() {
  return test::run_suite("classic", {{every_algorithm_solves_a_sheet_clear_of_its_walls, 24},
                                     {every_cost_solves_a_sheet, 4},
                                     {colour_costs_leave_marks_and_bear_with_noise, 3},
                                     {a_blocked_sheet_shows_what_was_reached},
                                     {morphology_refuses_a_maze_with_loops, 4},
                                     {a_frame_shows_its_own_ends, 24},
                                     {marks_outside_a_maze_do_not_lead_round_it, 12},
                                     {the_outline_of_a_mark_is_no_wall, 4},
                                     {marks_on_a_map_lead_round_its_obstacles},
                                     {a_bitmap_is_solved_pixel_for_pixel},
                                     {a_half_dark_line_is_a_wall},
                                     {a_frame_is_searched_only_when_it_matters, 2},
                                     {a_plain_frame_has_no_ends_and_a_black_one_no_way}});
}

}  // namespace
}  // namespace mazesolve

int main() {
  return mazesolve::run();
}
