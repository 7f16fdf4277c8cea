// Where the sheet lies in the output, and pictures carried over from the map or the input.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <opencv2/core/mat.hpp>

#include "draw/canvas.hpp"
#include "draw/scene.hpp"
#include "mazesolve/settings.hpp"

namespace mazesolve {

/// Colours that were blended onto transparent black are multiplied by their alpha. This undoes
/// that, as video mixers expect.
void straighten_alpha(const Image& frame);

class Viewport {
 public:
  /// Replaces the camera's picture on `canvas` if `view` asks for that.
  void show(Canvas& canvas, const Scene& scene, View view);
  /// The same when there is no maze.
  void show_nothing(const Image& frame, View view);

  /// From the map to the output.
  [[nodiscard]] const Pose& pose() const { return rectified_ ? fitted_ : camera_; }
  [[nodiscard]] cv::Point2f to_input(cv::Point2f output_point) const;

  /// Blends `color` through `mask`, a picture of the map, which is 0 outside `area`.
  void tint(Canvas& canvas, const cv::Mat1b& mask, cv::Rect area, Argb color);

 private:
  /// The walls as the output shows them, which changes only with the floor or the frame's format.
  struct WallPicture {
    struct Key {
      cv::Matx33d fit;
      cv::Rect sheet;
      std::uint8_t black = 0;
      bool operator==(const Key&) const = default;
    };
    std::weak_ptr<const Floor> floor;
    Key key;
    cv::Mat1b levels;
  };

  void fit(const Image& frame, const Scene& scene);
  void rectify(const Image& frame);
  void show_walls(const Image& frame, const std::shared_ptr<const Floor>& floor);

  bool rectified_ = false;
  Pose camera_, fitted_;
  cv::Rect sheet_;  ///< the output's pixels that show the sheet, when rectified
  std::array<cv::Mat1b, 4> channels_;
  WallPicture walls_;
  cv::Mat1b mask_, strip_;
};

}  // namespace mazesolve
