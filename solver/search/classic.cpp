#include "search/classic.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <span>

#include "image/rgb.hpp"
#include "image/wrap.hpp"
#include "search/classic/morphology.hpp"
#include "search/classic/searches.hpp"
#include "search/classic/skeleton.hpp"
#include "search/polyline.hpp"

namespace mazesolve {
namespace {

cv::Mat3b colors_of(const SheetPicture& picture) {
  static_assert(kChromaStep == 2);
  Image image = wrap(picture.luma);
  if (!picture.chroma.empty()) {
    image.model = ColorModel::kYuv;
    for (int i = 0; i < 2; ++i) {
      image.channels.at(i + 1) = {picture.chroma.data + i,
                                  static_cast<std::ptrdiff_t>(picture.chroma.step), 2, 1, 1};
    }
  }
  cv::Mat3b rgb;
  read_rgb(image, rgb);
  return rgb;
}

// Averages the floor's colour with that of the floor around it, and never with a wall's. A camera's
// noise and the halo beside each line would otherwise stand in the way as much as a real edge.
void calm(const Floor& floor, cv::Mat3b& rgb) {
  constexpr float kReach = 0.25F;  // corridors
  const int side = 2 * std::max(cvRound(kReach * floor.corridor_width()), 1) + 1;
  cv::Mat4b weighed;
  cv::merge(std::vector<cv::Mat>{rgb, floor.open}, weighed);
  weighed.setTo(0, ~floor.open);
  cv::Mat4i sums;
  cv::boxFilter(weighed, sums, CV_32S, {side, side}, {-1, -1}, false);
  for (int y = 0; y < rgb.rows; ++y) {
    for (int x = 0; x < rgb.cols; ++x) {
      const cv::Vec4i& sum = sums(y, x);
      if (floor.open(y, x) != 0)
        rgb(y, x) = cv::Vec3f(cv::Vec3i(sum.val)) * (255.F / static_cast<float>(sum[3]));
    }
  }
}

// A wall's margin counts as wall, so that paths keep clear of it.
Terrain terrain_of(const Floor& floor, const SheetPicture& picture, Cost cost,
                   std::array<cv::Point, 2> ends) {
  Terrain terrain{.size = floor.open.size(),
                  .closed = ~floor.open,
                  .luma = picture.luma,
                  .links = floor.links()};
  // Along a corridor the noise in colour adds up to more than a wall's difference, so walls are
  // opened to that cost only if there is no other way.
  if (crosses_walls(cost) && !(cost == Cost::kColorFuzzy && floor.joins(ends[0], ends[1]))) {
    terrain.tolled = terrain.closed;
    terrain.closed = cv::Mat1b(~floor.inside);
  }
  if (uses_color(cost)) {
    terrain.rgb = colors_of(picture);
    calm(floor, terrain.rgb);
    terrain.marks = cv::Mat1b(terrain.size, 0);
    for (const cv::Point end : ends)
      cv::circle(terrain.marks, end, cvCeil(floor.pitch), 255, cv::FILLED);
  }
  return terrain;
}

// Centres each run of `chain` that is on open floor, and keeps the crossings between them.
std::vector<cv::Point2f> smoothed(const Floor& floor, std::span<const cv::Point> chain) {
  std::vector<cv::Point2f> path;
  while (!chain.empty()) {
    const bool open = floor.open(chain.front()) != 0;
    const auto end = std::ranges::find_if(
        chain, [&](cv::Point pixel) { return (floor.open(pixel) != 0) != open; });
    const std::span run(chain.begin(), end);
    const std::vector<cv::Point2f> line = open ? centred(floor, run) : turns_of(run);
    path.insert(path.end(), line.begin(), line.end());
    chain = {end, chain.end()};
  }
  return path;
}

}  // namespace

std::vector<cv::Point2f> turns_of(std::span<const cv::Point> chain) {
  std::vector<cv::Point2f> turns;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    if (i == 0 || i + 1 == chain.size() || chain[i - 1] + chain[i + 1] != chain[i] * 2) {
      turns.emplace_back(chain[i]);
    }
  }
  return turns;
}

SearchOutcome outcome_of(const Finding& finding, const cv::Mat1b& walls, const Settings& settings) {
  const bool morphology = settings.algorithm == Algorithm::kMorphology;
  return {.reason = !finding.chain.empty() ? Reason::kNone
                    : morphology           ? Reason::kNotPerfect
                                           : Reason::kBlocked,
          .crosses_walls = crosses_walls(settings.cost) &&
                           std::ranges::any_of(finding.chain,
                                               [&](cv::Point pixel) { return walls(pixel) != 0; }),
          .expanded = finding.expanded,
          .trace = finding.trace};
}

void begin_near(std::optional<cv::Point> start, std::vector<cv::Point>& chain) {
  if (start && !chain.empty() &&
      cv::norm(chain.back() - *start) < cv::norm(chain.front() - *start)) {
    std::ranges::reverse(chain);
  }
}

SearchOutcome search_sheet(const Floor& floor, const SheetPicture& picture,
                           const Settings& settings, std::optional<cv::Point> start,
                           std::optional<cv::Point> goal) {
  Finding finding;
  if (settings.algorithm == Algorithm::kMorphology) {
    if (!floor.tunnels.empty()) return {.reason = Reason::kOneLevel};
    finding = dilate_and_erode(floor, settings.show_search);
    begin_near(start, finding.chain);
  } else if (!start || !goal) {
    return {.reason = Reason::kNoEnds};
  } else {
    Grid grid(terrain_of(floor, picture, settings.cost, {*start, *goal}), settings);
    finding =
        settings.algorithm == Algorithm::kDfs
            ? depth_first_on_skeleton(grid, floor, settings.show_search, *start, *goal)
            : search_grid(std::move(grid), settings, *start, *goal, cvCeil(floor.corridor_width()));
  }
  SearchOutcome outcome = outcome_of(finding, floor.walls, settings);
  outcome.path = smoothed(floor, finding.chain);
  return outcome;
}

}  // namespace mazesolve
