// The scripts of the scenes, and the sheets that they play with.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "simulate/clip.hpp"

namespace mazesolve::sim {

/// Frames within which a solver should show a maze that has become readable, or an edit.
inline constexpr double kGrace = 10;

/// What a scene needs made ready.
enum class Plot { kNone, kPen, kEraser, kObstacle, kToken, kSwap };

struct Take;

struct Script {
  SceneInfo info;
  int frames;
  void (*play)(Take&);
  Plot plot = Plot::kNone;
};

std::span<const Script> scripts();

struct Stage {
  const Script* script = nullptr;
  Shot shot;  ///< at rest
  std::shared_ptr<const Sheet> first;
  std::shared_ptr<const Sheet> second;  ///< after the edit or the swap
  bool second_has_route = true;
  std::optional<int> wall;  ///< the one that is edited
  Line route;               ///< of `first`
  double phase = 0;         ///< radians, so that each seed sways in its own way
};

/// One frame of a scene in the making. `moment` starts as the first sheet, at rest.
struct Take {
  const Stage& stage;
  double time;   ///< frames since the start
  double frame;  ///< frames since the events last began
  Moment moment;
};

}  // namespace mazesolve::sim
