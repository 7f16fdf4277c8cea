// A record of a search, for showing it step by step.
#pragma once

#include <opencv2/core/mat.hpp>

namespace mazesolve {

/// Each picture has the map's size.
struct Trace {
  cv::Mat1i reached;    ///< the step at which each pixel was reached, from 0; -1 if never
  cv::Mat1f cost;       ///< from the search's root, where reached; a plain pixel costs 1
  cv::Mat1b from_goal;  ///< with two waves, non-zero where the goal's came first; else empty
  cv::Mat1i abandoned;  ///< depth first: the step that backed out of each pixel, or -1; else empty
  int steps = 0;
};

}  // namespace mazesolve
