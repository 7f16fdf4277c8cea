#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "find/every_maze.hpp"
#include "image/usable.hpp"
#include "lock/locked_maze.hpp"
#include "mazesolve/mazesolve.hpp"
#include "report/report.hpp"

namespace mazesolve {

std::string_view conflict_with_all(const Settings& settings) {
  if (settings.start || settings.goal) return "start and goal are those of one maze, not of all";
  if (settings.start_marker >= 0 || settings.goal_marker >= 0 || settings.follow_start) {
    return "markers and follow-start are for one maze, not for all";
  }
  if (settings.detect == Detect::kFrame) return "detect=frame gives one maze, not all";
  if (settings.fixed_corners) return "fixed-corners are those of one maze, not of all";
  if (settings.calibration) return "calibration is for one maze, not for all";
  return conflict(settings);
}

std::vector<Result> solve_all(const Image& picture, const Settings& settings) {
  require_usable(picture);
  if (const std::string_view fault = conflict_with_all(settings); !fault.empty()) {
    throw std::invalid_argument(std::string(fault));
  }
  std::vector<Result> results;
  for (Reading& reading : find_several_mazes(picture)) {
    const auto id = static_cast<unsigned>(results.size() + 1);
    LockedMaze maze(id, picture, std::move(reading), settings);
    std::optional<Likeness> nothing_followed;
    results.push_back(Reporter().report(maze.solve(picture, settings, nothing_followed),
                                        {picture.width, picture.height}, settings, 0));
  }
  if (!results.empty()) return results;
  Result only = Solver().process(picture, settings);
  if (only.state != State::kSearching) results.push_back(std::move(only));
  return results;
}

}  // namespace mazesolve
