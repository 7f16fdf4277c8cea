// The searches between two pixels, each written once for every cost model.
#pragma once

#include <memory>
#include <opencv2/core/types.hpp>
#include <vector>

#include "mazesolve/settings.hpp"
#include "search/classic/grid.hpp"
#include "search/classic/recorder.hpp"
#include "search/trace.hpp"

namespace mazesolve {

struct Finding {
  std::vector<cv::Point>
      chain;  ///< from start to goal, by sides and tunnels; empty if there is no way
  unsigned expanded = 0;
  std::shared_ptr<Trace> trace{};
};

/// Runs `settings.algorithm`, which uses up `grid`. See `Recorder` for `grain`.
Finding search_grid(Grid grid, const Settings& settings, cv::Point start, cv::Point goal,
                    int grain = 1);

// `recorder` may be null. The first two ignore costs, and keep their marks in the grid's flags.

Finding breadth_first(Grid& grid, Cell start, Cell goal, Recorder* recorder);
Finding depth_first(Grid& grid, Cell start, Cell goal, Recorder* recorder);
Finding dijkstra(const Grid& grid, Cell start, Cell goal, Recorder* recorder);
Finding a_star(const Grid& grid, Cell start, Cell goal, Recorder* recorder);
Finding two_waves(const Grid& grid, Cell start, Cell goal, Recorder* recorder);

}  // namespace mazesolve
