// Tells a robot or a ball from the floor that it stands on and the walls that it touches. All in
// map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "model/floor.hpp"
#include "model/sheet_picture.hpp"

namespace mazesolve {

/// Where a body is expected.
struct Seed {
  cv::Point2f at;
  float radius = 0;  ///< within which all is known to be a part of it, as a marker is
  float play = 0;    ///< by which `at` may miss it
  /// It may be no thicker than a wall, as a ball is, so a wall that stands alone passes for it.
  bool may_be_slight = false;
};

struct Body {
  cv::Rect area;
  cv::Mat1b mask;    ///< of `area`
  cv::Mat1b others;  ///< a mask of all else in `area` that is no floor
  cv::Vec3b ground;  ///< Y, U and V of the floor round it
  cv::Point2f centre;
  float radius = 0;  ///< of a disc with its area
  float reach = 0;   ///< from the centre to its furthest part
};

/// The part of the map that `find_body` looks at. It begins on a sample of chroma.
cv::Rect surroundings_of(const Seed& seed, const Floor& floor);

/// The thing at `seed` in `picture`, if there is one that would fit into a corridor. The walls of
/// `floor` need only be roughly right.
std::optional<Body> find_body(const SheetPicture& picture, const Floor& floor, const Seed& seed);

/// Puts bare floor in its place. `picture` gets pixels of its own.
void paint_out(const Body& body, SheetPicture& picture);

/// Y, U and V.
inline cv::Vec3b colour_of(const SheetPicture& picture, cv::Point pixel) {
  const cv::Vec2b chroma = picture.chroma(pixel.y / kChromaStep, pixel.x / kChromaStep);
  return {picture.luma(pixel), chroma[0], chroma[1]};
}

}  // namespace mazesolve
