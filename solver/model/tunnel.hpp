// Where a corridor passes under others. All in map pixels.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>
#include <vector>

#include "mask/link.hpp"

namespace mazesolve {

/// The floor's lower level. It is straight, and joins the upper one only at its two ends.
struct Tunnel {
  Link mouths;  ///< in the corridor's middle, just before each portal; a route steps between them
  std::array<cv::Point2f, 2> portals;  ///< where the floor ends, at the sides of the bridges

  /// Whether none of `walls`, a mask, stands between a mouth and its portal.
  [[nodiscard]] bool is_clear_of(const cv::Mat1b& walls) const;
};

/// The length of the longest, from mouth to mouth; 0 if there are none.
float longest_of(std::span<const Tunnel> tunnels);

/// The mouths of the `tunnels` that are clear of `walls`.
std::vector<Link> links_of(std::span<const Tunnel> tunnels, const cv::Mat1b& walls);

/// The portals, in its order, of the tunnel that a route's leg `from` one point `to` the next leads
/// through, if it does.
std::optional<std::array<cv::Point2f, 2>> portals_between(std::span<const Tunnel> tunnels,
                                                          cv::Point2f from, cv::Point2f to);

}  // namespace mazesolve
