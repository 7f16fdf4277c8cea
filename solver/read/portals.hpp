// Measures where a corridor ends at the side of another, and where it comes out again. All in map
// pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "model/tunnel.hpp"

namespace mazesolve {

/// Measures along straight lines, to a fraction of a pixel. A `way` is a unit vector.
class Probe {
 public:
  /// `odds` are those of a wall. All beyond them is wall.
  explicit Probe(cv::Mat1b odds) : odds_(std::move(odds)) {}

  [[nodiscard]] const cv::Mat1b& odds() const { return odds_; }
  [[nodiscard]] bool is_wall(cv::Point2f point) const { return excess(point) > 0; }
  /// The way into the wall beside a `pixel` that is not on the map's edge, if there is one.
  [[nodiscard]] std::optional<cv::Point2f> facing(cv::Point pixel) const;

  /// How far the floor, or the wall, goes on `from` a point; `limit` at most. A point that is just
  /// on the boundary counts as beyond it.
  [[nodiscard]] float floor_run(cv::Point2f from, cv::Point2f way, float limit) const;
  [[nodiscard]] float wall_run(cv::Point2f from, cv::Point2f way, float limit) const;

 private:
  [[nodiscard]] float excess(cv::Point2f point) const;
  [[nodiscard]] float run(float sign, cv::Point2f from, cv::Point2f way, float limit) const;

  cv::Mat1b odds_;
};

/// The end of a corridor, against a wall that goes on to either side and has a corridor behind it.
/// Any dead end of an ordinary maze may look so.
struct Portal {
  cv::Point2f at;       ///< the middle of the wall's near face
  cv::Point2f way;      ///< straight into the wall
  float span = 0;       ///< along the wall, between the corridor's own
  float thickness = 0;  ///< of the wall
  float deck = 0;       ///< the width of the corridor behind it
  int rails = 0;        ///< to how many sides the wall goes on: 1 or 2

  [[nodiscard]] cv::Point2f on_deck() const { return at + way * (thickness + deck / 2); }
};

/// Corridors are taken to be about `width` wide.
std::vector<Portal> find_portals(const Probe& probe, const cv::Mat1b& inside, float width);

struct Crossing {
  Tunnel tunnel;
  cv::Point deck;       ///< a pixel of the bridge
  float width = 0;      ///< of the bridge
  float thickness = 0;  ///< of the thicker portal
  bool paired = false;  ///< otherwise only the first portal was found, and the other is a guess
};

/// Pairs the portals that face each other across one or more corridors.
std::vector<Crossing> find_crossings(const Probe& probe, const std::vector<Portal>& portals);

}  // namespace mazesolve
