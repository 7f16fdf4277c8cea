// The ink on one sheet, before any of it is called wall. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "read/marks.hpp"
#include "read/reading.hpp"

namespace mazesolve {

/// Where a drawing lies in the map and the scale of its strokes, as known before it is read.
struct Sketch {
  Polarity polarity = Polarity::kDarkWalls;
  std::vector<cv::Point> hull;
  float pitch = 0;
  float wall_width = 0;
  Fence fence{};
  float frame_share = 1;  ///< of the frame's area, within `hull`
};

/// How much ink makes a wall.
struct InkLevel {
  float faintest = 0;  ///< a stroke's ink, as a share of the walls near it
  float edge = 0;      ///< the share of its own ink at which a stroke ends
};

class SheetInk {
 public:
  /// Its arguments must outlive it.
  SheetInk(const SheetPicture& picture, const Sketch& sketch);

  /// The ink above which each pixel is wall.
  [[nodiscard]] cv::Mat1b wall_level(InkLevel level) const;

  /// See `find_intruders`. They are looked for when first asked for, which most drawings never are.
  [[nodiscard]] const cv::Mat1b& intruders() const;

  int window = 0;
  int smoothing = 0;  ///< the width over which the picture was averaged, to see past its grain
  cv::Mat1b ink;
  cv::Mat1b beside;    ///< the strongest ink within a wall's width
  cv::Mat1b near;      ///< the ink of the walls within a pitch
  cv::Mat1b filled;    ///< a mask of areas too wide to be strokes, and too like them to be shade
  float wall_ink = 0;  ///< of a typical wall
  float noise = 0;     ///< the ink that blank paper stays under
  ColourMarks colour;

 private:
  /// Sets `ink`, `near`, `wall_ink` and `noise`, and returns the paper.
  cv::Mat1b measure(const cv::Mat1b& luma);

  const SheetPicture& picture_;
  const Sketch& sketch_;
  mutable std::optional<cv::Mat1b> intruders_;
};

}  // namespace mazesolve
