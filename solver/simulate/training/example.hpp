// Labelled pictures to train the networks on. A seed gives the same one every time.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

#include "model/label.hpp"
#include "model/sheet_picture.hpp"
#include "simulate/geometry.hpp"
#include "simulate/training/assets.hpp"

namespace mazesolve::sim {

enum class Framing {
  kScene,  ///< a whole frame, reduced, in which mazes are to be found
  kSheet,  ///< a maze or a part of one from above, at about the pitch at which it is read
  kSigns,  ///< a small maze from close by, with many signs
};

struct Example {
  SheetPicture picture;
  std::array<cv::Mat1b, kLabelCount> labels;  ///< each of the picture's size

  // Of its first maze, in pixels:
  std::vector<Line> walls;
  Line route;  ///< empty if there is none, or it is not known
  float pitch = 0;
  bool shows_ends = false;  ///< as its only two doors
};

/// A square picture. Some have no maze in them, and some have several.
Example draw_example(Framing framing, int side, const Assets& assets, unsigned seed);

/// A close-up of each sign in an example of `Framing::kSigns`. What it says is in the labels
/// `kStart` and `kGoal`, and `kMark` is its middle.
std::vector<Example> close_ups(const Example& example, unsigned seed);

}  // namespace mazesolve::sim
