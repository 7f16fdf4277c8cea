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

  [[nodiscard]] Point to_sheet(cv::Point2f map_point) const;
  /// The same as a matrix.
  [[nodiscard]] cv::Matx23d to_sheet() const;
  [[nodiscard]] cv::Point2f to_map(Point sheet_point) const;
  /// On the map, clockwise from the origin.
  [[nodiscard]] std::array<cv::Point2f, 4> corners() const;
  /// A length on the sheet in map pixels, along whichever axis has more of them.
  [[nodiscard]] float to_pixels(double length) const;

  bool operator==(const SheetAxes&) const = default;

 private:
  cv::Point2d origin_, across_, down_;  ///< on the map: a corner, and the two sides from it
  cv::Size2d size_;                     ///< on the sheet
};

}  // namespace mazesolve
