// Given corners, calibrated lenses, and what is said when either makes no sense.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <format>
#include <fstream>
#include <stdexcept>
#include <string>

#include "../props.hpp"
#include "arena.hpp"
#include "image/imgproc.hpp"

// clang-format off
#include "../suite.hpp"
// clang-format on

namespace mazesolve::test {
namespace {

void fix_corners(Rig& rig) {
  std::ranges::transform(corners_of(rig.sheet.bounds()),
                         rig.settings.fixed_corners.emplace().begin(),
                         [&](cv::Point2f corner) { return rig.in_frame(corner); });
}

START_TEST(the_outline_of_an_arena_with_open_borders_is_a_wall) {
  Rig rig = arena(1 + _i);
  const sim::Sheet closed = rig.sheet;
  for (int wall = 0; wall < std::ssize(closed.maze().walls); ++wall) {
    if (rig.wall(wall).other == sim::kOutside) rig.sheet.set_wall(wall, false);
  }
  fix_corners(rig);
  rig.play(2);
  ck_assert_msg(rig.is_right_for(closed), "%s", name(rig.result.reason).data());
  ck_assert_double_lt(
      distance(rig.result.sheet_path.front(), millimetres(closed.start(), closed.bounds())), 4);
  for (std::size_t i = 0; i < 4; ++i) {
    ck_assert_double_lt(distance(rig.result.corners.at(i),
                                 rig.settings.fixed_corners.value_or(std::array<Point, 4>()).at(i)),
                        0.01);
  }
}
END_TEST

START_TEST(the_first_corner_is_the_origin) {
  Rig rig = arena(2);
  fix_corners(rig);
  auto corners = rig.settings.fixed_corners.value_or(std::array<Point, 4>());
  std::ranges::rotate(corners, corners.begin() + 1);
  rig.settings.fixed_corners = corners;
  rig.play();
  ck_assert(rig.is_right());
  const Point upright = millimetres(rig.sheet.start(), rig.sheet.bounds());
  ck_assert_double_lt(distance(rig.result.sheet_path.front(), {upright.y, kArenaSide - upright.x}),
                      4);
}
END_TEST

START_TEST(a_bare_floor_with_one_wall_is_an_arena) {
  Rig rig{.sheet = sim::Sheet({.shape = sim::Shape::kEmpty, .cells = 8, .ends = sim::Ends::kNone})};
  const cv::Rect2f bounds = rig.sheet.bounds();
  const auto at = [&](float x, float y) {
    return bounds.tl() + cv::Point2f(x * bounds.width, y * bounds.height);
  };
  rig.sheet.add(rig.sheet.pen_stroke(at(0.5F, 0), at(0.5F, 0.7F)));
  fix_corners(rig);
  rig.settings.start = rig.in_frame(at(0.2F, 0.2F));
  rig.settings.goal = rig.in_frame(at(0.8F, 0.2F));
  rig.play();
  ck_assert_msg(rig.result.state == State::kSolved, "%s", name(rig.result.reason).data());
  ck_assert_double_gt(rig.result.length, 1.1);  // round the wall's end
}
END_TEST

START_TEST(a_fixed_lock_outlasts_the_dark_and_sees_edits) {
  Rig rig = arena(3);
  fix_corners(rig);
  rig.play(2);
  rig.shot.exposure = 0.01;
  for (int frame = 0; frame < kNotice; ++frame) ck_assert(rig.play().state != State::kSearching);
  rig.shot.exposure = 1;
  rig.play(kNotice);
  ck_assert(rig.is_right());
  rig.sheet.set_wall(rig.sheet.door_with_detour().value_or(0), true);
  rig.play(kNotice);
  ck_assert(rig.is_right());
  ck_assert_uint_eq(rig.result.maze_id, 1);
}
END_TEST

START_TEST(a_fixed_camera_that_starts_dark_or_is_shown_another_maze_reads_it) {
  Rig rig{.sheet = sim::Sheet({.cells = _i == 0 ? 8 : 24, .seed = 1, .ends = sim::Ends::kMarks})};
  fix_corners(rig);
  rig.shot.exposure = 0.01;
  ck_assert(rig.play(2).state == State::kUnclear);
  rig.shot.exposure = 1;
  rig.play(6 * kNotice);
  ck_assert_msg(rig.is_right(), "%s", name(rig.result.reason).data());
  rig.sheet = sim::Sheet({.cells = _i == 0 ? 8 : 24, .seed = 2, .ends = sim::Ends::kMarks});
  rig.play(kNotice);
  ck_assert_msg(rig.is_right(), "%s", name(rig.result.reason).data());
}
END_TEST

/// Shows the simulated camera's picture through a lens with a radial distortion.
class WideCamera {
 public:
  explicit WideCamera(bool fisheye)
      : calibration{.width = 800,
                    .height = 600,
                    .focal_length = fisheye ? Point{310, 312} : Point{430, 432},
                    .principal_point = {404, 296},
                    .model = fisheye ? LensModel::kFisheye : LensModel::kPinhole,
                    .distortion = {fisheye ? -0.02 : -0.28, fisheye ? 0 : 0.07}},
        focal_(fisheye ? 420 : 760),
        sources_(calibration.height, calibration.width) {
    for (int y = 0; y < sources_.rows; ++y) {
      for (int x = 0; x < sources_.cols; ++x) sources_(y, x) = to_plain({1. * x, 1. * y});
    }
  }

  [[nodiscard]] Point to_frame(Point plain) const {
    const cv::Point2d ray = (cv::Point2d(plain.x, plain.y) - kMiddle) / focal_;
    const cv::Point2d bent = ray * (distorted(cv::norm(ray)) / cv::norm(ray));
    return {calibration.principal_point.x + bent.x * calibration.focal_length.x,
            calibration.principal_point.y + bent.y * calibration.focal_length.y};
  }

  const Result& show(Rig& rig) const {
    rig.shot.size = kPlainSize;
    ++rig.shot.noise_seed;
    cv::Mat3b frame;
    cv::remap(rig.camera.film(rig.sheet, rig.shot), frame, sources_, cv::noArray(),
              cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    return rig.result = rig.solver.process(wrap(frame), rig.settings);
  }

  Calibration calibration;

 private:
  static inline const cv::Size kPlainSize{1400, 1400};
  static inline const cv::Point2d kMiddle{699.5, 699.5};

  [[nodiscard]] double distorted(double radius) const {
    const double r = calibration.model == LensModel::kFisheye ? std::atan(radius) : radius;
    return r * (1 + r * r * (calibration.distortion[0] + r * r * calibration.distortion[1]));
  }

  /// By bisection.
  [[nodiscard]] cv::Point2f to_plain(Point pixel) const {
    const cv::Point2d bent((pixel.x - calibration.principal_point.x) / calibration.focal_length.x,
                           (pixel.y - calibration.principal_point.y) / calibration.focal_length.y);
    double radius = 2;
    for (int i = 0; i < 18; ++i)
      radius += std::ldexp(distorted(radius) < cv::norm(bent) ? 1 : -1, -i);
    return kMiddle + bent * (focal_ * radius / std::max(cv::norm(bent), 1e-9));
  }

  double focal_;  ///< of the plain picture
  cv::Mat2f sources_;
};

START_TEST(a_calibration_puts_positions_within_5_mm) {
  const WideCamera camera(_i % 2 == 1);
  const bool fixed = _i / 2 == 1;
  Rig rig = arena(1 + _i);
  rig.shot = {.size = {1400, 1400}, .fill = 0.72, .roll = 2, .tilt = 4};
  rig.settings.calibration = camera.calibration;
  if (fixed) {
    std::ranges::transform(
        corners_of(outside_of(rig.sheet)), rig.settings.fixed_corners.emplace().begin(),
        [&](cv::Point2f corner) { return camera.to_frame(rig.in_frame(corner)); });
  }
  camera.show(rig);
  double worst = position_error(rig);
  const std::vector<cv::Point2f> cells = rig.sheet.maze().cells;
  for (const int cell : {0, 5, 30, 35, 2, 12, 14, 23, 28}) {
    if (cells[cell] == rig.sheet.goal()) continue;
    rig.sheet.move_start(cells[cell]);
    for (int frame = 0; frame < 4; ++frame) camera.show(rig);
    ck_assert_msg(rig.result.state == State::kSolved, "%s", name(rig.result.reason).data());
    worst = std::max(worst, position_error(rig));
    // The frame's pixels are still its own.
    ck_assert_double_lt(
        distance(rig.result.start.value_or(Point()), camera.to_frame(rig.in_frame(cells[cell]))),
        1.5);
  }
  std::printf("%s, %s corners: at most %.1f mm\n", _i % 2 == 1 ? "fisheye" : "wide lens",
              fixed ? "given" : "found", worst);
  std::fflush(stdout);
  ck_assert_double_lt(worst, 5);
}
END_TEST

START_TEST(given_points_are_seen_through_the_lens) {
  const WideCamera camera(true);
  Rig rig = arena(2);
  rig.shot = {.size = {1400, 1400}};
  rig.settings.calibration = camera.calibration;
  rig.settings.calibration->width *= 2;
  rig.settings.calibration->height *= 2;
  for (Point* point :
       {&rig.settings.calibration->focal_length, &rig.settings.calibration->principal_point}) {
    *point = {2 * point->x + 0.5, 2 * point->y + 0.5};
  }
  const cv::Point2f corner_cell = rig.sheet.maze().cells[0];
  rig.settings.start = camera.to_frame(rig.in_frame(corner_cell));
  camera.show(rig);
  ck_assert(rig.result.state == State::kSolved);
  ck_assert_double_lt(
      distance(rig.result.sheet_path.front(), millimetres(corner_cell, outside_of(rig.sheet))), 5);
}
END_TEST

/// What `action` throws, if anything.
template <typename Action>
std::string fault_of(Action action) {
  try {
    action();
  } catch (const std::exception& fault) {
    return fault.what();
  }
  return {};
}

class TextFile {
 public:
  explicit TextFile(const std::string& text) { std::ofstream(path) << text; }
  TextFile(const TextFile&) = delete;
  ~TextFile() { std::filesystem::remove(path); }

  const std::string path =
      std::filesystem::temp_directory_path() / std::format("lens {} %s?.yaml", getpid());
};

std::string ros_file(const std::string& model, const std::string& terms,
                     const std::string& focal = "430.5") {
  return "image_width: 800\nimage_height: 600\ncamera_name: pole\ncamera_matrix:\n  rows: 3\n  "
         "cols: 3\n"
         "  data: [" +
         focal +
         ",   0.     , 404.,\n           0.     , 432., 296.,\n           0, 0, 1]\n"
         "distortion_model: " +
         model + "\ndistortion_coefficients:\n  rows: 1\n  cols: 5\n  data: [" + terms + "]\n";
}

START_TEST(the_files_of_opencv_and_ros_are_read) {
  const Calibration expected{.width = 800,
                             .height = 600,
                             .focal_length = {430.5, 432},
                             .principal_point = {404, 296},
                             .distortion = {-0.25, 0.07, 1e-3, -2e-3, 0.01}};
  for (const char* ending : {".yaml", ".xml", ".json"}) {
    cv::FileStorage file(ending, cv::FileStorage::WRITE | cv::FileStorage::MEMORY);
    file << "image_width" << 800 << "image_height" << 600;
    file << "camera_matrix" << cv::Mat(cv::Matx33d(430.5, 0, 404, 0, 432, 296, 0, 0, 1));
    file << "distortion_coefficients"
         << cv::Mat(cv::Matx<double, 5, 1>(expected.distortion.data()));
    ck_assert_msg(read_calibration(TextFile(file.releaseAndGetString()).path) == expected, "%s",
                  ending);
  }
  ck_assert(
      read_calibration(TextFile(ros_file("plumb_bob", "-0.25, 0.07, 1e-03, -0.002, 0.01")).path) ==
      expected);
  const Calibration fisheye =
      read_calibration(TextFile(ros_file("equidistant", "0.5, 0, 0, 0.25")).path);
  ck_assert(fisheye.model == LensModel::kFisheye && fisheye.distortion[3] == 0.25);
}
END_TEST

START_TEST(a_bad_calibration_file_is_named_with_its_fault) {
  const std::array<std::array<std::string, 2>, 8> files{{
      {"", "camera_matrix"},
      {"\x89PNG\r\n\x1a\n", "not YAML"},
      {"image_width: 800\n", "no camera_matrix"},
      {"camera_matrix: [1, 2, 3]\n", "3 numbers, not 9"},
      {ros_file("plumb_bob", "0, 0, 0, 0, 0", "0"), "focal lengths"},
      {ros_file("plumb_bob", "0, 0, 0, 0, 0", ".nan"), "not a number"},
      {ros_file("plumb_bob", "0.1, 0, 0"), "3 numbers"},
      {ros_file("omni", "0, 0, 0, 0"), "'omni'"},
  }};
  for (const auto& [text, cause] : files) {
    const TextFile file(text);
    const std::string fault = fault_of([&] { read_calibration(file.path); });
    ck_assert_msg(fault.contains(file.path) && fault.contains(cause), "%s", fault.c_str());
  }
  ck_assert(fault_of([] { read_calibration("/no/such/lens.yaml"); }).contains("No such file"));
  ck_assert(fault_of([] { read_calibration("/"); }).contains("directory"));
}
END_TEST

START_TEST(a_calibration_for_frames_of_another_shape_is_refused) {
  Rig rig = arena(1);
  rig.settings.calibration = Calibration{
      .width = 1280, .height = 720, .focal_length = {900, 900}, .principal_point = {640, 360}};
  const std::string fault = fault_of([&] { rig.play(); });
  ck_assert_msg(fault.contains("1280x720") && fault.contains("800x600"), "%s", fault.c_str());
}
END_TEST

START_TEST(corners_that_make_no_arena_are_refused_with_the_cause) {
  const auto fault_in = [](const std::array<Point, 4>& corners) {
    Settings settings;
    settings.fixed_corners = corners;
    return conflict(settings);
  };
  ck_assert(fault_in({{{0, 0}, {90, 0}, {90, 90}, {0, 90}}}).empty());
  ck_assert(fault_in({{{0, 0}, {90, 0}, {0, 90}, {90, 90}}}).contains("cross"));
  ck_assert(fault_in({{{0, 0}, {0, 90}, {90, 90}, {90, 0}}}).contains("anticlockwise"));
  ck_assert(fault_in({{{0, 0}, {90, 0}, {25, 25}, {0, 90}}}).contains("within"));
  ck_assert(fault_in({{{0, 0}, {90, 0}, {90, 0}, {0, 90}}}).contains("close together"));
  ck_assert(fault_in({{{0, 0}, {NAN, 0}, {90, 90}, {0, 90}}}).contains("fixed-corners"));
  Rig rig = arena(1);
  rig.settings.fixed_corners = {{{-400, 100}, {500, 100}, {500, 500}, {-400, 500}}};
  ck_assert(rig.play().reason == Reason::kCropped);
}
END_TEST

int run() {
  return run_suite("fixed-camera",
                   {{the_outline_of_an_arena_with_open_borders_is_a_wall, 3},
                    {the_first_corner_is_the_origin},
                    {a_bare_floor_with_one_wall_is_an_arena},
                    {a_fixed_lock_outlasts_the_dark_and_sees_edits},
                    {a_fixed_camera_that_starts_dark_or_is_shown_another_maze_reads_it, 2},
                    {a_calibration_puts_positions_within_5_mm, 4},
                    {given_points_are_seen_through_the_lens},
                    {the_files_of_opencv_and_ros_are_read},
                    {a_bad_calibration_file_is_named_with_its_fault},
                    {a_calibration_for_frames_of_another_shape_is_refused},
                    {corners_that_make_no_arena_are_refused_with_the_cause}});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
