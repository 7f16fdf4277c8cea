// Rounds the bends of a line, where it is shown so large that they would look like facets.
#pragma once

#include <memory>
#include <opencv2/core/types.hpp>
#include <span>
#include <vector>

#include "model/tunnel.hpp"

namespace mazesolve {

class Bends {
 public:
  using Line = std::vector<cv::Point2f>;

  /// `line` with a curve in place of each bend, for up to `reach` to either side of it. Right
  /// angles stay, as do the mouths of `tunnels`. All are in map pixels, of `scale` frame pixels
  /// each. It stands until the next call, and is kept while the line and the scale stay much the
  /// same.
  const Line& rounded(const std::shared_ptr<const Line>& line, float reach, float scale,
                      std::span<const Tunnel> tunnels = {});

 private:
  std::shared_ptr<const Line> line_;
  float scale_ = 0;
  Line rounded_;
};

}  // namespace mazesolve
