#include "draw/canvas.hpp"
#include "draw/caption.hpp"
#include "draw/route.hpp"
#include "draw/scene.hpp"
#include "draw/search_display.hpp"
#include "draw/viewport.hpp"
#include "image/usable.hpp"
#include "mazesolve/mazesolve.hpp"

namespace mazesolve {
namespace {

constexpr double kPatience = 0.5;  // seconds without a path before the user is told why
constexpr Argb kStatusColor = 0xffffb000;

}  // namespace

struct Painter::Workspace {
  Canvas canvas;
  Viewport viewport;
  RoutePainter route;
  SearchDisplay search;
  Caption caption;
};

Painter::Painter() : workspace_(std::make_unique<Workspace>()) {}
Painter::~Painter() = default;
Painter::Painter(Painter&&) noexcept = default;
Painter& Painter::operator=(Painter&&) noexcept = default;

void Painter::draw(const Image& frame, const Result& result, const Style& style) {
  auto& [canvas, viewport, route, search, caption] = *workspace_;
  const bool has_maze = result.scene && result.scene->floor;
  if (has_maze || style.view == View::kOverlay) require_usable(frame);
  if (!has_maze) {
    viewport.show_nothing(frame, style.view);
    search.clear();
    caption.hide();
    return;
  }
  const Scene& scene = *result.scene;
  const bool search_ended = !scene.trace || scene.revealed_steps >= scene.trace->steps;
  canvas.attach(frame);
  viewport.show(canvas, scene, style.view);
  const Pose& pose = viewport.pose();

  if (scene.trace) {
    search.draw_area(canvas, viewport, scene);
    search.draw_costs(canvas, pose, scene);
  } else {
    search.clear();
  }
  route.draw_walls(canvas, scene, pose);
  route.draw_trail(canvas, scene, pose, style);
  if (search_ended) route.draw_path(canvas, scene, pose, style);
  RoutePainter::draw_ends(canvas, scene, pose, style);

  if (style.show_status && search_ended && !scene.route && scene.pathless_seconds >= kPatience) {
    route.draw_outline(canvas, scene, pose, kStatusColor);
    caption.draw(canvas, scene, pose, hint(result.reason));
    route.draw_spot(canvas, scene, pose, caption.plate(), kStatusColor);
  } else {
    caption.hide();
  }
  if (style.view == View::kOverlay) straighten_alpha(frame);
}

void Painter::set_typesetter(Typesetter typesetter) {
  workspace_->caption = Caption(std::move(typesetter));
}

Point Painter::to_input(Point point) const {
  const cv::Point2f input = workspace_->viewport.to_input(cv::Point2d(point.x, point.y));
  return {input.x, input.y};
}

}  // namespace mazesolve
