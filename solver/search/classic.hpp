// The classic searches, pixel by pixel and from scratch.
#pragma once

#include <memory>
#include <opencv2/core/types.hpp>
#include <optional>
#include <span>
#include <vector>

#include "mazesolve/result.hpp"
#include "mazesolve/settings.hpp"
#include "model/floor.hpp"
#include "model/reading.hpp"
#include "search/classic/searches.hpp"
#include "search/trace.hpp"

namespace mazesolve {

struct SearchOutcome {
  std::vector<cv::Point2f> path{};  ///< map pixels; empty when there is none
  Reason reason = Reason::kNone;    ///< why there is none
  bool crosses_walls = false;
  unsigned expanded = 0;
  std::shared_ptr<const Trace> trace{};  ///< with `Settings::show_search`
};

/// Runs `settings.algorithm` with `settings.cost` on a camera's sheet. The path keeps clear of the
/// walls. `Algorithm::kMorphology` needs no ends.
SearchOutcome search_sheet(const Floor& floor, const SheetPicture& picture,
                           const Settings& settings, std::optional<cv::Point> start,
                           std::optional<cv::Point> goal);

/// All but the path, which the caller shapes from `finding.chain`.
SearchOutcome outcome_of(const Finding& finding, const cv::Mat1b& walls, const Settings& settings);

/// A chain of pixels as the same line, with a point only at its ends and turns.
std::vector<cv::Point2f> turns_of(std::span<const cv::Point> chain);

/// Reverses `chain` if its last pixel is nearer to `start` than its first.
void begin_near(std::optional<cv::Point> start, std::vector<cv::Point>& chain);

}  // namespace mazesolve
