// What the benchmarks are run on.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "simulate/clip.hpp"
#include "simulate/frame.hpp"

namespace mazesolve::bench {

struct Resolution {
  const char* name;
  int width, height;
};
inline constexpr Resolution kFullHd{"1080p", 1920, 1080};
inline constexpr Resolution kUltraHd{"4K", 3840, 2160};
inline constexpr std::array<Resolution, 4> kResolutions{
    {{"VGA", 640, 480}, {"720p", 1280, 720}, kFullHd, kUltraHd}};

struct Take {
  const char* scene = "handheld";
  Resolution resolution = kFullHd;
  sim::Format format = sim::Format::kNv12;
  int cells = 30;
  int frames = 24;     ///< fewer are filmed if they would take too much memory
  bool robot = false;  ///< one with marker 7 drives along the route
};

/// The opening frames of a simulated clip. They are more than the processor's caches hold.
struct Footage {
  explicit Footage(const Take& take);

  /// The frames, played forwards and backwards without end.
  [[nodiscard]] int index_at(int time) const;
  [[nodiscard]] Image at(int time) { return frames[index_at(time)].image(); }

  sim::Clip clip;
  std::vector<sim::Frame> frames;
};

/// A picture that is searched pixel for pixel.
struct Puzzle {
  cv::Mat1b picture;
  cv::Point start, goal;
};
inline constexpr std::array kPuzzleSides{500, 1000, 2000};

/// Black walls on white, with ends that are far apart.
Puzzle binary_puzzle(int side);
/// Rolling grey terrain.
Puzzle grey_puzzle(int side);

}  // namespace mazesolve::bench
