#include "plan/whole_frame.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "image/imgproc.hpp"
#include "image/rgb.hpp"
#include "image/sample.hpp"
#include "mask/morphology.hpp"
#include "plan/plan.hpp"
#include "read/bitmap.hpp"
#include "read/bitmap_ends.hpp"
#include "read/bitmap_openings.hpp"
#include "search/classic/morphology.hpp"
#include "search/router.hpp"

namespace mazesolve {
namespace {

/// For pictures with no gaps between their rows.
bool same(const cv::Mat& first, const cv::Mat& second) {
  return first.size() == second.size() &&
         (first.empty() ||
          std::memcmp(first.data, second.data, first.total() * first.elemSize()) == 0);
}

/// Swaps a new picture in, and returns whether it differs.
bool replace(cv::Mat& kept, cv::Mat& fresh) {
  cv::swap(kept, fresh);
  return !same(kept, fresh);
}

std::optional<cv::Point> pixel_at(std::optional<cv::Point2f> point, cv::Size size) {
  if (!point || std::isnan(point->x) || std::isnan(point->y)) return std::nullopt;
  const cv::Size2f last = size - cv::Size(1, 1);
  return cv::Point2f(std::clamp(point->x, 0.F, last.width), std::clamp(point->y, 0.F, last.height));
}

/// Empty if the user has drawn none.
cv::Mat1b drawn_walls(const Scribbles& scribbles, Floor floor) {
  if (!scribbles.drawn()) return {};
  floor.walls = cv::Mat1b(floor.walls.size(), 0);
  scribbles.apply(floor, {{}, floor.walls.size()});
  return floor.walls;
}

}  // namespace

struct WholeFrame::State {
  bool read(const Image& frame, const PixelEnds& given);
  void search();
  void repair();

  Settings settings;
  PixelEnds last_given;
  BitmapEnds ends;  ///< off the walls
  Scribbles scribbles;

  cv::Mat1b luma, spare_luma;
  cv::Mat3b rgb, spare_rgb;

  Floor routed;  ///< what `router` knows
  std::optional<Router> router;
  FrameSolution solution;
};

/// Reads walls and ends. Returns whether they differ from the solution's.
bool WholeFrame::State::read(const Image& frame, const PixelEnds& given) {
  Floor floor = read_bitmap(luma);
  const bool coloured = frame.model != ColorModel::kGray && needs_colour(floor, given);
  if (coloured && !uses_color(settings.cost)) read_rgb(frame, rgb);
  const BitmapEnds were =
      std::exchange(ends, find_bitmap_ends(floor, coloured ? rgb : cv::Mat3b(), given));
  scribbles.apply(floor, {{}, luma.size()});
  if (settings.cost == Cost::kWalls || settings.cost == Cost::kSoftWalls) {
    for (auto& end : ends.at) {
      if (end) end = off_the_walls(floor.walls, *end);
    }
  }

  const bool same_walls = solution.floor && same(solution.floor->walls, floor.walls);
  if (!same_walls) solution.floor = std::make_shared<const Floor>(std::move(floor));
  return ends.at != were.at || !same_walls || !same(ends.outside, were.outside);
}

void WholeFrame::State::search() {
  const Floor& floor = *solution.floor;
  const auto [start, goal] = ends.at;
  solution.start = start;
  solution.goal = goal;
  solution.routed = nullptr;
  if (settings.algorithm != Algorithm::kIncremental) router.reset();
  Finding finding;
  if (settings.algorithm == Algorithm::kMorphology) {
    Floor maze = floor;
    maze.inside = hull_of(floor.walls);
    maze.open = maze.inside & ~floor.walls;
    finding = dilate_and_erode(maze, settings.show_search);
    begin_near(start, finding.chain);
    if (!finding.chain.empty()) {
      solution.start = finding.chain.front();
      solution.goal = finding.chain.back();
    }
  } else if (!start || !goal) {
    solution.outcome = {.reason = Reason::kNoEnds};
    return;
  } else if (settings.cost == Cost::kWalls &&
             (floor.walls(*start) != 0 || floor.walls(*goal) != 0)) {
    // There is no floor at all.
  } else if (settings.algorithm == Algorithm::kIncremental) {
    repair();
    return;
  } else {
    Terrain terrain{
        .size = luma.size(), .closed = ends.outside, .luma = luma, .rgb = rgb, .marks = ends.marks};
    if (settings.cost == Cost::kSoftWalls) {
      terrain.tolled = floor.walls;
    } else {
      terrain.closed =
          either(ends.outside,
                 settings.cost == Cost::kWalls ? floor.walls : drawn_walls(scribbles, floor));
    }
    finding = search_grid(Grid(terrain, settings), settings, *start, *goal,
                          cvCeil(floor.corridor_width()));
  }
  solution.outcome = outcome_of(finding, floor.walls, settings);
  solution.outcome.path = turns_of(finding.chain);
}

void WholeFrame::State::repair() {
  constexpr int kRepairsPerFrame = 4;  // a change larger than a quarter of the frame is a new maze
  const Floor& floor = *solution.floor;
  const cv::Mat1b inside =
      ends.outside.empty() ? cv::Mat1b(luma.size(), 255) : cv::Mat1b(~ends.outside);
  const cv::Rect all({}, luma.size());
  const cv::Rect change =
      router && same(inside, routed.inside) ? cv::boundingRect(routed.walls ^ floor.walls) : all;
  if (change.area() > all.area() / kRepairsPerFrame) {
    router.reset();
    routed = floor;
    routed.inside = inside;
    routed.measure();
    router.emplace(routed);
  } else if (!change.empty()) {
    routed.walls = floor.walls;
    routed = routed.clone();  // a floor that has been shared is not written to
    router->update(routed, routed.measure(change));
  }
  solution.routed = std::make_shared<const Floor>(routed);
  SearchOutcome& outcome = solution.outcome = {};
  outcome.expanded = router->solve(routed, *solution.start, *solution.goal);
  outcome.path = router->path();
  if (outcome.path.empty()) outcome.reason = Reason::kBlocked;
  if (settings.show_search) outcome.trace = std::make_shared<const Trace>(router->trace());
}

WholeFrame::WholeFrame() : state_(std::make_unique<State>()) {}
WholeFrame::~WholeFrame() = default;
WholeFrame::WholeFrame(WholeFrame&&) noexcept = default;
WholeFrame& WholeFrame::operator=(WholeFrame&&) noexcept = default;

const FrameSolution& WholeFrame::solve(const Image& frame, const Settings& settings,
                                       const GivenEnds& given, const Scribbles& scribbles) {
  State& state = *state_;
  const cv::Size size(frame.width, frame.height);
  const PixelEnds given_pixels{pixel_at(given.start, size), pixel_at(given.goal, size)};
  const bool asked_anew =
      state.settings != search_settings(settings) || state.scribbles != scribbles;
  if (asked_anew) {
    state.settings = search_settings(settings);
    state.scribbles = scribbles;
  }
  const bool moved = std::exchange(state.last_given, given_pixels) != given_pixels;

  shrink_luma(frame, 1, state.spare_luma);
  bool new_pixels = replace(state.luma, state.spare_luma);
  if (uses_color(settings.cost)) {
    read_rgb(frame, state.spare_rgb);
    new_pixels |= replace(state.rgb, state.spare_rgb);
  }
  const bool new_maze = (asked_anew || moved || new_pixels) && state.read(frame, given_pixels);
  const bool reads_pixels = settings.cost == Cost::kGradient || uses_color(settings.cost);

  state.solution.searched = asked_anew || new_maze || (new_pixels && reads_pixels);
  state.solution.outcome.expanded = 0;
  if (state.solution.searched) state.search();
  return state.solution;
}

}  // namespace mazesolve
