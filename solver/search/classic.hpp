// The classic searches, pixel by pixel and from scratch.
#pragma once

#include <memory>
#include <opencv2/core/types.hpp>
#include <optional>
#include <vector>

#include "find/floor.hpp"
#include "find/reading.hpp"
#include "mazesolve/result.hpp"
#include "mazesolve/settings.hpp"
#include "search/trace.hpp"

namespace mazesolve {

struct SearchOutcome {
  std::vector<cv::Point2f> path;  ///< map pixels; empty when there is none
  Reason reason = Reason::kNone;  ///< why there is none
  bool crosses_walls = false;
  unsigned expanded = 0;
  std::shared_ptr<const Trace> trace;  ///< with `Settings::show_search`
};

/// Runs `settings.algorithm` with `settings.cost` on a camera's sheet. The path keeps clear of the
/// walls. `Algorithm::kMorphology` needs no ends.
SearchOutcome search_sheet(const Floor& floor, const SheetPicture& picture,
                           const Settings& settings, std::optional<cv::Point> start,
                           std::optional<cv::Point> goal);

}  // namespace mazesolve
