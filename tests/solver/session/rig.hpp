// A solver in front of a simulated camera.
#pragma once

#include <cmath>
#include <opencv2/core.hpp>
#include <vector>

#include "image/wrap.hpp"
#include "mazesolve/mazesolve.hpp"
#include "simulate/camera.hpp"
#include "simulate/clip.hpp"
#include "simulate/frame.hpp"

namespace mazesolve::test {

/// The frames within which a change must show.
inline constexpr int kNotice = 10;

inline Point as_point(cv::Point2f point) {
  return {point.x, point.y};
}

inline cv::Point2f as_cv(Point point) {
  return cv::Point2d(point.x, point.y);
}

inline double distance(Point a, Point b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

struct Rig {
  sim::Sheet sheet;
  sim::Shot shot{.roll = 3, .tilt = 10};
  Settings settings{};
  Timing timing{};
  bool gray = false;
  Solver solver{};
  sim::Camera camera{};
  Result result{};

  const Result& show(const sim::Sheet& shown, const sim::Shot& how) {
    cv::Mat4b picture;
    camera.film(shown, how, picture);
    sim::Frame frame(picture, sim::Format::kNv12);
    Image image = frame.image();
    if (gray) image.model = ColorModel::kGray;
    return result = solver.process(image, settings, timing);
  }

  /// Films the sheet as it is now, each time with fresh noise.
  const Result& play(int frames = 1) {
    for (int i = 0; i < frames; ++i) {
      ++shot.noise_seed;
      show(sheet, shot);
    }
    return result;
  }

  [[nodiscard]] bool is_right() const { return is_right_for(sheet); }
  [[nodiscard]] bool is_right_for(const sim::Sheet& truth) const {
    return sim::check_path(truth, shot, result.path) == sim::Verdict::kRight;
  }

  /// From sheet pixels.
  [[nodiscard]] Point in_frame(cv::Point2f point) const {
    return as_point(sim::Projection(sheet, shot).to_frame(point));
  }
  /// In pitches, from a point of the frame to one of the sheet.
  [[nodiscard]] double pitches_between(Point frame_point, cv::Point2f sheet_point) const {
    return cv::norm(sim::Projection(sheet, shot).to_sheet(as_cv(frame_point)) - sheet_point) /
           sheet.pitch();
  }
  [[nodiscard]] const sim::Wall& wall(int index) const { return sheet.maze().walls[index]; }
  [[nodiscard]] int middle_door() const {
    const std::vector<int> doors = sheet.doors_on_route();
    return doors[doors.size() / 2];
  }
};

}  // namespace mazesolve::test
