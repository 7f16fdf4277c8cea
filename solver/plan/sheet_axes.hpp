// Sheet coordinates: those of the maze's bounding rectangle, seen from straight above.
#pragma once

#include <array>
#include <opencv2/core/matx.hpp>
#include <opencv2/core/types.hpp>
#include <optional>

#include "mazesolve/settings.hpp"

namespace mazesolve {

class SheetAxes {
 public:
  /// `bounds` is in map pixels. The sheet's x axis keeps to `heading`, a direction on the map,
  /// as nearly as the rectangle allows.
  explicit SheetAxes(cv::Rect2f bounds, cv::Point2f heading = {1, 0});

  /// The rectangle's real size; without one its longer side is 1.
  void set_size(std::optional<Millimetres> size);

  /// The maze's corners are really at `measured`, and not quite at those of the bounds.
  void correct(const std::array<cv::Point2f, 4>& measured);

  [[nodiscard]] Point to_sheet(cv::Point2f map_point) const;
  /// The same as a matrix, which leaves out the correction.
  [[nodiscard]] cv::Matx23d to_sheet() const;
  [[nodiscard]] cv::Point2f to_map(Point sheet_point) const;
  /// Of a `way` from a point of the map, in degrees from the sheet's x axis toward its y axis.
  [[nodiscard]] double bearing(cv::Point2f from, cv::Point2f way) const;
  /// On the map, clockwise from the origin.
  [[nodiscard]] std::array<cv::Point2f, 4> corners() const;
  /// A length on the sheet in map pixels, along whichever axis has more of them.
  [[nodiscard]] float to_pixels(double length) const;

  bool operator==(const SheetAxes&) const = default;

 private:
  [[nodiscard]] cv::Point2d uncorrected(cv::Point2d point) const;

  cv::Point2d origin_, across_, down_;  ///< on the map: a corner, and the two sides from it
  cv::Rect2f bounds_;
  std::optional<cv::Matx33d> correction_;  ///< from the measured corners to those of the bounds
  cv::Size2d size_;                        ///< on the sheet
};

}  // namespace mazesolve
