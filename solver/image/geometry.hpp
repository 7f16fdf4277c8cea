// Measures and shapes in the plane, in whatever coordinates the caller uses.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <opencv2/core/matx.hpp>
#include <opencv2/core/types.hpp>
#include <span>
#include <vector>

namespace mazesolve {

inline float length(cv::Point2f way) {
  return std::sqrt(way.dot(way));
}

inline float distance(cv::Point2f a, cv::Point2f b) {
  return static_cast<float>(cv::norm(a - b));
}

inline float length(std::span<const cv::Point2f> line) {
  float sum = 0;
  for (std::size_t i = 1; i < line.size(); ++i) sum += distance(line[i - 1], line[i]);
  return sum;
}

/// The start of `line`, up to `reach` along it.
inline std::vector<cv::Point2f> first_part(std::span<const cv::Point2f> line, float reach) {
  std::vector<cv::Point2f> part;
  for (const cv::Point2f point : line) {
    const float step = part.empty() ? 0 : distance(part.back(), point);
    if (step > reach) {
      part.push_back(part.back() + (point - part.back()) * (reach / step));
      break;
    }
    reach -= step;
    part.push_back(point);
  }
  return part;
}

inline cv::Point2f centre_of(const cv::Rect2f& box) {
  return (box.tl() + box.br()) / 2;
}

/// Clockwise from the top left, where y runs down.
inline std::array<cv::Point2f, 4> corners_of(const cv::Rect2f& box) {
  return {box.tl(), {box.br().x, box.y}, box.br(), {box.x, box.br().y}};
}

/// `area` with `by` more pixels on every side, within a picture of size `limit`.
inline cv::Rect grown(cv::Rect area, int by, cv::Size limit) {
  return (area - cv::Point(by, by) + cv::Size(2 * by, 2 * by)) & cv::Rect({}, limit);
}

/// The pixels within `by` of `centre` along each axis, in a picture of size `limit`.
inline cv::Rect around(cv::Point centre, int by, cv::Size limit) {
  return grown({centre, cv::Size(1, 1)}, by, limit);
}

/// Whether `area` touches no edge of a picture of size `limit`.
inline bool clear_of_edge(cv::Rect area, cv::Size limit) {
  return area.x > 0 && area.y > 0 && area.br().x < limit.width && area.br().y < limit.height;
}

/// The homography that stretches each axis, and then shifts.
inline cv::Matx33d scaling(double x, double y, cv::Point2d shift = {}) {
  return {x, 0, shift.x, 0, y, shift.y, 0, 0, 1};
}

}  // namespace mazesolve
