// Whether a reading's answer stands, however its doubtful pixels fall. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>

#include "model/reading.hpp"
#include "read/bridges.hpp"
#include "read/marks.hpp"
#include "read/outline.hpp"
#include "read/walls.hpp"

namespace mazesolve {

/// What a reading was made from. It borrows everything.
struct Evidence {
  const WallEvidence& walls;
  const cv::Mat1b& inside;  ///< its probability
  const Rim& rim;
  int openings = 0;
  const Bridges& bridges;
  std::span<const Mark> marks;
  const cv::Mat1b& figures;  ///< see `Covers`
};

/// Sets `reading.doubt`. Where a doubtful wall makes no difference to the way between the ends, it
/// is added to the floor, so that the route keeps clear of it.
void decide(const Evidence& evidence, const GivenEnds& given, Reading& reading);

}  // namespace mazesolve
