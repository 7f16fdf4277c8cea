// Films a sheet on a desk.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "simulate/sheet.hpp"
#include "simulate/shot.hpp"

namespace mazesolve::sim {

/// A frame depends only on the sheet and the shot. Keep one camera for a whole clip: it reuses what
/// it has painted.
class Camera {
 public:
  /// A new BGR picture.
  cv::Mat3b film(const Sheet& sheet, const Shot& shot);
  /// BGRx, written in place if `frame` has the shot's size. The fastest way.
  void film(const Sheet& sheet, const Shot& shot, cv::Mat4b& frame);

 private:
  void paint_paper(const Sheet& sheet, float scale);
  void project(const Sheet& sheet, const Shot& shot, cv::Mat4b& frame);

  Drawing drawing_;  ///< what `bare_` shows
  float scale_ = 0;  ///< of `bare_` and `paper_`
  int border_ = 0;   ///< their pixels round the sheet, which hold its shadow on the desk
  cv::Mat4b bare_;   ///< B, G, R and opacity
  std::vector<Stroke> overlay_;  ///< what `paper_` shows on top of `bare_`
  cv::Mat4b paper_;
  cv::Vec3b desk_color_;
  cv::Mat4b desk_;
  cv::Mat4b frame_;
  cv::Mat4b scratch_;
};

}  // namespace mazesolve::sim
