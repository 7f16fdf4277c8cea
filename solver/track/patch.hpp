// Square patches of the sheet, as a frame or the map shows them.
#pragma once

#include <cstdint>
#include <opencv2/core/types.hpp>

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
  [[nodiscard]] cv::Point2f real_point(cv::Point2f offset) const;

  const LumaSource* source_;
  Block block_;
  SourceRegion footing_;
};

/// Whether such a patch covers any of `area` of the map.
bool touches(cv::Point2f centre, float step, int side, cv::Rect area);

}  // namespace mazesolve
