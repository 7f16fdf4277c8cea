// Draws what lies on the sheet: the path, its ends, a player's trail and the user's walls.
#pragma once

#include "draw/bends.hpp"
#include "draw/canvas.hpp"
#include "draw/contrast.hpp"
#include "draw/pen.hpp"
#include "draw/scene.hpp"
#include "mazesolve/settings.hpp"

namespace mazesolve {

/// In each function `pose` takes the scene's map to the canvas.
class RoutePainter {
 public:
  void draw_walls(Canvas& canvas, const Scene& scene, const Pose& pose);
  /// That of a pen or a counter is drawn only while the path is hidden.
  void draw_trail(Canvas& canvas, const Scene& scene, const Pose& pose, const Style& style);
  /// While it is hidden, the hint instead.
  void draw_path(Canvas& canvas, const Scene& scene, const Pose& pose, const Style& style);
  static void draw_ends(Canvas& canvas, const Scene& scene, const Pose& pose, const Style& style);
  void draw_outline(Canvas& canvas, const Scene& scene, const Pose& pose, Argb color);
  /// Rings the scene's spot, if it has one, with a leader to it from the `caption`'s box.
  void draw_spot(Canvas& canvas, const Scene& scene, const Pose& pose, cv::Rect caption,
                 Argb color);

 private:
  Pen pen_;
  Bends path_bends_, trail_bends_;
  Contrast contrast_;
};

}  // namespace mazesolve
