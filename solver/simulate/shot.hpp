// How a sheet is filmed in one frame, and where that puts each of its points.
#pragma once

#include <opencv2/core/matx.hpp>
#include <opencv2/core/types.hpp>
#include <optional>

#include "simulate/sheet.hpp"

namespace mazesolve::sim {

/// A straight edge, with less light beyond it.
struct Shadow {
  double depth = 0;        ///< the share of the light that it takes
  cv::Point2d edge{};      ///< a point of the edge, in frame widths and heights from the centre
  double direction = 0;    ///< toward the dark side: degrees clockwise from the frame's x axis
  double softness = 0.04;  ///< the edge's width, in the frame's shorter sides
};

struct Glare {
  double strength = 0;   ///< 1 burns its centre out to white
  cv::Point2d centre{};  ///< in frame widths and heights from the centre
  double radius = 0.12;  ///< in the frame's shorter sides
};

/// A hand on an arm that reaches in from beyond the frame.
struct Hand {
  cv::Point2f palm{};     ///< sheet pixels
  double direction = 70;  ///< from the palm to the elbow: degrees clockwise from the sheet's x axis
  double size = 0.26;     ///< the palm's width, as a share of the maze's
  cv::Vec3b skin{120, 150, 205};
};

struct Shot {
  cv::Size size{640, 480};  ///< of the frame

  double fill = 0.72;  ///< the maze's share of the frame's width or height, whichever it fills more
  cv::Point2d shift{};  ///< of the maze's centre from the frame's, in frame widths and heights
  double roll = 0;      ///< degrees clockwise
  double tilt = 0;      ///< degrees; the frame's top is the far side
  double pan = 0;       ///< degrees; the frame's right is the far side
  double focal = 1.1;   ///< the focal length, in the frame's longer sides
  double barrel = 0;    ///< lens distortion: how much further out the corners would be without it
  double curl = 0;      ///< how far the paper's left and right edges rise, in maze widths
  double wave = 0;      ///< the height of a ripple across the paper, in maze widths
  cv::Point2d slide{};  ///< of the sheet over the desk, in maze widths
  bool sheet_present = true;

  cv::Vec3b desk{78, 116, 158};  ///< B, G, R of its wood
  double exposure = 1;
  double vignette = 0.15;  ///< the share of the light that the corners lose
  Shadow shadow{};
  Glare glare{};
  double flicker = 0;  ///< the depth of the bands that mains light leaves on a rolling shutter
  double flicker_phase = 0;  ///< radians
  std::optional<Hand> hand{};

  double defocus = 0;    ///< the blur's standard deviation, in frame pixels
  cv::Point2d motion{};  ///< the smear's length and direction, in frame pixels
  double noise = 1.5;    ///< its standard deviation, in grey levels
  unsigned noise_seed = 0;
};

/// The exact mapping between sheet pixels and frame pixels.
class Projection {
 public:
  Projection(const Sheet& sheet, const Shot& shot);

  [[nodiscard]] cv::Point2f to_frame(cv::Point2f sheet_point) const;
  [[nodiscard]] cv::Point2f to_sheet(cv::Point2f frame_point) const;
  /// The point of the desk behind a frame pixel, in sheet pixels.
  [[nodiscard]] cv::Point2f to_desk(cv::Point2f frame_point) const;
  /// Frame pixels per sheet pixel, as the root of the ratio of areas.
  [[nodiscard]] float scale_at(cv::Point2f sheet_point) const;

 private:
  [[nodiscard]] double height_at(cv::Point2d point) const;
  [[nodiscard]] cv::Vec3d ray(cv::Point2f frame_point) const;

  // The world's origin is the maze's centre, its unit a sheet pixel, and z points into the desk.
  cv::Point2d origin_;  ///< in sheet pixels
  cv::Point2d slide_;
  cv::Size2d half_sheet_;
  double curl_, wave_;
  cv::Matx33d rotation_;  ///< world to camera
  cv::Vec3d eye_;
  cv::Point2d principal_;  ///< frame pixels
  double focal_;           ///< frame pixels
  double barrel_;          ///< per square frame pixel
};

}  // namespace mazesolve::sim
