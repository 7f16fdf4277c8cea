// The incremental search on 100x100 cells: afresh, and repaired after one wall has come or gone.
#include <algorithm>
#include <opencv2/core.hpp>
#include <string>

#include "../solver/search/grid_floor.hpp"
#include "measure.hpp"
#include "search/gate_search.hpp"
#include "search/router.hpp"

namespace mazesolve::bench {
namespace {

using test::GridFloor;

constexpr int kMazes = 4;
constexpr int kPlaces = 50;  // in each

/// The graph and its search alone, without the smooth line that `Router` also keeps.
class Gates {
 public:
  explicit Gates(const Floor& floor) : graph_(floor) {}

  void update(const Floor& floor, cv::Rect area) { search_.repair(graph_.update(floor, area)); }
  void solve(const Floor& /*floor*/, cv::Point start, cv::Point goal) {
    expansions_.clear();
    if (search_.connect(start, goal, expansions_) != kUnreachable) search_.list_legs(legs_);
  }

 private:
  GateGraph graph_;
  GateSearch search_{graph_};
  std::vector<GateSearch::Expansion> expansions_;
  std::vector<Leg> legs_;
};

template <class Search>
void solve(Search& search, const GridFloor& grid) {
  search.solve(grid.floor, grid.middle({0, 0}), grid.middle(grid.last_cell()));
}

using Walls = std::vector<GridFloor::Wall>;

Walls anywhere(const GridFloor& grid, cv::RNG& random) {
  Walls walls(kPlaces);
  std::ranges::generate(walls, [&] { return grid.any_wall(random); });
  return walls;
}

/// At places along it in no order: the edits that cost most.
Walls on_route(const GridFloor& grid, cv::RNG& random) {
  Router router(grid.floor);
  solve(router, grid);
  const std::vector<cv::Point2f>& route = router.path();
  require(!route.empty(), "a route");
  const auto cell_at = [&](int i) {
    return cv::Point(cvFloor(route[i].x / grid.floor.pitch),
                     cvFloor(route[i].y / grid.floor.pitch));
  };
  Walls walls;
  while (walls.size() < kPlaces) {
    const int i = random.uniform(1, static_cast<int>(route.size()));
    const cv::Point leg = cell_at(i) - cell_at(i - 1);
    if ((leg.x == 0) == (leg.y == 0)) continue;
    walls.push_back({cell_at(leg.x + leg.y > 0 ? i - 1 : i), leg.y != 0});
  }
  return walls;
}

/// Calls `measure(grid, random, times)` on several mazes.
template <class Measure>
Outcome on_mazes(int loop_percent, Measure measure) {
  Outcome outcome;
  outcome.by_mean = true;
  for (int seed = 1; seed <= kMazes; ++seed) {
    cv::RNG random(seed);
    GridFloor grid({100, 100}, 8, 2, loop_percent / 100., random);
    measure(grid, random, outcome.milliseconds);
  }
  return outcome;
}

template <class Search>
Outcome solve_afresh(int loop_percent) {
  return on_mazes(loop_percent,
                  [](GridFloor& grid, cv::RNG& /*random*/, std::vector<double>& times) {
                    const auto work = [&] {
                      Search search(grid.floor);
                      solve(search, grid);
                    };
                    work();  // so that the memory that it needs is at hand
                    for (int i = 0; i < 3; ++i) times.push_back(time_of(work));
                  });
}

/// Changes each of the chosen walls in turn, and changes it back.
template <class Search>
Outcome repair(int loop_percent, Walls (*choose)(const GridFloor&, cv::RNG&)) {
  return on_mazes(loop_percent, [=](GridFloor& grid, cv::RNG& random, std::vector<double>& times) {
    Search search(grid.floor);
    solve(search, grid);
    for (const GridFloor::Wall wall : choose(grid, random)) {
      for (int edit = 0; edit < 2; ++edit) {
        const cv::Rect changed = grid.toggle(wall);
        times.push_back(time_of([&] {
          search.update(grid.floor, changed);
          solve(search, grid);
        }));
      }
    }
  });
}

template <class Search>
void add_cases(const std::string& prefix) {
  for (const int loops : {0, 1, 5, 20}) {
    const std::string name = prefix + std::to_string(loops) + "%-loops/";
    add(name + "afresh", {}, [=] { return solve_afresh<Search>(loops); });
    add(name + "anywhere", {name + "afresh"}, [=] { return repair<Search>(loops, anywhere); });
    add(name + "on-route", {name + "afresh"}, [=] { return repair<Search>(loops, on_route); });
  }
}

}  // namespace

void add_routes() {
  add_cases<Gates>("gates/");
  add_cases<Router>("route/");
}

}  // namespace mazesolve::bench
