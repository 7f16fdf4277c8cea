// The walls as a picture, against the sheet that was filmed.
#include <algorithm>
#include <opencv2/core.hpp>

#include "image/imgproc.hpp"
#include "rig.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

cv::Mat1b picture_of(const WallMap& map) {
  ck_assert_int_eq(map.pixels.size(), map.width * map.height);
  return cv::Mat1b(map.pixels, true).reshape(1, map.height);
}

/// The map of a rig's last result.
struct Chart {
  explicit Chart(const Rig& rig)
      : rig(rig), map(wall_map(rig.result).value()), picture(picture_of(map)) {}

  [[nodiscard]] cv::Point pixel_at(Point sheet_point) const {
    return (as_cv(sheet_point) - as_cv(map.origin)) / map.resolution;
  }

  /// Where the result's homography puts a point of the simulated sheet.
  [[nodiscard]] cv::Point pixel_of(cv::Point2f drawn) const {
    const Point seen = rig.in_frame(drawn);
    const cv::Vec3d point =
        cv::Matx33d(rig.result.homography.data()) * cv::Vec3d(seen.x, seen.y, 1);
    return pixel_at({point[0] / point[2], point[1] / point[2]});
  }

  /// Within a pixel.
  [[nodiscard]] bool has_wall_at(cv::Point2f drawn) const {
    const cv::Rect near =
        cv::Rect(pixel_of(drawn) - cv::Point(1, 1), cv::Size(3, 3)) & cv::Rect({}, picture.size());
    return !near.empty() && cv::countNonZero(picture(near) == WallMap::kWall) > 0;
  }

  const Rig& rig;
  WallMap map;
  cv::Mat1b picture;
};

START_TEST(every_wall_and_door_is_where_the_sheet_coordinates_say) {
  const sim::Shape shapes[] = {sim::Shape::kSquare, sim::Shape::kSquare, sim::Shape::kCircular,
                               sim::Shape::kHexagonal};
  // The second is stretched, so that the map's pixels are not square on the sheet.
  const std::optional<Millimetres> sizes[] = {
      {{1600, 1600}}, {{1800, 1200}}, {{900, 900}}, std::nullopt};
  Rig rig{sim::Sheet({.shape = shapes[_i], .cells = 10, .ends = sim::Ends::kMarks}),
          {.roll = 14, .tilt = 25}};
  rig.settings.maze_size = sizes[_i];
  ck_assert(rig.play().state == State::kSolved);

  const Chart chart(rig);
  for (const sim::Wall& wall : rig.sheet.maze().walls) {
    ck_assert(chart.has_wall_at(wall.middle()) == wall.standing);
  }
  for (const Point waypoint : rig.result.sheet_path) {
    ck_assert_int_eq(chart.picture(chart.pixel_at(waypoint)), WallMap::kFloor);
  }
  const double longer = sizes[_i] ? sizes[_i]->width : 1;
  const double covered = std::max(chart.map.width, chart.map.height) * chart.map.resolution;
  ck_assert_double_eq_tol(covered / longer, 1.02, 0.04);
  if (shapes[_i] == sim::Shape::kCircular) ck_assert_int_eq(chart.picture(0, 0), WallMap::kOutside);
}
END_TEST

START_TEST(a_drawn_wall_is_in_the_next_map_and_not_in_a_kept_result) {
  Rig rig{sim::Sheet({.cells = 10, .ends = sim::Ends::kMarks})};
  const Result before = rig.play();
  const cv::Mat1b first = Chart(rig).picture;
  const sim::Wall& door = rig.wall(rig.middle_door());
  rig.solver.add_wall(rig.in_frame(door.line.front()), rig.in_frame(door.line.back()));
  ck_assert(rig.play().state == State::kUnsolvable);

  Chart chart(rig);
  ck_assert(chart.has_wall_at(door.middle()));
  cv::floodFill(chart.picture, chart.pixel_of(rig.sheet.start()), 100);
  ck_assert_int_eq(chart.picture(chart.pixel_of(rig.sheet.goal())), WallMap::kFloor);
  ck_assert_int_eq(cv::norm(picture_of(wall_map(before).value()), first), 0);
}
END_TEST

START_TEST(clearance_does_not_thicken_the_walls) {
  Rig rig{sim::Sheet({.cells = 8, .ends = sim::Ends::kMarks})};
  rig.settings.maze_size = {1600, 1600};
  rig.play();
  const cv::Mat1b bare = Chart(rig).picture;
  rig.settings.clearance = 50;
  rig.play();
  ck_assert_int_eq(cv::norm(Chart(rig).picture, bare), 0);
}
END_TEST

START_TEST(the_whole_frame_is_mapped_pixel_for_pixel) {
  const cv::Mat1b bitmap = sim::percolate({91, 61}, {45, 30}, 1);
  Settings settings;
  settings.maze_size = {182, 122};
  settings.detect = Detect::kFrame;
  const WallMap map = wall_map(Solver().process(wrap(bitmap), settings)).value();
  ck_assert_int_eq(cv::norm(picture_of(map), bitmap), 0);
  ck_assert_double_eq_tol(map.resolution, 2, 1e-9);
  ck_assert_double_eq_tol(distance(map.origin, {1, 1}), 0, 1e-9);
}
END_TEST

START_TEST(an_absurd_size_gives_a_map_within_the_limits) {
  const Millimetres sizes[] = {{1, 2e9}, {1e300, 1e300}, {1e-300, 1e300}};
  Rig rig{sim::Sheet({.cells = 8, .ends = sim::Ends::kMarks})};
  rig.settings.maze_size = sizes[_i];
  ck_assert(rig.play().scene != nullptr);
  const std::optional<WallMap> map = wall_map(rig.result);
  ck_assert(!map || std::max(map->width, map->height) <= kMaxFrameSide);
}
END_TEST

START_TEST(there_is_no_map_without_a_maze) {
  ck_assert(!wall_map(Solver().process(wrap(cv::Mat1b(64, 64, 255)))));
}
END_TEST

}  // namespace
}  // namespace mazesolve::test

int main() {
  using namespace mazesolve::test;  // NOLINT(google-build-using-namespace)
  return run_suite("wall-map", {{every_wall_and_door_is_where_the_sheet_coordinates_say, 4},
                                {a_drawn_wall_is_in_the_next_map_and_not_in_a_kept_result},
                                {clearance_does_not_thicken_the_walls},
                                {the_whole_frame_is_mapped_pixel_for_pixel},
                                {an_absurd_size_gives_a_map_within_the_limits, 3},
                                {there_is_no_map_without_a_maze}});
}
