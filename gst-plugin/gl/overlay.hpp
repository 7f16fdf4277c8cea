// The last pass: the video with the route, and the waves, on top.
#pragma once

#include <cstdint>

#include "gl/objects.hpp"
#include "gl/wave_search.hpp"
#include "image/pose.hpp"
#include "mazesolve/settings.hpp"

namespace mazesolve {

struct WaveStyle {
  std::uint32_t path_color = Style().path_color;
  double tolerance = 4;  ///< a pixel on a way this much longer than the least is fully drawn
  double softness = 4;   ///< and fades out over this much more
  bool show_search = false;
};

class Overlay {
 public:
  explicit Overlay(GstGLContext* context);

  /// Draws into the current target. `pose` puts the searched picture into a frame of `frame_size`,
  /// which fills `video` and the target at whatever size they have.
  void draw(GLuint video, cv::Size frame_size, WaveSearch& search, const Pose& pose,
            const WaveStyle& style);
  /// The video alone.
  void draw(GLuint video);

 private:
  Pass overlay_, copy_;
  GlTexture bend_;
};

}  // namespace mazesolve
