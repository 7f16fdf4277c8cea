#include "footage.hpp"

#include <opencv2/imgproc.hpp>

#include "simulate/camera.hpp"
#include "simulate/maze.hpp"

namespace mazesolve::bench {

Footage::Footage(const Take& take)
    : clip(take.scene,
           {.cells = take.cells, .ends = take.robot ? sim::Ends::kMarks : sim::Ends::kOpenings},
           {take.resolution.width, take.resolution.height}) {
  constexpr std::size_t kMostBytes = 300'000'000;
  sim::Camera camera;
  cv::Mat4b picture;
  do {
    const sim::Moment moment = clip.at(static_cast<double>(frames.size()));
    sim::Sheet sheet = *moment.sheet;
    if (take.robot) {
      constexpr float kSpeed = 0.05F;  // pitches a frame
      const auto time = static_cast<float>(frames.size());
      sheet.set_robot({.heading = 4 * time, .marker = 7});
      sheet.move_start(first_part(sheet.route(), kSpeed * time * sheet.pitch()).back());
    }
    camera.film(sheet, moment.shot, picture);
    frames.emplace_back(picture, take.format);
  } while (std::ssize(frames) < take.frames &&
           frames.size() * frames[0].bytes().size() < kMostBytes);
}

int Footage::index_at(int time) const {
  const int last = static_cast<int>(frames.size()) - 1;
  return last - std::abs(time % (2 * last) - last);
}

Puzzle binary_puzzle(int side) {
  Puzzle puzzle{{}, {side / 10, side / 10}, {}};
  for (unsigned seed = 1; puzzle.goal.x + puzzle.goal.y < side; ++seed) {  // growth may die early
    puzzle.picture = sim::percolate({side, side}, puzzle.start, seed);
    for (int i = 0; i < side * 9 / 10; ++i) {
      if (puzzle.picture(i, i) != 0) puzzle.goal = {i, i};
    }
  }
  return puzzle;
}

Puzzle grey_puzzle(int side) {
  constexpr int kHillWidth = 20;  // pixels
  cv::Mat1b hills(side / kHillWidth, side / kHillWidth);
  cv::RNG(1).fill(hills, cv::RNG::UNIFORM, 0, 256);
  Puzzle puzzle{{}, {side / 10, side / 10}, {side * 9 / 10, side * 9 / 10}};
  cv::resize(hills, puzzle.picture, {side, side}, 0, 0, cv::INTER_CUBIC);
  return puzzle;
}

}  // namespace mazesolve::bench
