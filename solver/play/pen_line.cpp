#include "play/pen_line.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <queue>
#include <tuple>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "search/line_of_sight.hpp"

namespace mazesolve {
namespace {

// In pitches:
constexpr float kLongestGap = 0.9F;  // in a line that is faint
constexpr float kReadAsWall = 1.6F;  // the same where it crosses a wall, and may be taken for one
constexpr float kBesideWall = 0.3F;  // of bare floor in a gap that has a wall in it
constexpr float kUnderMark = 0.85F;  // by which a line may stop short of an end
constexpr float kBeyondWall = 0.7F;  // that a line must go on after a wall: less may be a smudge

constexpr int kGapCost = 4;  // of a bare pixel, where one with ink costs 1

/// A pixel that Dijkstra's search has come to, with what lay on the way there.
struct Visit {
  int crossings = 0;  ///< of walls
  int cost = 0;
  cv::Point at;
  std::uint8_t from = 0;  ///< the number of the step that led here, from 1
  int steps = 0;
  int gap = 0;             ///< steps since the last ink
  int bare = 0;            ///< those of them that touched no wall
  bool over_wall = false;  ///< in that gap

  bool operator<(const Visit& other) const {  // the greatest is taken first
    return std::tie(other.crossings, other.cost) < std::tie(crossings, cost);
  }
};

const std::array<cv::Point, 4> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Nothing if the gap would be too long.
std::optional<Visit> step_from(Visit visit, std::size_t step, const Floor& floor,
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
  visit.gap = inked ? 0 : visit.gap + 1;
  visit.bare = inked ? 0 : visit.bare + (floor.clearance(visit.at) > 1 ? 1 : 0);
  visit.over_wall = !inked && (wall || visit.over_wall);
  const bool too_long = visit.over_wall ? visit.gap > kReadAsWall * floor.pitch ||
                                              visit.bare > kBesideWall * floor.pitch
                                        : visit.gap > kLongestGap * floor.pitch;
  return too_long ? std::nullopt : std::optional(visit);
}

bool arrives(const Floor& floor, cv::Point from, cv::Point goal) {
  if (distance(from, goal) > kUnderMark * floor.pitch) return false;
  std::vector<cv::Point> rest;
  for (cv::LineIterator line(from, goal); std::ssize(rest) < line.count; ++line)
    rest.push_back(line.pos());
  return in_sight(floor.open, from, goal) || !meets_wall(floor, rest);
}

}  // namespace

std::vector<cv::Point> pen_line(const Floor& floor, const cv::Mat1b& ink, const cv::Mat1b& tips,
                                cv::Point start, cv::Point goal) {
  if (!any_near(ink, start, (kUnderMark + kLongestGap) * floor.pitch)) return {};
  cv::Mat1b came_by(ink.size(), 0);
  std::priority_queue<Visit> queue;
  queue.push({.at = start, .from = 1, .gap = -cvRound(kUnderMark * floor.pitch)});
  std::vector<cv::Point> chain;
  std::optional<cv::Point> tip;
  float furthest = 0;
  while (!queue.empty()) {
    const Visit visit = queue.top();
    queue.pop();
    if (came_by(visit.at) != 0) continue;
    came_by(visit.at) = visit.from;
    const bool inked = ink(visit.at) != 0 && !visit.over_wall;
    if (inked && arrives(floor, visit.at, goal)) {
      tip = visit.at;
      chain.push_back(goal);
      break;
    }
    const float away = visit.steps - visit.crossings * kBeyondWall * floor.pitch;
    if (inked && tips(visit.at) != 0 && away > furthest) {
      furthest = away;
      tip = visit.at;
    }
    for (std::size_t step = 0; step < kSteps.size(); ++step) {
      const std::optional<Visit> next = step_from(visit, step, floor, ink);
      if (next && came_by(next->at) == 0) queue.push(*next);
    }
  }
  for (; tip && *tip != start; *tip -= kSteps.at(came_by(*tip) - 1)) chain.push_back(*tip);
  std::ranges::reverse(chain);
  return chain;
}

bool meets_wall(const Floor& floor, std::span<const cv::Point> pixels) {
  constexpr float kBroadestPen = 0.4F;  // corridors
  const cv::Rect window = around(pixels.front(), cvCeil(3 * floor.pitch), floor.walls.size());
  const Blobs pieces(floor.walls(window), Blobs::Joining::kCorners);
  cv::Mat1b walls(window.size(), 0);
  for (int piece = 0; piece < pieces.size(); ++piece) {
    if (pieces[piece].extent() > floor.pitch) pieces.paint(piece, walls, 255);
  }
  return std::ranges::any_of(pixels, [&](cv::Point pixel) {
    return any_near(walls, pixel - window.tl(), kBroadestPen * floor.corridor_width() / 2);
  });
}

}  // namespace mazesolve
