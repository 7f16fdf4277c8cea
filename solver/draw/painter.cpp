#include "draw/canvas.hpp"
#include "draw/route.hpp"
#include "draw/scene.hpp"
#include "draw/viewport.hpp"
#include "mazesolve/mazesolve.hpp"

namespace mazesolve {

struct Painter::Workspace {
  Canvas canvas;
  Viewport viewport;
  RoutePainter route;
};

Painter::Painter() : workspace_(std::make_unique<Workspace>()) {}
Painter::~Painter() = default;
Painter::Painter(Painter&&) noexcept = default;
Painter& Painter::operator=(Painter&&) noexcept = default;

void Painter::draw(const Image& frame, const Result& result, const Style& style) {
  auto& [canvas, viewport, route] = *workspace_;
  if (!result.scene || !result.scene->floor) {
    viewport.clear();
    return;
  }
  const Scene& scene = *result.scene;
  canvas.attach(frame);
  viewport.show(canvas, scene, style.view);
  const Pose& pose = viewport.pose();
  route.draw_walls(canvas, scene, pose);
  if (!scene.trace || scene.revealed_steps >= scene.trace->steps) {
    route.draw_path(canvas, scene, pose, style);
  }
  RoutePainter::draw_ends(canvas, scene, pose, style);
}

Point Painter::to_input(Point point) const {
  const cv::Point2f input = workspace_->viewport.to_input(cv::Point2d(point.x, point.y));
  return {input.x, input.y};
}

}  // namespace mazesolve
