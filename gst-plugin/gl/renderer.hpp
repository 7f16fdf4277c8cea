// What `glmazewave` does with one frame, on the GL thread.
#pragma once

#include <memory>
#include <optional>

#include "draw/scene.hpp"
#include "gl/overlay.hpp"
#include "gl/wave_search.hpp"

namespace mazesolve {

/// The values of the properties; the initial ones are their defaults.
struct WaveOptions : WaveStyle {
  int search_speed = 0;
};

/// All that the user asks of one frame.
struct WaveRequest {
  WaveOptions options;
  int steps = 0;  ///< `step` signals since the frame before
  bool restart = false;
};

class WaveRenderer {
 public:
  explicit WaveRenderer(GstGLContext* context);

  /// Searches the maze in the buffer's `GstMazeMeta`, or without one the picture itself.
  /// Returns false for a maze with bridges, which the waves cannot pass under.
  [[nodiscard]] bool search(GstBuffer* buffer, GLuint video, cv::Size size,
                            const WaveRequest& request);
  /// Draws the video and what `search` found into the current target.
  void draw(GLuint video);

 private:
  /// What `sheet_picture_` was made from. Holding the floor keeps its address from being reused.
  struct Sheet {
    std::shared_ptr<const Floor> floor;
    cv::Point start, goal;
    bool operator==(const Sheet&) const = default;
  };
  /// Where the searched picture lies in this frame.
  struct Placement {
    Pose pose;
    cv::Size frame_size;
  };

  bool load_sheet(const Scene& scene);

  WaveSearch search_;
  Overlay overlay_;
  GlTexture sheet_picture_;
  std::optional<Sheet> sheet_;
  std::optional<Placement> placement_;  ///< unset if there is nothing to draw
  WaveOptions options_;
};

}  // namespace mazesolve
