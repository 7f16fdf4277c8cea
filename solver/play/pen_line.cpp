#include "play/pen_line.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <queue>
#include <tuple>

#include "image/geometry.hpp"
#include "mask/morphology.hpp"
#include "search/line_of_sight.hpp"

namespace mazesolve {
namespace {

// In pitches:
constexpr float kLongestGap = 0.9F;   // in a line that is faint, or runs along a wall
constexpr float kBesideWall = 0.35F;  // the gap in one that crosses a wall, besides the wall
constexpr float kUnderMark = 0.7F;    // by which a line may stop short of an end
constexpr float kBeyondWall = 0.7F;   // that a line must go on after a wall: less may be a smudge

constexpr int kGapCost = 4;  // of a bare pixel, where one with ink costs 1

/// A pixel that Dijkstra's search has come to, with what lay on the way there.
struct Visit {
  int crossings = 0;  ///< of walls
  int cost = 0;
  cv::Point at;
  std::uint8_t from = 0;  ///< the number of the step that led here, from 1
  int steps = 0;
  int gap = 0;             ///< steps since the last ink
  bool over_wall = false;  ///< in that gap

  bool operator<(const Visit& other) const {  // the greatest is taken first
    return std::tie(other.crossings, other.cost) < std::tie(crossings, cost);
  }
};

const std::array<cv::Point, 4> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Nothing if the gap would be too long.
std::optional<Visit> step_from(Visit visit, std::uint8_t step, const Floor& floor,
                               const cv::Mat1b& ink) {
  visit.at += kSteps.at(step);
  if (!cv::Rect({}, ink.size()).contains(visit.at) || floor.inside(visit.at) == 0)
    return std::nullopt;
  const bool wall = floor.walls(visit.at) != 0;
  const bool inked = !wall && ink(visit.at) != 0;
  visit.from = step + 1;
  ++visit.steps;
  visit.cost += inked ? 1 : kGapCost;
  visit.crossings += wall && !visit.over_wall ? 1 : 0;
  visit.gap = inked ? 0 : std::max(visit.gap, wall ? 0 : visit.gap) + 1;
  visit.over_wall = !inked && (wall || visit.over_wall);
  const float longest =
      visit.over_wall ? floor.wall_width + kBesideWall * floor.pitch : kLongestGap * floor.pitch;
  return static_cast<float>(visit.gap) <= longest ? std::optional(visit) : std::nullopt;
}

}  // namespace

std::vector<cv::Point> pen_line(const Floor& floor, const cv::Mat1b& ink, const cv::Mat1b& tips,
                                cv::Point start, cv::Point goal) {
  if (!any_near(ink, start, (kUnderMark + kLongestGap) * floor.pitch)) return {};
  cv::Mat1b came_by(ink.size(), 0);
  std::priority_queue<Visit> queue;
  queue.push({.at = start, .from = 1, .gap = -cvRound(kUnderMark * floor.pitch)});
  std::optional<cv::Point> tip;
  float furthest = 0;
  while (!queue.empty()) {
    const Visit visit = queue.top();
    queue.pop();
    if (came_by(visit.at) != 0) continue;
    came_by(visit.at) = visit.from;
    const bool inked = ink(visit.at) != 0 && !visit.over_wall;
    if (inked && distance(visit.at, goal) <= kUnderMark * floor.pitch &&
        in_sight(floor.open, visit.at, goal)) {
      tip = visit.at;
      break;
    }
    const float away = visit.steps - visit.crossings * kBeyondWall * floor.pitch;
    if (inked && tips(visit.at) != 0 && away > furthest) {
      furthest = away;
      tip = visit.at;
    }
    for (std::uint8_t step = 0; step < std::ssize(kSteps); ++step) {
      const std::optional<Visit> next = step_from(visit, step, floor, ink);
      if (next && came_by(next->at) == 0) queue.push(*next);
    }
  }
  std::vector<cv::Point> chain;
  for (; tip && *tip != start; *tip -= kSteps.at(came_by(*tip) - 1)) chain.push_back(*tip);
  std::ranges::reverse(chain);
  return chain;
}

}  // namespace mazesolve
