// A quick look over a whole frame for drawings that might be mazes.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "find/reading.hpp"
#include "mazesolve/image.hpp"

namespace mazesolve {

/// One guess at what a maze's walls look like.
struct Hypothesis {
  Polarity polarity = Polarity::kDarkWalls;
  int shrink = 1;     ///< the frame is reduced by this power of two: thick walls need more
  bool bold = false;  ///< only the strongest ink counts, as on a floor with a grain
};

/// Those that suit a frame of this size, likeliest and cheapest first.
std::vector<Hypothesis> hypotheses(cv::Size frame);

// Steps of `Candidate::promise`.
inline constexpr float kLikely = 0.6F;
inline constexpr float kObvious = 0.78F;

/// A drawing that is worth a closer look. Lengths are in frame pixels.
struct Candidate {
  Polarity polarity = Polarity::kDarkWalls;
  std::vector<cv::Point2f> hull;
  float pitch = 0;
  float wall_width = 0;
  float promise = 0;  ///< from 0 to 1: how maze-like it is at a glance
  float length = 0;   ///< of its strokes, in pitches
  Fence fence{};
  bool shaped = false;  ///< its outline leaves its hull, which then says nothing of the perspective

  /// Of two drawings the larger is looked at first, unless it promises much less.
  [[nodiscard]] double prominence() const;
};

/// Whether two candidates would be read alike: each has `overlap` of the area that they span.
bool alike(const Candidate& a, const Candidate& b, double overlap);

/// A frame as one hypothesis sees it, reduced.
struct Strokes {
  Hypothesis hypothesis;
  cv::Mat1b luma;
  cv::Mat1b mask;
};

Strokes find_strokes(const Image& frame, Hypothesis hypothesis);

/// `given` is in frame pixels.
std::vector<Candidate> survey(const Strokes& strokes, const GivenEnds& given);

}  // namespace mazesolve
