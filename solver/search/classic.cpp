#include "search/classic.hpp"

#include <algorithm>
#include <opencv2/core.hpp>
#include <span>

#include "image/wrap.hpp"
#include "search/classic/lab.hpp"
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

// A wall's margin counts as wall, so that paths keep clear of it.
Terrain terrain_of(const Floor& floor, const SheetPicture& picture, Cost cost) {
  Terrain terrain{.size = floor.open.size(), .closed = ~floor.open, .luma = picture.luma};
  if (crosses_walls(cost)) {
    terrain.tolled = terrain.closed;
    terrain.closed = cv::Mat1b(~floor.inside);
  }
  if (uses_color(cost)) terrain.rgb = colors_of(picture);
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
    finding = dilate_and_erode(floor, settings.show_search);
    begin_near(start, finding.chain);
  } else if (!start || !goal) {
    return {.reason = Reason::kNoEnds};
  } else {
    Grid grid(terrain_of(floor, picture, settings.cost), settings);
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
