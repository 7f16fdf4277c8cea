// A reading made from the simulator's truth, so that tracking is tested without the finder.
#pragma once

#include <algorithm>
#include <vector>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/sample.hpp"
#include "model/reading.hpp"
#include "simulate/shot.hpp"

namespace mazesolve::test {

/// `turn` is in degrees: a finder cannot know which way up a maze is.  `least_pitch` is in map
/// pixels.
inline Reading true_reading(const sim::Sheet& sheet, const sim::Shot& shot, const Image& frame,
                            double turn = 0, float least_pitch = 16) {
  constexpr float kLeastSide = 360;  // a maze of few cells gets a finer map, as from the finder
  const float pitch = std::max(least_pitch, kLeastSide * sheet.pitch() / sheet.bounds().width);
  const float border = 1.5F * pitch;
  cv::Matx23f to_map = cv::getRotationMatrix2D_({}, turn, pitch / sheet.pitch());
  std::vector<cv::Point2f> outline;
  cv::transform(sheet.maze().outline, outline, to_map);
  const cv::Rect2f box = cv::boundingRect(outline);
  to_map(0, 2) = border - box.x;
  to_map(1, 2) = border - box.y;

  const cv::Rect2f bounds = sheet.bounds();
  const sim::Projection projection(sheet, shot);
  std::vector<cv::Point2f> on_map;
  std::vector<cv::Point2f> in_frame;
  for (const cv::Point2f corner : corners_of(bounds)) {
    on_map.emplace_back(to_map * cv::Vec3f(corner.x, corner.y, 1));
    in_frame.push_back(projection.to_frame(corner));
  }
  Reading reading;
  reading.pose.homography = cv::getPerspectiveTransform(on_map, in_frame);
  reading.bounds = {{border, border}, box.size()};
  reading.floor.pitch = pitch;
  reading.floor.wall_width = sheet.wall_width() * pitch / sheet.pitch();
  if (sheet.drawing().paper[1] < 128) reading.polarity = Polarity::kLightWalls;
  const cv::Size size = box.size() + cv::Size2f(2 * border, 2 * border);
  sample_luma(frame, reading.pose, {{}, size}, reading.picture.luma);
  cv::warpAffine(sheet.inside_mask(), reading.floor.inside, to_map, size, cv::INTER_NEAREST);
  return reading;
}

/// The middles of the maze's cells, as they lay on the map at lock.
class Pins {
 public:
  Pins(const sim::Sheet& sheet, const sim::Shot& shot, const Pose& pose)
      : on_sheet_(sheet.maze().cells) {
    const sim::Projection projection(sheet, shot);
    for (const cv::Point2f point : on_sheet_)
      on_map_.push_back(pose.to_map(projection.to_frame(point)));
  }

  /// How far `pose` puts each from where it truly is, in frame pixels; zero for those out of view.
  [[nodiscard]] std::vector<cv::Point2f> errors(const sim::Sheet& sheet, const sim::Shot& shot,
                                                const Pose& pose) const {
    const sim::Projection projection(sheet, shot);
    std::vector<cv::Point2f> errors(on_map_.size());
    for (std::size_t i = 0; i < errors.size(); ++i) {
      const cv::Point2f truth = projection.to_frame(on_sheet_[i]);
      if (cv::Rect2f({}, shot.size).contains(truth)) errors[i] = pose.to_frame(on_map_[i]) - truth;
    }
    return errors;
  }

 private:
  std::vector<cv::Point2f> on_sheet_, on_map_;
};

}  // namespace mazesolve::test
