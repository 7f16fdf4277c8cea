// Films what the `mazetestsrc` element's options describe.
#pragma once

#include <optional>

#include "mazesolve/image.hpp"
#include "simulate/camera.hpp"
#include "simulate/clip.hpp"
#include "testsrc/options.hpp"

namespace mazesolve::testsrc {

class Studio {
 public:
  /// Fills `frame` with the scene's frame number `moment`, counted at `sim::kClipRate`.
  void film(const Options& options, double moment, const Image& frame);

 private:
  /// All that a clip is made from.
  struct Order {
    sim::MazeSpec maze;
    sim::Pen pen;
    SceneIndex scene;
    cv::Size size;
    bool operator==(const Order&) const = default;
  };

  const sim::Clip& clip_for(const Options& options, cv::Size size);

  Order order_{};
  std::optional<sim::Clip> clip_;
  sim::Camera camera_;
  cv::Mat4b picture_;
};

}  // namespace mazesolve::testsrc
