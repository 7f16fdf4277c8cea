#include "simulate/training/distortion.hpp"

#include <algorithm>
#include <map>

namespace mazesolve::sim {
namespace {

void subdivide(Maze& maze) {
  for (Wall& wall : maze.walls) {
    if (wall.line.size() != 2) continue;
    const auto [a, b] = std::pair(wall.line[0], wall.line[1]);
    wall.line = {a, (3 * a + b) / 4, (a + b) / 2, (a + 3 * b) / 4, b};
  }
}

/// Laplacian smoothing of the standing walls, which rounds their corners. Tips stay.
void round_corners(Maze& maze, int rounds, bool junctions_too) {
  struct Node {
    cv::Point2f at, sum;
    int degree = 0;
  };
  std::map<std::pair<int, int>, Node> nodes;
  std::vector<std::vector<Node*>> lines;
  for (const Wall& wall : maze.walls) {
    std::vector<Node*>& line = lines.emplace_back();
    for (const cv::Point2f point : wall.line) {
      line.push_back(&nodes[{cvRound(point.x * 37), cvRound(point.y * 37)}]);
      line.back()->at = point;
    }
  }
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t wall = 0; wall < lines.size(); ++wall) {
      for (std::size_t i = 1; maze.walls[wall].standing && i < lines[wall].size(); ++i) {
        for (const auto& [node, other] : {std::pair(lines[wall][i], lines[wall][i - 1]),
                                          std::pair(lines[wall][i - 1], lines[wall][i])}) {
          node->sum += other->at;
          ++node->degree;
        }
      }
    }
    for (auto& [key, node] : nodes) {
      const bool moves = node.degree == 2 || (junctions_too && node.degree > 2);
      node = {.at = moves ? (node.at + node.sum / node.degree) / 2 : node.at, .sum = {}};
    }
  }
  for (std::size_t wall = 0; wall < lines.size(); ++wall) {
    std::ranges::transform(lines[wall], maze.walls[wall].line.begin(), &Node::at);
  }
}

/// Bends the maze in waves of about `wavelength`, whose steepest slope is about `slope`.
void bend(Maze& maze, float wavelength, float slope, Dice& dice) {
  for (int i = 0; i < 3; ++i) {
    const cv::Point2f wave = dice.direction() * (kTurn / (wavelength * dice.log(0.6, 1.6)));
    const cv::Point2f push = dice.direction() * (slope / length(wave));
    const float phase = dice.real(0, kTurn);
    move_points(maze, [=](cv::Point2f at) { return at + push * std::sin(wave.dot(at) + phase); });
  }
}

/// Gives each row and column of a square grid its own width, from 1 - `spread` to 1 + `spread`.
void space_unevenly(Maze& maze, int cells, float spread, Dice& dice) {
  std::vector<cv::Point2f> lines{{}};
  for (int i = 0; i <= cells; ++i) {
    lines.push_back(lines.back() + dice.within({1 - spread, 1 - spread, 2 * spread, 2 * spread}));
  }
  const auto along = [&](float at) {
    const int line = std::clamp(cvFloor(at), 0, cells);
    return lines[line] + (lines[line + 1] - lines[line]) * (at - static_cast<float>(line));
  };
  move_points(maze, [&](cv::Point2f at) { return cv::Point2f(along(at.x).x, along(at.y).y); });
}

/// Moves each corner by itself, which makes crazy paving of a grid.
void scatter_corners(Maze& maze, float reach, Dice& dice) {
  const unsigned seed = dice.random.next();
  move_points(maze, [=](cv::Point2f at) {
    Dice own(seed + 7919 * cvRound(at.x * 23) + 104729 * cvRound(at.y * 23));
    return at + own.within(padded({}, reach));
  });
}

/// Makes the corridors wider or narrower by `gain` at the rim than in the middle.
void magnify(Maze& maze, float gain) {
  const cv::Rect2f box = extent(maze.cells);
  const float radius = std::max(box.width, box.height) / 2 + 1;
  move_points(maze, [=](cv::Point2f at) {
    const cv::Point2f off = at - centre_of(box);
    return at + off * (gain * (length(off) / radius - 1));
  });
}

}  // namespace

void distort(Layout& layout, int cells, Dice& dice) {
  Maze& maze = layout.maze;
  const bool by_hand = layout.medium == Medium::kHand;
  const bool rigid = layout.medium == Medium::kBlocks || layout.medium == Medium::kTubes;
  if (layout.square && !rigid && dice.chance(layout.medium == Medium::kPrint ? 0.12 : 0.6)) {
    const float spread = dice.real(0.1, by_hand && dice.chance(0.25) ? 0.75 : 0.5);
    space_unevenly(maze, cells, spread, dice);
    layout.narrowest *= 1 - spread;
  }
  const bool ruled =
      std::ranges::all_of(maze.walls, [](const Wall& wall) { return wall.line.size() == 2; });
  if (layout.medium == Medium::kPrint && ruled && !layout.narrow_doors && dice.chance(0.14)) {
    const float reach = dice.real(0.08, 0.22) * layout.narrowest;
    scatter_corners(maze, reach, dice);
    layout.narrowest -= reach;
  }
  if (!rigid && cells > 6 && dice.chance(0.05)) {
    const float gain = dice.real(-0.3, 0.4);
    magnify(maze, gain);
    layout.narrowest *= 1 - std::abs(gain);
  }
  const bool organic = !rigid && !(layout.narrow_doors && !by_hand) &&
                       dice.chance(layout.medium == Medium::kBuilt ? 0.04 : 0.16);
  const bool rounded = organic || (!rigid && dice.chance(by_hand ? 0.35 : 0.08));
  if (!by_hand && !rounded) return;
  subdivide(maze);
  if (rounded) round_corners(maze, dice.whole(1, organic ? 9 : 3), organic && dice.chance(0.4));
  if (organic) {
    bend(maze, dice.log(4, 16), dice.real(0.1, 0.33), dice);
    layout.narrowest *= 0.7F;
  }
  if (by_hand) {
    bend(maze, dice.log(3, 12), dice.real(0.01, 0.12), dice);
    bend(maze, dice.log(0.8, 2), dice.real(0, 0.13), dice);
    layout.narrowest *= 0.9F;
  }
}

}  // namespace mazesolve::sim
