// Whether a maze's corridors pass under each other, and where. All in map pixels.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "model/doubt.hpp"
#include "model/reading.hpp"
#include "read/marks.hpp"
#include "read/sheet_labels.hpp"
#include "read/walls.hpp"

namespace mazesolve {

/// What is known of a maze's crossings, besides the reading's tunnels.
struct Bridges {
  cv::Mat1b
      tubes{};  ///< the open floor without the blank gaps between tubes; empty without tunnels
  cv::Mat1b with_marked{};  ///< the same with all floor that has a mark, which may be a lost tube
  /// Floor with a corridor just behind its wall, so that one of the two may be such a gap.
  std::vector<cv::Point> leaks{};
  bool unread = false;  ///< the network sees bridges, and measurement finds none
};

/// If it is a maze of tubes with crossings, this lays the floor of `reading` again: with tunnels,
/// the tubes' own pitch and outline, and all the ink of `walls`. Any other floor is left as it is.
Task<Bridges> read_bridges(const SheetLabels& labels, const MapLayout& map, const GivenEnds& given,
                           std::span<const Mark> marks, WallEvidence& walls, Reading& reading,
                           TimeSlicer& slicer);

/// Whether the way between two open pixels, or the lack of one, depends on how crossings are read.
Doubt doubt_of_crossings(const Bridges& bridges, const Reading& reading,
                         const std::array<cv::Point, 2>& ends);

}  // namespace mazesolve
