// Where a region of floor meets the maze's outline.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

namespace mazesolve {

/// The middles of the places at which the largest four-connected piece of `region` touches the edge
/// of `inside`, the upper one first; nothing unless there are two. `region` lies within `inside`.
std::optional<std::array<cv::Point, 2>> two_openings(const cv::Mat1b& region,
                                                     const cv::Mat1b& inside, float pitch);

/// The pixels at which the corridors in `region` touch the edge of `inside`. Nothing if that is so
/// much of the edge that there is no outer wall to speak of.
std::optional<std::vector<cv::Point>> ways_in(const cv::Mat1b& region, const cv::Mat1b& inside,
                                              float pitch);

/// 255 within the convex hull of the long pieces of `walls`, which leaves out captions.
cv::Mat1b hull_of(const cv::Mat1b& walls);

}  // namespace mazesolve
