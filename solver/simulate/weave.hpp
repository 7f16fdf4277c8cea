// Mazes of tubes on square cells, which pass over and under each other.
#pragma once

#include <span>
#include <vector>

#include "simulate/maze.hpp"

namespace mazesolve::sim {

/// Pitches between the middles of a tube's two lines.
inline constexpr float kTubeWidth = 0.66F;

constexpr bool is_weave(Shape shape) {
  return shape == Shape::kWeave || shape == Shape::kRoundWeave;
}

/// Joins every cell to `first` by exactly one way, which may tunnel under straight corridors.
void carve_weave(Maze& maze, int first, cv::RNG& random);

/// The tubes' outlines. They run through each wall that is not whole, by its entry in `shares`.
std::vector<Line> tube_lines(const Maze& maze, std::span<const float> shares, bool rounded);

/// The parts of `line` that are left without its passages through tunnels, from end to end.
std::vector<Line> above_ground(const Maze& maze, std::span<const cv::Point2f> line, float pitch);

}  // namespace mazesolve::sim
