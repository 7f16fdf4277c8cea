// A maze as it was read from one picture. Positions and lengths are in map pixels.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <optional>

#include "image/geometry.hpp"
#include "image/pose.hpp"
#include "mazesolve/result.hpp"
#include "read/floor.hpp"
#include "read/ink.hpp"

namespace mazesolve {

/// Map pixels between the samples of `SheetPicture::chroma`.
inline constexpr int kChromaStep = 2;

/// The sheet from straight above, as `sample_luma` and `sample_chroma` give it.
struct SheetPicture {
  cv::Mat1b luma;
  cv::Mat2b chroma;
  cv::Mat1b seen;  ///< 255 where the frame had the pixel
};

struct End {
  enum class Kind { kOpening, kMark, kChamber };
  Kind kind = Kind::kOpening;
  cv::Point at;  ///< an open pixel of the floor
  // For a mark:
  cv::Point2f centre{};
  float radius = 0;
  cv::Vec2f tint{};  ///< its U and V less the paper's; about zero for a black mark

  [[nodiscard]] bool is_marked() const { return radius > 0; }
};

/// What bounds a drawing, besides its own strokes.
struct Fence {
  bool hull = false;  ///< what touches it from outside its known hull is no part of it
  bool dark = false;  ///< the edge of the dark round it is a wall, as for a board on the floor
};

/// Ends that the user gave.
struct GivenEnds {
  std::optional<cv::Point2f> start, goal;
};

// Steps of `Reading::confidence`.
inline constexpr float kHopeless = 0.1F;   ///< not worth another look
inline constexpr float kMazeLike = 0.45F;  ///< reported as a maze
inline constexpr float kTrusted = 0.75F;   ///< its route is shown
inline constexpr float kClean = 0.85F;     ///< nothing better is looked for

struct Reading {
  Pose pose;
  cv::Rect2f bounds;  ///< the maze's bounding rectangle; the map has a border around it
  SheetPicture picture;

  Polarity polarity = Polarity::kDarkWalls;
  Fence fence{};
  int ink_window = 0;  ///< for `measure_ink`
  float wall_ink = 0;  ///< the ink in the middle of a typical wall

  Floor floor;                     ///< coloured marks are not among its walls
  std::optional<End> start, goal;  ///< those that the picture shows

  int age = 0;                   ///< how many frames ago it was taken, when it was found
  float confidence = 0;          ///< how much it looks like a maze, from 0 to 1
  Reason doubt = Reason::kNone;  ///< otherwise no route may be shown from this reading

  /// Frame pixels for each map pixel, with the sheet at `view`.
  [[nodiscard]] float scale_in(const Pose& view) const { return view.scale_at(centre_of(bounds)); }
  /// The open pixels of the start and the goal: those `given`, or else those shown.
  [[nodiscard]] std::array<std::optional<cv::Point>, 2> ends_under(const GivenEnds& given) const;
};

}  // namespace mazesolve
