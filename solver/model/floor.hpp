// Where a route may go. Everything here is in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "mask/morphology.hpp"
#include "mask/pieces.hpp"
#include "model/tunnel.hpp"

namespace mazesolve {

/// Masks are 0 or 255. `open` is four-connected: a diagonal step does not pass between two walls.
struct Floor {
  cv::Mat1b walls;
  cv::Mat1b inside;     ///< within the maze's outline
  Distances clearance;  ///< to the nearest wall pixel: 0 on one, about 1 beside one; see `reach`
  cv::Mat1b open;       ///< inside, with more clearance than `margin`
  float pitch = 0;      ///< between the middles of neighbouring walls
  float wall_width = 0;
  float margin = 0;               ///< kept from every wall, which closes the flaws in them
  std::vector<Tunnel> tunnels{};  ///< they never change, but a wall may close one

  [[nodiscard]] float corridor_width() const { return pitch - wall_width; }
  /// The `margin` that closes gaps of up to so many corridors.
  [[nodiscard]] float margin_closing(float gap) const { return 0.5F + gap * corridor_width() / 2; }
  /// The greatest `clearance` that is recorded, so that a change has only a local effect.
  [[nodiscard]] float reach() const;
  /// A floor whose walls can be changed and measured again. It shares `inside`.
  [[nodiscard]] Floor clone() const;

  /// Works out `clearance` and `open` from the rest.
  void measure();
  /// Works out a new `open` for another margin, which must be within the `reach` that was measured.
  void set_margin(float pixels);
  /// `measure` after `walls` changed within `area`. Returns the area that was rewritten.
  cv::Rect measure(cv::Rect area);

  /// The steps through the tunnels that no wall closes.
  [[nodiscard]] std::vector<Link> links() const { return links_of(tunnels, walls); }
  /// Of `open`, on both levels.
  [[nodiscard]] Pieces pieces() const { return {open, links()}; }
  /// Whether open floor joins two pixels.
  [[nodiscard]] bool joins(cv::Point start, cv::Point goal) const;

  /// Where an end that the user puts at `point` goes; nothing if that is not on this maze.
  [[nodiscard]] std::optional<cv::Point> place(cv::Point2f point) const;
  /// The open pixel that stands for `point`: the nearest one in a corridor, as opposed to a pocket
  /// in a letter or a drawing. Nothing if there is none within `distance`.
  [[nodiscard]] std::optional<cv::Point> snap(cv::Point2f point, float distance) const;
};

}  // namespace mazesolve
