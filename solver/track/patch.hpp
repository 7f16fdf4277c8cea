// Square patches of the sheet, as a frame or the map shows them.
#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "image/block.hpp"
#include "image/luma.hpp"
#include "image/pose.hpp"

namespace mazesolve {

/// `side` x `side` samples, `step` map pixels apart, around a point of the map.
class PatchView {
 public:
  PatchView(const LumaSource& source, const Pose& pose, cv::Point2f centre, float step, int side);

  /// Whether the frame holds the middle `kPatchSamples` samples, or as many as so small a frame
  /// can.
  [[nodiscard]] bool in_frame() const;
  void prefetch() const;
  /// Writes the samples, row after row.
  void read(std::uint8_t* luma) const;
  /// The frame point that is `offset` samples from the centre.
  [[nodiscard]] cv::Point2f frame_point(cv::Point2f offset) const;

 private:
  const LumaSource* source_;
  Block block_;
  Footing footing_;
};

/// Whether such a patch covers any of `area` of the map.
bool touches(cv::Point2f centre, float step, int side, cv::Rect area);

/// The centres of about `count` equal and nearly square cells that tile `area`, each at least
/// `least_side` across.
struct Tiling {
  Tiling(cv::Rect2f area, int count, float least_side);
  std::vector<cv::Point2f> centres;
  cv::Size2f cell;
};

/// Whether a mask of the map, which may be empty for "everywhere", holds `point`.
bool holds(const cv::Mat1b& mask, cv::Point2f point);

}  // namespace mazesolve
