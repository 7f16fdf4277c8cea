// Reads one maze: the network says what things are, and measurement says just where.
#pragma once

#include <optional>

#include "mazesolve/image.hpp"
#include "model/candidate.hpp"
#include "model/reading.hpp"
#include "model/task.hpp"
#include "read/sheet_labels.hpp"

namespace mazesolve {

/// Labels a candidate, and does so again if that shows it to be larger or finer than it seemed.
/// Nothing if there is no maze.
Task<std::optional<SheetLabels>> label_candidate(const Image& frame, Candidate candidate,
                                                 TimeSlicer& slicer);

/// The mean of the labels of all views up to `view`, which seldom err in the same place. `earlier`
/// is the mean of those before it.
Task<SheetLabels> label_again(const Image& frame, const SheetLabels& earlier, int view,
                              TimeSlicer& slicer);

/// The reading of a maze that has been labelled. `given` is in frame pixels.
Task<Reading> read_maze(const Image& frame, const SheetLabels& labels, const GivenEnds& given,
                        TimeSlicer& slicer);

/// Fills in `reading`, which has its pose and its picture of `map`. `given` is in map pixels.
Task<Reading> read_map(const Image& frame, Reading reading, const SheetLabels& labels,
                       MapLayout map, GivenEnds given, TimeSlicer& slicer);

/// The maze of a reading, in its own picture.
Candidate candidate_of(const Reading& reading);

/// Reads a better `picture` of `earlier`'s map, or the same one with other `given` ends (map
/// pixels). The task keeps what it needs of them, and gives nothing if it is no longer a maze.
Task<std::optional<Reading>> read_again(Reading earlier, SheetPicture picture, GivenEnds given,
                                        TimeSlicer& slicer);

/// `read_again`, or what stands in for it.
using Reread = Task<std::optional<Reading>> (*)(Reading, SheetPicture, GivenEnds, TimeSlicer&);

}  // namespace mazesolve
