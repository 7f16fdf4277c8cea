// Ways through a mask, in steps without diagonals.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>

#include "mask/link.hpp"

namespace mazesolve {

/// The non-zero pixel of `mask` that is nearest to `point`, up to `reach` from it along each axis.
std::optional<cv::Point> nearest_set(const cv::Mat1b& mask, cv::Point point, int reach);

/// Follows the shortest way between two `ends` on the mask `wide` for as long as the mask `narrow`
/// has much the same way, and returns the pixel at which it no longer has. An end may be up to
/// `play` pixels off either mask.
cv::Point find_blockage(const cv::Mat1b& wide, const cv::Mat1b& narrow,
                        const std::array<cv::Point, 2>& ends, int play,
                        std::span<const Link> wide_links = {},
                        std::span<const Link> narrow_links = {});

}  // namespace mazesolve
