// The incremental search on 100x100 cells: afresh, and repaired after one wall has come or gone.
#include <opencv2/core.hpp>
#include <string>

#include "../solver/search/grid_floor.hpp"
#include "measure.hpp"
#include "search/router.hpp"

namespace mazesolve::bench {
namespace {

using test::GridFloor;

constexpr int kMazes = 4;
constexpr int kPlaces = 50;  // in each

void solve(Router& router, const GridFloor& grid) {
  router.solve(grid.floor, grid.middle({0, 0}), grid.middle(grid.last_cell()));
}

/// Calls `measure(grid, router, random, outcome)` on several mazes that have just been solved.
template <class Measure>
Outcome on_mazes(int loop_percent, Measure measure) {
  Outcome outcome;
  for (int seed = 1; seed <= kMazes; ++seed) {
    cv::RNG random(seed);
    GridFloor grid({100, 100}, 8, 2, loop_percent / 100., random);
    Router router(grid.floor);
    solve(router, grid);
    require(!router.path().empty(), "a route");
    measure(grid, router, random, outcome);
  }
  return outcome;
}

void solve_afresh(GridFloor& grid, Router& /*router*/, cv::RNG& /*random*/, Outcome& outcome) {
  for (int i = 0; i < 3; ++i) {
    outcome.milliseconds.push_back(time_of([&] {
      Router router(grid.floor);
      solve(router, grid);
    }));
  }
}

/// Changes a wall, and changes it back.
void edit_twice(GridFloor& grid, Router& router, GridFloor::Wall wall, Outcome& outcome) {
  for (int edit = 0; edit < 2; ++edit) {
    const cv::Rect changed = grid.toggle(wall);
    outcome.milliseconds.push_back(time_of([&] {
      router.update(grid.floor, changed);
      solve(router, grid);
    }));
  }
}

void edit_anywhere(GridFloor& grid, Router& router, cv::RNG& random, Outcome& outcome) {
  for (int i = 0; i < kPlaces; ++i) edit_twice(grid, router, grid.any_wall(random), outcome);
}

/// At places along it in no order: the edits that cost most.
void edit_route(GridFloor& grid, Router& router, cv::RNG& random, Outcome& outcome) {
  const std::vector<cv::Point2f> route = router.path();
  const auto cell_at = [&](int i) {
    return cv::Point(cvFloor(route[i].x / grid.floor.pitch),
                     cvFloor(route[i].y / grid.floor.pitch));
  };
  for (int place = 0; place < kPlaces;) {
    const int i = random.uniform(1, static_cast<int>(route.size()));
    const cv::Point leg = cell_at(i) - cell_at(i - 1);
    if ((leg.x == 0) == (leg.y == 0)) continue;
    edit_twice(grid, router, {cell_at(leg.x + leg.y > 0 ? i - 1 : i), leg.y != 0}, outcome);
    ++place;
  }
}

}  // namespace

void add_routes() {
  for (const int loops : {0, 1, 5, 20}) {
    const std::string name = "route/" + std::to_string(loops) + "%-loops/";
    add(name + "afresh", {}, [=] { return on_mazes(loops, solve_afresh); });
    add(name + "anywhere", {name + "afresh"}, [=] { return on_mazes(loops, edit_anywhere); });
    add(name + "on-route", {name + "afresh"}, [=] { return on_mazes(loops, edit_route); });
  }
}

}  // namespace mazesolve::bench
