// The walls that the user has drawn or rubbed out on the screen. All in map pixels.
#pragma once

#include <functional>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "model/floor.hpp"

namespace mazesolve {

/// Lines are kept as pairs of points. Of a `Floor`, only the size and the widths are used.
class Scribbles {
 public:
  /// Each returns the area of the map that it affects.
  cv::Rect draw(const Floor& floor, cv::Point2f from, cv::Point2f to);
  /// Rubs out drawn walls; or, where it meets none, the sheet's own.
  cv::Rect erase(const Floor& floor, cv::Point2f from, cv::Point2f to);

  /// Applies it all to `area` of `floor.walls`.
  void apply(Floor& floor, cv::Rect area) const;
  /// Moves it all to another map.
  void carry(const std::function<cv::Point2f(cv::Point2f)>& to_new_map);

  [[nodiscard]] bool empty() const { return !drawn_ && erased_.empty(); }
  /// Null if there are none. A new pointer means new content.
  [[nodiscard]] const std::shared_ptr<const std::vector<cv::Point2f>>& drawn() const {
    return drawn_;
  }
  bool operator==(const Scribbles&) const = default;

 private:
  [[nodiscard]] std::vector<cv::Point2f> copy_of_drawn() const;
  void set_drawn(std::vector<cv::Point2f> lines);

  std::shared_ptr<const std::vector<cv::Point2f>> drawn_;
  std::vector<cv::Point2f> erased_;
};

}  // namespace mazesolve
