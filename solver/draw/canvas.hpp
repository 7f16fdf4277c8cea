// Anti-aliased lines and masks, blended straight into a frame's planes. All in frame pixels;
// whatever lies outside the frame, or is not finite, is left out.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "draw/band.hpp"
#include "draw/color.hpp"
#include "mazesolve/image.hpp"

namespace mazesolve {

struct Segment {
  cv::Point2f from, to;
  float strength = 1;  ///< scales the colour's opacity
};

class Canvas {
 public:
  /// `frame` is borrowed until the next call.
  void attach(const Image& frame) { band_.attach(frame); }
  [[nodiscard]] const Image& frame() const { return band_.frame; }
  [[nodiscard]] cv::Rect area() const { return {0, 0, frame().width, frame().height}; }

  /// Draws `segments` with round ends as one shape, so that nothing is blended twice where they
  /// meet. `width` is in pixel heights, whatever the pixels' aspect.
  void stroke(std::span<const Segment> segments, float width, Argb color);
  void disc(cv::Point2f centre, float radius, Argb color);
  /// Blends `color` through `mask`, whose top left pixel lies at `corner`.
  void fill(const cv::Mat1b& mask, cv::Point corner, Argb color);
  void fill(cv::Rect rectangle, Argb color);

 private:
  void sweep(const Nib& nib, const Samples& color);
  template <class MaskRow>
  void fill_rows(cv::Rect rectangle, Argb color, MaskRow mask_row);

  Band band_;
  std::vector<Capsule> capsules_;
  std::vector<const Capsule*> by_band_;  ///< in the order of their first bands
  std::vector<int> ends_;                ///< of each band's part of `by_band_`
  std::vector<std::uint8_t> solid_row_;
};

}  // namespace mazesolve
