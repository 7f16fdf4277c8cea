// Named scenes: what happens in front of the camera, and what a solver should make of it.
//
//     const Clip clip("pen", {.seed = 3});
//     Camera camera;
//     for (int i = 0; i < clip.frames(); ++i) {
//       const Moment moment = clip.at(i);
//       const cv::Mat3b frame = camera.film(*moment.sheet, moment.shot);
//       assert(assess(moment, solver.process(wrap(frame)).path) == Verdict::kRight);
//     }
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "simulate/oracle.hpp"
#include "simulate/sheet.hpp"
#include "simulate/shot.hpp"

namespace mazesolve::sim {

/// The rate at which a clip's frames are counted, per second.
inline constexpr double kClipRate = 30;

enum class Expect {
  kRoute,        ///< the right path
  kRouteOrNone,  ///< the maze is hard to read, or has not been readable for ten frames yet
  kSettling,     ///< the sheet is changing: its path, that of `Moment::before`, or none
  kNoPath,
};

struct Moment {
  Shot shot;
  std::shared_ptr<const Sheet> sheet;
  Expect expect = Expect::kRoute;
  std::shared_ptr<const Sheet> before{};  ///< while settling
};

/// `kRight` if `path` (frame pixels; empty for none) is what the moment expects. A path where none
/// is expected has `kWrongEnds`.
Verdict assess(const Moment& moment, std::span<const Point> path);

struct SceneInfo {
  const char* name;
  const char* description;
  bool edits = false;  ///< the route on the sheet changes, or the sheet does
};

/// tripod handheld shaky tilt spin curl wide-angle close-up shadow glare flicker dim focus
/// passing-hand resting-hand obstacle pen pen-shadow pen-curl eraser eraser-shadow eraser-curl
/// token slide-in blurred-start covered-start approach swap leave-return empty-desk
std::span<const SceneInfo> scenes();

struct Stage;

class Clip {
 public:
  /// A scene may alter `maze`: a pen needs loops, an eraser a shortcut, and a token marks.
  /// Throws std::invalid_argument for an unknown scene.
  explicit Clip(std::string_view scene, const MazeSpec& maze = {}, cv::Size size = {640, 480},
                const Look& look = {});

  [[nodiscard]] int frames() const;
  /// Any frame, in any order. Past the last one, the events repeat and the camera moves on.
  [[nodiscard]] Moment at(double frame) const;

 private:
  std::shared_ptr<const Stage> stage_;
};

}  // namespace mazesolve::sim
