// The strokes in a whole frame, under each guess at what a maze's walls look like.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "mazesolve/image.hpp"
#include "read/ink.hpp"

namespace mazesolve {

/// Reduced pixels: the widest stroke that one hypothesis sees.
inline constexpr int kWidestStroke = 15;

struct Hypothesis {
  Polarity polarity = Polarity::kDarkWalls;
  int shrink = 1;     ///< the frame is reduced by this power of two: thick walls need more
  bool bold = false;  ///< only the strongest ink counts, as on a floor with a grain
};

/// Those that suit a frame of this size, likeliest and cheapest first.
std::vector<Hypothesis> hypotheses(cv::Size frame);

/// A frame as one hypothesis sees it, reduced.
struct Strokes {
  Hypothesis hypothesis;
  cv::Mat1b luma;
  cv::Mat1b mask;

  /// The convex hull, in frame pixels, of `corners` in the reduced frame.
  [[nodiscard]] std::vector<cv::Point2f> hull_in_frame(const std::vector<cv::Point>& corners) const;
};

Strokes find_strokes(const Image& frame, Hypothesis hypothesis);

}  // namespace mazesolve
