// Mazes with bridges, from the picture to the drawn path.

#include <algorithm>
#include <ranges>

#include "draw/scene.hpp"
#include "image/imgproc.hpp"
#include "rig.hpp"
#include "simulate/random.hpp"
#include "simulate/weave.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

using Kind = sim::Wall::Kind;

sim::Sheet weave(int repeat, double loops = 0, const sim::Look& look = {}) {
  constexpr std::array kEnds{sim::Ends::kMarks, sim::Ends::kArrows, sim::Ends::kOpenings};
  return sim::Sheet({.shape = repeat % 2 == 0 ? sim::Shape::kWeave : sim::Shape::kRoundWeave,
                     .cells = 10,
                     .seed = 1U + repeat,
                     .ends = kEnds.at(repeat % kEnds.size()),
                     .loops = loops},
                    look);
}

void expect_right(const Rig& rig) {
  ck_assert_msg(rig.is_right(), "%s %s", name(rig.result.state).data(),
                name(rig.result.reason).data());
}

/// The first that the route passes through, under a bridge that it does not pass over.
const sim::Wall& tunnel_on_route(const sim::Sheet& sheet) {
  const sim::Line route = sheet.route();
  const auto found = std::ranges::find_if(sheet.maze().walls, [&](const sim::Wall& wall) {
    return wall.kind == Kind::kTunnel && std::ranges::count(route, wall.middle()) == 1;
  });
  ck_assert(found != sheet.maze().walls.end());
  return *found;
}

Result solve(const cv::Mat3b& picture, const Settings& settings = {}) {
  return Solver().process(sim::Frame(picture, sim::Format::kI420).image(), settings);
}

START_TEST(a_filmed_weave_is_solved_in_any_pen) {
  Rig rig{weave(_i, 0, {.pen = sim::Pen(_i / 3)})};
  rig.shot.size = {960, 720};
  rig.shot.roll = 17.0 * _i;
  rig.shot.fill = 0.62;
  rig.play();
  expect_right(rig);
}
END_TEST

START_TEST(the_route_is_the_generators_own_through_random_edits) {
  Rig rig{weave(_i, 0.1)};
  rig.shot.size = {800, 600};
  cv::RNG random = sim::seeded(_i);
  rig.play(2);
  expect_right(rig);
  for (int edit = 0; edit < 3; ++edit) {
    const std::vector<int> doors = rig.sheet.doors_on_route();
    const int door = doors[random.uniform(2, static_cast<int>(doors.size()) - 2)];
    rig.sheet.set_wall(door, true);
    rig.play(kNotice);
    if (rig.sheet.route().empty()) {
      ck_assert(rig.result.path.empty());
      rig.sheet.set_wall(door, false);
      rig.play(kNotice);
    }
    expect_right(rig);
  }
  ck_assert_uint_eq(rig.result.maze_id, 1);
}
END_TEST

constexpr std::array kScenes{"handheld", "curl", "passing-hand", "pen", "eraser", "obstacle"};

START_TEST(it_is_tracked_as_any_maze) {
  const sim::Clip clip(kScenes.at(_i),
                       {.shape = _i % 2 == 0 ? sim::Shape::kWeave : sim::Shape::kRoundWeave,
                        .cells = 9,
                        .seed = 1U + _i,
                        .ends = sim::Ends::kMarks},
                       {640, 480});
  Rig rig{sim::Sheet()};
  for (int i = 0; i < clip.frames(); ++i) {
    const sim::Moment moment = clip.at(i);
    const Result& result = rig.show(*moment.sheet, moment.shot);
    const sim::Verdict verdict = sim::assess(moment, result.path);
    ck_assert_msg(verdict == sim::Verdict::kRight, "frame %d: %s (%s)", i, name(verdict).data(),
                  name(result.reason).data());
  }
}
END_TEST

START_TEST(a_smudged_crossing_is_in_doubt) {
  const sim::Sheet sheet = weave(6 + 3 * _i);
  const sim::Wall& tunnel = tunnel_on_route(sheet);
  const cv::Point2f mouth = sheet.maze().cells[tunnel.cell];
  const cv::Point2f way = (tunnel.middle() - mouth) / mazesolve::distance(tunnel.middle(), mouth);
  const cv::Point2f portal = mouth + way * sheet.pitch() * (1 - sim::kTubeWidth / 2);
  const cv::Point2f half = sim::across(way) * sheet.pitch() * sim::kTubeWidth / 2;
  // So thick a wall may be the end of a blind corridor.
  sim::Sheet smudged = sheet;
  for (const float lines : {0.7F, 1.4F}) {
    const cv::Point2f middle = portal - way * lines * sheet.wall_width();
    smudged.add(sheet.pen_stroke(middle - half, middle + half));
  }
  const Result result = solve(smudged.picture());
  ck_assert_str_eq(name(result.reason).data(), "bridges");
  ck_assert(result.state == State::kUnclear);
}
END_TEST

START_TEST(an_ordinary_maze_in_pieces_gets_no_tunnels) {
  sim::Sheet sheet({.cells = 16, .seed = 1U + _i, .ends = sim::Ends::kMarks}, {.pitch = 20});
  cv::RNG random = sim::seeded(_i);
  sheet.set_wall(sheet.doors_on_route().at(9), true);
  for (int i = 0; i < 8 * _i; ++i)
    sheet.set_wall(random.uniform(0, static_cast<int>(sheet.maze().walls.size())), true);
  const Result result = solve(sheet.picture());
  ck_assert(result.path.empty());
  ck_assert(result.scene == nullptr || result.scene->floor->tunnels.empty());
  if (_i == 0) ck_assert(result.state == State::kUnsolvable);
}
END_TEST

START_TEST(a_tube_is_followed_through_a_tangle) {
  constexpr int kTubes = 3;
  constexpr int kShift = 4;  // bits of a pixel's fraction
  cv::Mat3b page(480, 720, cv::Vec3b::all(245));
  const auto tube_at = [](int tube, float x) {
    return cv::Point2f(x, 240 + 150 * std::sin(x / 110 + 2.1F * tube + 0.4F));
  };
  for (int tube = 0; tube < kTubes; ++tube) {
    std::vector<cv::Point> line;
    for (int x = 40; x <= 680; x += 4) line.emplace_back(tube_at(tube, x) * (1 << kShift));
    cv::polylines(page, line, false, cv::Scalar::all(25), 15, cv::LINE_AA, kShift);
    cv::polylines(page, line, false, cv::Scalar::all(245), 10, cv::LINE_AA, kShift);
  }
  Settings settings;
  settings.start = as_point(tube_at(_i, 42));
  settings.goal = as_point(tube_at(_i, 678));
  const Result result = solve(page, settings);
  ck_assert_str_eq(name(result.state).data(), "solved");
  for (const Point point : result.path)
    ck_assert_double_lt(distance(point, as_point(tube_at(_i, point.x))), 8);

  settings.goal = as_point(tube_at((_i + 1) % kTubes, 678));
  ck_assert(solve(page, settings).path.empty());
}
END_TEST

START_TEST(the_path_is_faint_under_a_bridge) {
  const sim::Sheet sheet = weave(6);
  cv::Mat4b picture;
  cv::cvtColor(sheet.picture(), picture, cv::COLOR_BGR2BGRA);
  sim::Frame frame(picture, sim::Format::kBgrx);
  const Image image = frame.image();
  Painter().draw(image, Solver().process(image));
  const sim::Wall& tunnel = tunnel_on_route(sheet);
  const auto paint_at = [&](cv::Point at) {
    int most = 0;
    const Channel& green = image.channels[1];
    for (int y = at.y - 2; y <= at.y + 2; ++y) {
      for (int x = at.x - 2; x <= at.x + 2; ++x)
        most = std::max(most, std::abs(picture(y, x)[1] -
                                       green.data[y * green.row_stride + x * green.pixel_stride]));
    }
    return most;
  };
  const cv::Point2f mouth = sheet.maze().cells[tunnel.cell];
  const cv::Point2f way =
      (tunnel.middle() - mouth) * (sheet.pitch() / mazesolve::distance(tunnel.middle(), mouth));
  const int under = paint_at(mouth + way);
  ck_assert_int_gt(under, 0);
  ck_assert_int_lt(2 * under, paint_at(mouth + way * 0.4));
}
END_TEST

START_TEST(a_finger_passes_under_bridges) {
  Rig rig{weave(3 * _i)};
  rig.shot.size = {800, 600};
  rig.play();
  const sim::Line route = rig.sheet.route();
  for (const auto [from, to] : route | std::views::pairwise)
    rig.solver.trace(rig.in_frame(from), rig.in_frame(to));
  ck_assert(rig.play().trail_state == TrailState::kFinished);
  ck_assert(sim::check_path(rig.sheet, rig.shot, rig.result.trail) == sim::Verdict::kRight);
}
END_TEST

}  // namespace
}  // namespace mazesolve::test

int main() {
  using namespace mazesolve::test;  // NOLINT(google-build-using-namespace)
  return run_suite("bridges", {{a_filmed_weave_is_solved_in_any_pen, 12},
                               {the_route_is_the_generators_own_through_random_edits, 6},
                               {it_is_tracked_as_any_maze, kScenes.size()},
                               {a_smudged_crossing_is_in_doubt, 2},
                               {an_ordinary_maze_in_pieces_gets_no_tunnels, 5},
                               {a_tube_is_followed_through_a_tangle, 3},
                               {the_path_is_faint_under_a_bridge},
                               {a_finger_passes_under_bridges, 4}});
}
