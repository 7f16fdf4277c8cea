#include "gl/renderer.hpp"

#include <algorithm>
#include <climits>
#include <opencv2/imgproc.hpp>

#include "common/scene_field.hpp"

namespace mazesolve {
namespace {

/// In a frame at any speed, so that one frame cannot hold up the GPU for long.
constexpr int kMaxRounds = 170;

/// Enough to make `steps` more distances final. Over many rounds, a pass for each is plenty.
int rounds_for(int steps) {
  return std::min(
      steps, std::clamp(steps / WaveSearch::kPassesPerRound, WaveSearch::kUsualRounds, kMaxRounds));
}

/// The frame that the meta's coordinates belong to, which may have been scaled since.
cv::Size frame_size_in(const GstStructure* fields) {
  cv::Size size;
  gst_structure_get_int(fields, "width", &size.width);
  gst_structure_get_int(fields, "height", &size.height);
  return size;
}

}  // namespace

WaveRenderer::WaveRenderer(GstGLContext* context)
    : search_(context), overlay_(context), sheet_picture_(context, {1, 1}, GlTexture::kColors) {}

/// Paints the scene as a clean picture, so that both ways in share one search. Returns whether it
/// has all that a search needs.
bool WaveRenderer::load_sheet(const Scene& scene) {
  if (!scene.floor || !scene.start || !scene.goal) return false;
  const Sheet sheet{scene.floor, *scene.start, *scene.goal};
  if (sheet == sheet_) return true;
  const Floor& floor = *scene.floor;
  const cv::Rect map({}, floor.walls.size());
  if (!map.contains(sheet.start) || !map.contains(sheet.goal)) return false;

  cv::Mat4b picture;
  // With `detect=frame` a floor has nothing but its walls.
  cv::cvtColor(floor.open.empty() ? cv::Mat1b(floor.walls == 0) : floor.open, picture,
               cv::COLOR_GRAY2RGBA);
  picture(sheet.start) = {0, 255, 0, 255};
  picture(sheet.goal) = {255, 0, 0, 255};
  sheet_picture_.upload(picture);
  search_.load(sheet_picture_.id(), picture.size());
  sheet_ = sheet;
  return true;
}

bool WaveRenderer::search(GstBuffer* buffer, GLuint video, cv::Size size,
                          const WaveRequest& request) {
  options_ = request.options;
  placement_.reset();
  if (request.restart) {
    search_.forget();
    sheet_.reset();
  }
  if (const GstStructure* fields = maze_fields(buffer)) {
    const std::shared_ptr<const Scene> scene = scene_of(buffer);
    if (scene && scene->floor && !scene->floor->tunnels.empty()) return false;
    if (!scene || !load_sheet(*scene)) return true;
    placement_ = {scene->pose, frame_size_in(fields)};
    // A reading that `mazesolve` does not trust for a route is not trusted here either.
    if (!scene->route) options_.path_color = 0;
  } else {
    sheet_.reset();
    search_.load(video, size);
    placement_ = {{}, size};
  }

  const int speed = request.options.search_speed;
  const int steps = speed < 0 ? request.steps : speed;
  if (speed == 0) {
    search_.advance(WaveSearch::kUsualRounds, INT_MAX);
  } else if (steps > 0) {
    search_.advance(rounds_for(steps), steps);
  }
  return true;
}

void WaveRenderer::draw(GLuint video) {
  if (placement_) {
    overlay_.draw(video, placement_->frame_size, search_, placement_->pose, options_);
  } else {
    overlay_.draw(video);
  }
}

}  // namespace mazesolve
