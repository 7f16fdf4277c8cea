#include "session/whole_frame.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <opencv2/imgproc.hpp>
#include <utility>
#include <vector>

#include "find/morphology.hpp"
#include "image/sample.hpp"
#include "search/classic/lab.hpp"
#include "search/classic/morphology.hpp"
#include "search/classic/openings.hpp"
#include "search/router.hpp"
#include "session/whole_frame_reading.hpp"

namespace mazesolve {
namespace {

using Ends = std::array<std::optional<cv::Point>, 2>;
constexpr std::array kMarkColors{MarkColor::kGreen, MarkColor::kRed};

// For pictures with no gaps between their rows.
bool same(const cv::Mat& first, const cv::Mat& second) {
  return first.size() == second.size() &&
         (first.empty() ||
          std::memcmp(first.data, second.data, first.total() * first.elemSize()) == 0);
}

// Swaps a new picture in, and returns whether it differs.
bool replace(cv::Mat& kept, cv::Mat& fresh) {
  cv::swap(kept, fresh);
  return !same(kept, fresh);
}

std::optional<cv::Point> pixel_at(std::optional<cv::Point2f> point, cv::Size size) {
  if (!point || std::isnan(point->x) || std::isnan(point->y)) return std::nullopt;
  const cv::Size2f last = size - cv::Size(1, 1);
  return cv::Point2f(std::clamp(point->x, 0.F, last.width), std::clamp(point->y, 0.F, last.height));
}

cv::Mat1b mask_of(std::span<const cv::Point2f> lines, cv::Size size, float width) {
  if (lines.empty()) return {};
  cv::Mat1b mask(size, 0);
  for (std::size_t i = 1; i < lines.size(); i += 2) {
    cv::Point from = lines[i - 1];
    cv::Point to = lines[i];
    if (cv::clipLine(size, from, to)) cv::line(mask, from, to, 255, cvCeil(width));
  }
  return mask;
}

// Either may be empty.
cv::Mat1b either(const cv::Mat1b& first, const cv::Mat1b& second) {
  return first.empty() ? second : second.empty() ? first : cv::Mat1b(first | second);
}

// Only what a search reads.
Settings for_search(const Settings& settings) {
  Settings kept;
  kept.algorithm = settings.algorithm;
  kept.cost = settings.cost;
  kept.wall_cost = settings.wall_cost;
  kept.color_tolerance = settings.color_tolerance;
  kept.show_search = settings.show_search;
  return kept;
}

}  // namespace

struct WholeFrame::State {
  bool read(const Image& frame, const Ends& given);
  void add_marks(const Image& frame, Floor& floor);
  void keep_inside(const Floor& floor, const Ends& given);
  void add_openings(const Floor& floor);
  void search();
  void repair();

  Settings settings;
  Ends last_given;
  Ends ends;  ///< given or found, and off the walls
  std::vector<cv::Point2f> drawn_lines;

  cv::Mat1b luma, spare_luma;
  cv::Mat3b rgb, spare_rgb;
  cv::Mat1b drawn;    ///< the user's walls, or empty
  cv::Mat1b marks;    ///< as in `Terrain`
  cv::Mat1b outside;  ///< what is beyond the maze, if the path must keep out of it; else empty

  Floor routed;  ///< what `router` knows
  std::optional<Router> router;
  FrameSolution solution;
};

// Reads walls and ends. Returns whether they differ from the solution's.
bool WholeFrame::State::read(const Image& frame, const Ends& given) {
  Floor floor = read_bitmap(luma);
  const Ends were = std::exchange(ends, given);
  const cv::Mat1b was_outside = std::exchange(outside, cv::Mat1b());
  add_marks(frame, floor);
  if (!ends[0] || !ends[1]) {
    add_openings(floor);
  } else if (!given[0] || !given[1]) {
    keep_inside(floor, given);
  }
  drawn = mask_of(drawn_lines, luma.size(), floor.wall_width);
  floor.walls = either(floor.walls, drawn);
  if (settings.cost == Cost::kWalls || settings.cost == Cost::kSoftWalls) {
    for (auto& end : ends) {
      if (end) end = off_the_walls(floor.walls, *end);
    }
  }

  const bool same_walls = solution.floor && same(solution.floor->walls, floor.walls);
  if (!same_walls) solution.floor = std::make_shared<const Floor>(std::move(floor));
  return ends != were || !same_walls || !same(outside, was_outside);
}

// Marks stand in for the ends that are missing, and are no walls.
void WholeFrame::State::add_marks(const Image& frame, Floor& floor) {
  marks = cv::Mat1b();
  const auto may_be_a_mark = [&](const auto& end) { return !end || floor.walls(*end) != 0; };
  if (frame.model == ColorModel::kGray || std::ranges::none_of(ends, may_be_a_mark)) return;
  if (!uses_color(settings.cost)) read_rgb(frame, rgb);
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const std::optional<ColorMark> mark = find_color_mark(rgb, kMarkColors.at(i));
    if (!mark) continue;
    rub_out(*mark, floor);
    if (ends.at(i)) continue;
    ends.at(i) = mark->middle;
    if (settings.cost == Cost::kColorStrict)
      marks = either(marks, local_max(mark->mask, kMarkFringe));
  }
  if (!marks.empty()) marks &= ~floor.walls;
}

// No path between marks goes round the outside of a walled maze, and a mark that is outside stands
// for the opening beside it. With no outer wall, or with marks outside and none of them beside an
// opening, the picture is taken for a map.
void WholeFrame::State::keep_inside(const Floor& floor, const Ends& given) {
  constexpr float kReach = 6;  // pitches from the middle of an arrow to the opening it points at
  const cv::Mat1b inside = hull_of(floor.walls);
  const auto is_outside = [&](const auto& end) { return end && inside(*end) == 0; };
  const auto ways = ways_in(corridors_of(floor, inside), inside, floor.pitch);
  if (!ways || std::ranges::any_of(given, is_outside)) return;
  const Ends marked = ends;
  for (auto& end : ends) {
    if (!is_outside(end) || ways->empty()) continue;
    const auto away = [&](cv::Point way) { return cv::norm(way - *end); };
    const cv::Point nearest = std::ranges::min(*ways, {}, away);
    if (away(nearest) <= kReach * floor.pitch) end = nearest;
  }
  if (ends != marked || std::ranges::none_of(ends, is_outside)) outside = ~inside;
}

// Openings stand in for the ends that are missing, and then no path may go round the outside.
void WholeFrame::State::add_openings(const Floor& floor) {
  auto& [start, goal] = ends;
  const cv::Mat1b inside = hull_of(floor.walls);
  const auto openings = two_openings(corridors_of(floor, inside), inside, floor.pitch);
  if (!openings) return;
  const std::optional<cv::Point> known = start ? start : goal;
  if (known) {
    (start ? goal : start) =
        std::ranges::max(*openings, {}, [&](cv::Point at) { return cv::norm(at - *known); });
  } else {
    ends = {openings->front(), openings->back()};
  }
  if (!known || inside(*known) != 0) outside = ~inside;
}

void WholeFrame::State::search() {
  const Floor& floor = *solution.floor;
  const auto [start, goal] = ends;
  solution.start = start;
  solution.goal = goal;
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
        .size = luma.size(), .closed = outside, .luma = luma, .rgb = rgb, .marks = marks};
    if (settings.cost == Cost::kSoftWalls) {
      terrain.tolled = floor.walls;
    } else {
      terrain.closed = either(outside, settings.cost == Cost::kWalls ? floor.walls : drawn);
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
  const cv::Mat1b inside = outside.empty() ? cv::Mat1b(luma.size(), 255) : cv::Mat1b(~outside);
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
    router->update(routed, routed.measure(change));
  }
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
                                       const GivenEnds& given,
                                       std::span<const cv::Point2f> drawn_walls) {
  State& state = *state_;
  const cv::Size size(frame.width, frame.height);
  const Ends given_pixels{pixel_at(given.start, size), pixel_at(given.goal, size)};
  const bool asked_anew =
      state.settings != for_search(settings) || !std::ranges::equal(state.drawn_lines, drawn_walls);
  if (asked_anew) {
    state.settings = for_search(settings);
    state.drawn_lines.assign(drawn_walls.begin(), drawn_walls.end());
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
