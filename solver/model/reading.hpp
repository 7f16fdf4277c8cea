// A maze as it was read from one picture. Positions and lengths are in map pixels.
#pragma once

#include <array>
#include <functional>
#include <opencv2/core/mat.hpp>
#include <optional>

#include "image/geometry.hpp"
#include "image/pose.hpp"
#include "model/doubt.hpp"
#include "model/floor.hpp"
#include "model/ink.hpp"
#include "model/sheet_picture.hpp"

namespace mazesolve {

struct End {
  enum class Kind {
    kOpening,
    kMark,  ///< a solid spot, which may move
    kSign,  ///< a letter, a word or a figure
    kChamber,
  };
  Kind kind = Kind::kOpening;
  cv::Point at;  ///< an open pixel of the floor
  // For a mark:
  cv::Point2f centre{};
  float radius = 0;
  cv::Vec2f tint{};  ///< its U and V less the paper's; about zero for a black mark
};

/// Ends that the user gave.
struct GivenEnds {
  std::optional<cv::Point2f> start, goal;
};

/// Takes a point from one map or frame to another.
using Mapping = std::function<cv::Point2f(cv::Point2f)>;

GivenEnds moved(const GivenEnds& ends, const Mapping& mapping);

// Steps of `Reading::confidence`.
inline constexpr float kMazeLike = 0.75F;      ///< it is reported as a maze
inline constexpr float kTrusted = 0.83F;       ///< a route between its own ends is shown
inline constexpr float kTrustedAlone = 0.95F;  ///< one between given ends, which bear nothing out
inline constexpr float kPlainMaze = 0.99F;     ///< its outline is in no doubt

struct Reading {
  Pose pose;
  cv::Rect2f bounds;  ///< the maze's bounding rectangle; the map has a border around it
  SheetPicture picture;

  Polarity polarity = Polarity::kDarkWalls;
  bool plain_ink = true;  ///< ink alone tells its walls from its floor
  int ink_window = 0;     ///< for `measure_ink`

  /// Its open part is surely floor: its walls include all that is `unseen` or `unsure`.
  Floor floor;
  cv::Mat1b unseen;   ///< a mask of what a cover or glare hid; empty if nothing did
  cv::Mat1b unsure;   ///< a mask of the walls that may be none; empty if there are none
  cv::Mat1b attempt;  ///< a mask of the lines along its corridors; empty if there are none
  std::vector<Tunnel> unsure_tunnels;  ///< that may be there, and are not in the floor
  std::optional<End> start, goal;      ///< those that the picture shows

  int age = 0;           ///< how many frames ago it was taken, when it was found
  float confidence = 0;  ///< how much it looks like a maze, from 0 to 1
  Doubt doubt;           ///< if there is one, no route may be shown from this reading

  /// Nothing in it is in question.
  [[nodiscard]] bool is_plain() const {
    return confidence > kPlainMaze && !doubt && unseen.empty();
  }
  /// Frame pixels for each map pixel, with the sheet at `view`.
  [[nodiscard]] float scale_in(const Pose& view) const { return view.scale_at(centre_of(bounds)); }
  /// The doubt that the `unseen` part nearest to `point` gives: a cover, or glare. There must be
  /// one.
  [[nodiscard]] Doubt hidden_near(cv::Point point) const;
  /// The open pixels of the start and the goal: those `given`, or else those shown.
  [[nodiscard]] std::array<std::optional<cv::Point>, 2> ends_under(const GivenEnds& given) const;
};

/// Whether both show ends, at much the same places and either way round. `pose` is that of the
/// `earlier` one's map in the frame of the `later`.
bool has_same_ends(const Reading& later, const Reading& earlier, const Pose& pose);

}  // namespace mazesolve
