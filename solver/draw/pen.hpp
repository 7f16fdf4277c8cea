// Follows lines on the map, and lists them as segments in the frame.
#pragma once

#include <span>
#include <vector>

#include "draw/canvas.hpp"
#include "image/geometry.hpp"
#include "image/pose.hpp"

namespace mazesolve {

class Pen {
 public:
  /// `pose` is borrowed until `segments`. `middle` is a point of the map before the camera.
  void begin(const Pose& pose, cv::Point2f middle);

  void move_to(cv::Point2f point) { stop_at(point, 0); }
  /// Follows a `move_to` or another line.
  void line_to(cv::Point2f point, float strength = 1) {
    const float pieces = length(point - points_.back()) * pieces_per_pixel_;
    if (!(pieces < 1)) divide(point, pieces, strength);
    stop_at(point, strength);
  }

  /// Ends the drawing. Points behind the camera are not numbers.
  std::span<const Segment> segments();

 private:
  void stop_at(cv::Point2f point, float strength) {
    points_.push_back(point);
    strengths_.push_back(strength);
  }
  void divide(cv::Point2f to, float pieces, float strength);

  const Pose* pose_ = nullptr;
  cv::Point2f middle_;
  float pieces_per_pixel_ = 0;
  std::vector<cv::Point2f> points_;
  std::vector<float> strengths_;  ///< of the line to each point; 0 for none
  std::vector<Segment> segments_;
};

}  // namespace mazesolve
