// `Detect::kFrame`: the whole frame is the maze, so map pixels are frame pixels.
#pragma once

#include <memory>
#include <opencv2/core/types.hpp>
#include <optional>

#include "map/scribbles.hpp"
#include "mazesolve/image.hpp"
#include "mazesolve/settings.hpp"
#include "model/floor.hpp"
#include "model/reading.hpp"
#include "search/classic.hpp"

namespace mazesolve {

struct FrameSolution {
  /// Has only `walls`, `pitch` and `wall_width`. A new pointer means that the walls changed.
  std::shared_ptr<const Floor> floor;
  /// The same in full, as the incremental search has it; null under any other.
  std::shared_ptr<const Floor> routed;
  /// The given ends, moved off walls and into the frame; else the frame's marks or openings.
  std::optional<cv::Point> start, goal;
  /// The path is as found, with a point at each turn. Without one the reason is `kNoEnds`,
  /// `kBlocked` or `kNotPerfect`. `expanded` is 0 unless this frame was searched.
  SearchOutcome outcome;
  bool searched = false;  ///< for this frame; otherwise all of the above is as it was
};

class WholeFrame {
 public:
  WholeFrame();
  ~WholeFrame();
  WholeFrame(WholeFrame&&) noexcept;
  WholeFrame& operator=(WholeFrame&&) noexcept;

  /// Searches again only if what the search depends on has changed. Of `settings` it reads
  /// `algorithm`, `cost`, `wall_cost`, `color_tolerance` and `show_search`. The solution stands
  /// until the next call.
  const FrameSolution& solve(const Image& frame, const Settings& settings, const GivenEnds& given,
                             const Scribbles& scribbles = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mazesolve
