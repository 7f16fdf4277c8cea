// Every search on exact floors with two levels, against the generator's own routes.
#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "search/classic.hpp"
#include "search/polyline.hpp"
#include "search/router.hpp"
#include "simulate/oracle.hpp"
#include "simulate/random.hpp"
#include "simulate/weave.hpp"

#include "../suite.hpp"

namespace mazesolve {
namespace {

using Kind = sim::Wall::Kind;

sim::Sheet weave(int repeat, double loops) {
  return sim::Sheet({.shape = repeat % 2 == 0 ? sim::Shape::kWeave : sim::Shape::kRoundWeave,
                     .cells = 10,
                     .seed = 1U + repeat,
                     .ends = sim::Ends::kMarks,
                     .loops = loops},
                    {.pitch = 14.F + repeat % 7});
}

/// As a perfect reading of the sheet would be.
Floor floor_of(const sim::Sheet& sheet) {
  Floor floor;
  floor.walls = sheet.wall_mask();
  floor.inside = sheet.inside_mask();
  floor.pitch = sim::kTubeWidth * sheet.pitch();
  floor.wall_width = sheet.wall_width();
  floor.margin = 1;
  floor.measure();
  const float to_portal = sheet.pitch() - (floor.pitch + floor.wall_width) / 2;
  for (const sim::Wall& wall : sheet.maze().walls) {
    if (wall.kind != Kind::kTunnel) continue;
    const cv::Point2f from = sheet.maze().cells[wall.cell];
    const cv::Point2f to = sheet.maze().cells[wall.other];
    const cv::Point2f ramp = (to - from) * (to_portal / distance(from, to));
    floor.tunnels.push_back({{from, to}, {from + ramp, to - ramp}});
  }
  return floor;
}

void expect_own_route(const sim::Sheet& sheet, const std::vector<cv::Point2f>& path) {
  const sim::Verdict wanted = sheet.route().empty() ? sim::Verdict::kMissing : sim::Verdict::kRight;
  ck_assert_str_eq(name(sim::check_path(sheet, path)).data(), name(wanted).data());
}

SearchOutcome search(const sim::Sheet& sheet, const Floor& floor, Algorithm algorithm,
                     Cost cost = Cost::kWalls) {
  Settings settings;
  settings.algorithm = algorithm;
  settings.cost = cost;
  settings.show_search = true;
  SheetPicture picture;
  cv::cvtColor(sheet.picture(), picture.luma, cv::COLOR_BGR2GRAY);
  return search_sheet(floor, picture, settings, sheet.start(), sheet.goal());
}

START_TEST(the_route_is_the_generators_own_through_random_edits) {
  sim::Sheet sheet = weave(_i, _i % 3 * 0.1);
  cv::RNG random = sim::seeded(_i);
  Floor floor = floor_of(sheet);
  Router router(floor);
  const std::vector<sim::Wall>& walls = sheet.maze().walls;
  for (int edit = 0; edit < 30; ++edit) {
    router.solve(floor, sheet.start(), sheet.goal());
    expect_own_route(sheet, router.path());
    expect_own_route(sheet, waypoints(floor, router.path()));
    Router fresh(floor);
    fresh.solve(floor, sheet.start(), sheet.goal());
    ck_assert(router.cost() == fresh.cost());

    const std::vector<int> doors = sheet.doors_on_route();
    const bool closes = !doors.empty() && edit % 3 == 0;
    const int wall =
        closes ? doors[random.next() % doors.size()] : sheet.wall_with_shortcut().value_or(0);
    if (walls[wall].other == sim::kOutside) break;
    sheet.set_wall(wall, closes);
    const cv::Mat1b before = std::exchange(floor.walls, sheet.wall_mask());
    router.update(floor, floor.measure(cv::boundingRect(before != floor.walls)));
  }
}
END_TEST

START_TEST(a_wall_before_a_portal_closes_its_tunnel_and_one_on_the_bridge_does_not) {
  const sim::Sheet sheet = weave(_i, 0);
  Floor floor = floor_of(sheet);
  Router router(floor);
  for (const auto& [mouths, portals] : floor.tunnels) {
    const auto passes_with_blot = [&](cv::Point at) {
      const cv::Rect blot = around(at, 1, floor.walls.size());
      const cv::Mat1b before = floor.walls(blot).clone();
      floor.walls(blot) = 255;
      router.update(floor, floor.measure(blot));
      router.solve(floor, mouths[0], mouths[1]);
      ck_assert(floor.joins(mouths[0], mouths[1]) == !router.path().empty());
      before.copyTo(floor.walls(blot));
      router.update(floor, floor.measure(blot));
      return !router.path().empty();
    };
    ck_assert(!passes_with_blot(mouths[1]));
    ck_assert(!passes_with_blot((cv::Point2f(mouths[0]) + portals[0]) / 2));
    ck_assert(passes_with_blot((portals[0] + portals[1]) / 2));
    ck_assert_uint_eq(router.path().size(), 2);
    ck_assert_double_eq_tol(router.cost(), distance(mouths[0], mouths[1]), 1);
  }
}
END_TEST

START_TEST(the_classic_searches_pass_under_bridges) {
  const bool has_loops = _i % 4 >= 2;
  const sim::Sheet sheet = weave(_i, has_loops ? 0.1 : 0);
  const Floor floor = floor_of(sheet);
  for (const Algorithm algorithm :
       {Algorithm::kBfs, Algorithm::kAstar, Algorithm::kDijkstra, Algorithm::kWavefront})
    expect_own_route(sheet, search(sheet, floor, algorithm).path);
  if (!has_loops) expect_own_route(sheet, search(sheet, floor, Algorithm::kDfs).path);
  const SearchOutcome fuzzy = search(sheet, floor, Algorithm::kAstar, Cost::kColorFuzzy);
  ck_assert(!fuzzy.path.empty() && !fuzzy.crosses_walls && !sheet.blocks(fuzzy.path));
  ck_assert(search(sheet, floor, Algorithm::kMorphology).reason == Reason::kOneLevel);
}
END_TEST

}  // namespace
}  // namespace mazesolve

int main() {
  using namespace mazesolve;  // NOLINT(google-build-using-namespace)
  return test::run_suite(
      "tunnels", {{the_route_is_the_generators_own_through_random_edits, 18},
                  {a_wall_before_a_portal_closes_its_tunnel_and_one_on_the_bridge_does_not, 7},
                  {the_classic_searches_pass_under_bridges, 12}});
}
