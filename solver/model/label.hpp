// What the networks say about a place. The training pictures carry the same labels.
#pragma once

#include <cmath>

namespace mazesolve {

/// Each but the last is a probability of its own, since several may hold at once. Floor is what is
/// inside and no wall. The trainer relies on this order.
enum class Label {
  kWall,
  kInside,   ///< within a maze's outline, its outer wall included
  kDoor,     ///< an opening in the outer wall
  kMark,     ///< a dot, letter, word, arrow or figure that stands for an end
  kStart,    ///< on a mark: it says that the route starts there
  kGoal,     ///< on a mark: it says that the route ends there
  kAttempt,  ///< a line along the corridors
  kThing,    ///< an object, a hole, a stain or an ornament that is neither wall nor end
  kBridge,   ///< one corridor passes over another
  kUnseen,   ///< a cover or glare hides what is there
  kPitch,    ///< inside: the distance from wall to wall, as `pitch_level` gives it
};

inline constexpr int kLabelCount = static_cast<int>(Label::kPitch) + 1;

/// A pitch in pixels is kept in a byte: this level is one pixel, and so many more are twice that.
inline constexpr float kUnitPitchLevel = 32;
inline constexpr float kLevelsPerOctave = 24;

inline float pitch_level(float pixels) {
  return kUnitPitchLevel + kLevelsPerOctave * std::log2(pixels);
}

inline float pitch_of_level(float level) {
  return std::exp2((level - kUnitPitchLevel) / kLevelsPerOctave);
}

}  // namespace mazesolve
