#include "model/tunnel.hpp"

#include <algorithm>

#include "image/geometry.hpp"

namespace mazesolve {

bool Tunnel::is_clear_of(const cv::Mat1b& walls) const {
  constexpr float kRagged = 1.5F;  // pixels by which the bridge's own wall may stand out
  for (const int end : {0, 1}) {
    const cv::Point2f mouth = mouths.at(end);
    const cv::Point2f way = portals.at(end) - mouth;
    for (int step = 0; step < cvCeil(length(way) - kRagged); ++step) {
      if (walls(cv::Point(mouth + way * (step / length(way)))) != 0) return false;
    }
  }
  return true;
}

float longest_of(std::span<const Tunnel> tunnels) {
  float longest = 0;
  for (const Tunnel& tunnel : tunnels)
    longest = std::max(longest, distance(tunnel.mouths[0], tunnel.mouths[1]));
  return longest;
}

std::vector<Link> links_of(std::span<const Tunnel> tunnels, const cv::Mat1b& walls) {
  std::vector<Link> links;
  for (const Tunnel& tunnel : tunnels) {
    if (tunnel.is_clear_of(walls)) links.push_back(tunnel.mouths);
  }
  return links;
}

std::optional<std::array<cv::Point2f, 2>> portals_between(std::span<const Tunnel> tunnels,
                                                          cv::Point2f from, cv::Point2f to) {
  const Link leg{from, to};
  if (cv::Point2f(leg[0]) != from || cv::Point2f(leg[1]) != to)
    return std::nullopt;  // as most are not
  for (const auto& [mouths, portals] : tunnels) {
    if (mouths == leg) return portals;
    if (mouths == Link{leg[1], leg[0]}) return {{portals[1], portals[0]}};
  }
  return std::nullopt;
}

}  // namespace mazesolve
