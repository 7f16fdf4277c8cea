// Runs the chosen search on a sheet, whenever something that it depends on has changed.
#pragma once

#include <optional>
#include <span>

#include "map/sheet_map.hpp"
#include "mazesolve/settings.hpp"
#include "plan/ends.hpp"
#include "plan/plan.hpp"
#include "search/router.hpp"

namespace mazesolve {

class Planner {
 public:
  /// The map's floor has `changed` in these areas since the last call.
  void update(const SheetMap& map, std::span<const cv::Rect> changed, const Ends& ends,
              const Settings& settings);

  [[nodiscard]] const Plan& plan() const { return plan_; }

 private:
  struct Question {
    std::optional<Terminal> start, goal;
    Settings settings;
    bool operator==(const Question&) const = default;
  };

  void repair(const Floor& floor, cv::Point start, cv::Point goal, bool show_search);
  void search_afresh(const SheetMap& map, const Settings& settings);

  std::optional<Question> answered_;
  std::optional<Router> router_;
  Plan plan_;
};

}  // namespace mazesolve
