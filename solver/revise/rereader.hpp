// Adds up what several frames show of a sheet, and reads that.
#pragma once

#include <memory>
#include <optional>

#include "map/frame_average.hpp"
#include "map/sheet_map.hpp"
#include "model/reading.hpp"
#include "model/task.hpp"
#include "read/reader.hpp"

namespace mazesolve {

class Rereader {
 public:
  /// Gathering a larger map would slow every frame, so it is left to the search if there is one.
  static constexpr int kMostPixels = 600'000;

  /// Gathers a frame, or does a time slice of reading those gathered. What is covered in them is
  /// taken from `map`, if that has seen it. `given` is in map pixels.
  std::optional<Reading> advance(const SheetMap& map, const PosedFrame& posed,
                                 const GivenEnds& given, Reread reread);

 private:
  struct Job {
    Job(const Reading& earlier, const SheetPicture& picture, const GivenEnds& given, Reread reread);
    TimeSlicer slicer;
    int age = 0;  ///< frames
    Task<std::optional<Reading>> task;
  };

  std::unique_ptr<Job> job_;
  FrameAverage average_;
};

}  // namespace mazesolve
