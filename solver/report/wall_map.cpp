// Redraws a scene's floor along the sheet's axes.
#include "mazesolve/wall_map.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "draw/scene.hpp"
#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/sample.hpp"

namespace mazesolve {
namespace {

/// Of 255. A pixel with this much wall in it is one, so that a thin diagonal wall stays closed.
constexpr int kLeastWall = 60;
constexpr int kLeastInside = 128;

/// Square pixels on the sheet.
struct Grid {
  cv::Size size;
  double resolution = 0;
  cv::Point2d origin;
};

/// The map's pixels under the maze, with the whole of its outer wall.
cv::Rect maze_area(const Scene& scene) {
  return grown(scene.bounds, cvCeil(scene.floor->wall_width) + 1, scene.floor->walls.size());
}

/// It covers `area` of the map, and is as fine as that wherever `kMaxFrameSide` allows.
Grid grid_over(cv::Rect area, const cv::Matx23d& to_sheet) {
  cv::Point2d low(HUGE_VAL, HUGE_VAL);
  cv::Point2d high = -low;
  for (const cv::Point2f corner : corners_of(area)) {
    const cv::Vec2d point = to_sheet * cv::Vec3d(corner.x - 0.5, corner.y - 0.5, 1);
    low = {std::min(low.x, point[0]), std::min(low.y, point[1])};
    high = {std::max(high.x, point[0]), std::max(high.y, point[1])};
  }
  const cv::Point2d extent = high - low;
  const double finest = std::min(std::hypot(to_sheet(0, 0), to_sheet(0, 1)),
                                 std::hypot(to_sheet(1, 0), to_sheet(1, 1)));
  const double resolution = std::max(finest, std::max(extent.x, extent.y) / kMaxFrameSide);
  const auto pixels = [&](double length) { return std::max(cvRound(length / resolution), 1); };
  return {.size = {pixels(extent.x), pixels(extent.y)},
          .resolution = resolution,
          .origin = low + cv::Point2d(resolution, resolution) / 2};
}

/// `area` of a mask of the map, on `grid`. What lies beyond it is 0.
cv::Mat1b resampled(const cv::Mat1b& mask, cv::Rect area, const cv::Matx23d& to_sheet,
                    const Grid& grid) {
  cv::Mat1b framed;
  cv::copyMakeBorder(mask(area), framed, 1, 1, 1, 1, cv::BORDER_CONSTANT | cv::BORDER_ISOLATED, 0);
  const double unit = grid.resolution;
  const cv::Matx33d to_grid(
      to_sheet(0, 0) / unit, to_sheet(0, 1) / unit, (to_sheet(0, 2) - grid.origin.x) / unit,  //
      to_sheet(1, 0) / unit, to_sheet(1, 1) / unit, (to_sheet(1, 2) - grid.origin.y) / unit,  //
      0, 0, 1);
  return warped(framed, scaling(1, 1, cv::Point(1, 1) - area.tl()) * to_grid.inv(), grid.size);
}

}  // namespace

std::optional<WallMap> wall_map(const Result& result) {
  if (!result.scene || !result.scene->floor) return std::nullopt;
  const Scene& scene = *result.scene;
  const Floor& floor = *scene.floor;
  const cv::Rect area = maze_area(scene);
  if (area.empty()) return std::nullopt;
  const Grid grid = grid_over(area, scene.to_sheet);

  cv::Mat1b greys(grid.size, WallMap::kFloor);
  if (!floor.inside.empty()) {  // a frame that is the maze has no outside
    greys.setTo(WallMap::kOutside,
                resampled(floor.inside, area, scene.to_sheet, grid) < kLeastInside);
  }
  greys.setTo(WallMap::kWall, resampled(floor.walls, area, scene.to_sheet, grid) >= kLeastWall);

  const cv::Rect known = cv::boundingRect(greys != WallMap::kOutside);
  if (known.empty()) return std::nullopt;
  const cv::Mat1b kept = greys(known).clone();
  const cv::Point2d origin = grid.origin + cv::Point2d(known.tl()) * grid.resolution;
  return WallMap{.width = kept.cols,
                 .height = kept.rows,
                 .pixels = {kept.data, kept.data + kept.total()},
                 .resolution = grid.resolution,
                 .origin = {origin.x, origin.y}};
}

}  // namespace mazesolve
