// Which of two readings of one sheet is the better.
#pragma once

#include "map/sheet_map.hpp"
#include "model/reading.hpp"

namespace mazesolve {

/// What a reading is good for, from worst to best.
enum class Grade { kDoubtful, kNoEnds, kBlocked, kSolvable };

/// `given` is in the reading's map pixels.
Grade grade_of(const Reading& reading, const GivenEnds& given);

/// Whether a sheet that was read small would now, at `pose`, be read in much more detail.
bool has_come_closer(const Reading& reading, const Pose& pose);

enum class Preference {
  kPresent,
  kAgreed,  ///< the later one bears the present one out
  kLater,
  kLaterIfBorneOut,  ///< it has a better grade, but the view is no better, so that may be luck
};

/// `later` is of the sheet that `map` has, which is now at `pose`. `given` is in the map's pixels.
/// A reading that is `corroborated`, as a later one has agreed with it, is harder to overturn.
Preference prefer(const SheetMap& map, const Pose& pose, const Reading& later,
                  const GivenEnds& given, bool corroborated);

}  // namespace mazesolve
